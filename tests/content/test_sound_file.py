"""Sound files as people really save them."""

import io
import struct
import tracemalloc
import warnings
from contextlib import suppress

import numpy as np
import pytest
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st

from tickwork import Audio, Game, Sound, TickworkError
from tickwork.content.clip import Clip, ClipReader
from tickwork.testing import listen


def encoded(samples, rate, kind, *, titled=False, **options):
    with soundfile.SoundFile(out := io.BytesIO(), "w", rate, 1, format=kind, **options) as file:
        if titled:
            file.title, file.album = "t" * 24, "a" * 24
        for at in range(0, len(samples), 40_000):  # the Vorbis encoder puts a write on the stack
            file.write(samples[at : at + 40_000])
    return out.getvalue()


def tone(hertz, seconds, rate):
    return 0.5 * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)


def heard(path, data, seconds, *, loop=False):
    path.write_bytes(data)
    game = Game(assets=path.parent, tick_rate=10)
    game.resource(Audio).play(path.stem, loop=loop)
    return listen(game, round(seconds * 10))


def length(path, data):
    """In seconds, to the nearest tenth above, by when the game takes it to be over."""
    path.write_bytes(data)
    game, ticks = Game(assets=path.parent, tick_rate=10), 0
    game.resource(Audio).play(path.stem)
    while game.resource(Audio).playing(path.stem) and ticks < 300:
        game.step()
        ticks += 1
    return ticks / 10


def id3(body):
    return b"ID3\4\0\0" + bytes(len(body) >> shift & 127 for shift in (21, 14, 7, 0)) + body


def variable_mp3(seconds, rate, *, loud_first=True):
    """Noise takes many bits and a tone few. Its parts are the Xing frame, and the rest."""
    samples = tone(440, seconds, rate)
    noisy = slice(rate // 4) if loud_first else slice(rate // 4, None)
    samples[noisy] = np.random.default_rng(0).uniform(-0.5, 0.5, len(samples[noisy]))
    data = encoded(samples, rate, "MP3", bitrate_mode="VARIABLE", compression_level=0)
    second = data.index(data[:2], data.index(b"LAME") + 36)
    return data[:second], data[second:]


def flac_stating(data, frames):
    word = int.from_bytes(data[18:26]) >> 36 << 36 | frames
    return data[:18] + word.to_bytes(8) + data[26:]


@pytest.mark.parametrize(
    ("seconds", "rate", "loud_first"), [(4, 44_100, True), (2, 22_050, False), (11, 8000, True)]
)
def test_an_mp3_without_a_xing_frame_plays_whole(tmp_path, ear, seconds, rate, loud_first):
    _, frames = variable_mp3(seconds, rate, loud_first=loud_first)
    cover = id3(b"\xff\xfb\x90\0" * 3000)
    for data in frames, cover + frames + b"TAG" + bytes(125), bytes(99) + frames:
        assert length(tmp_path / "a.mp3", data) == pytest.approx(seconds + 0.1, abs=0.21)
    sound = heard(tmp_path / "a.mp3", frames, seconds)
    assert abs(sound[-2000:]).max() > 0.3
    assert not loud_first or ear.pitch(sound[-22_050:]) == pytest.approx(440, abs=1)


def test_mp3s_that_were_joined_or_cut_have_the_length_that_is_there(tmp_path):
    whole = b"".join(variable_mp3(2, 22_050, loud_first=False))
    assert length(tmp_path / "a.mp3", whole) == 2
    assert length(tmp_path / "a.mp3", whole + id3(bytes(50)) + whole) == pytest.approx(
        4.2, abs=0.15
    )
    assert length(tmp_path / "a.mp3", whole[: len(whole) // 2]) == pytest.approx(1.1, abs=0.15)


@pytest.mark.parametrize("seconds", [1, 11])
@pytest.mark.parametrize("stated", [0, (1 << 36) - 1])
def test_a_flac_that_states_no_length_or_too_much_ends(tmp_path, seconds, stated):
    data = encoded(tone(440, seconds, 8000), 8000, "FLAC")
    assert length(tmp_path / "a.flac", flac_stating(data, stated)) == seconds
    whole = heard(tmp_path / "a.flac", data, seconds)
    assert np.array_equal(heard(tmp_path / "a.flac", flac_stating(data, stated), seconds), whole)


@pytest.mark.parametrize("size", [0x7FFFFFFF, 0xFFFFFFFF])
def test_a_wav_that_was_written_to_a_pipe_has_the_length_that_is_there(tmp_path, size):
    data, word = encoded(tone(440, 1, 8000), 8000, "WAV"), struct.pack("<I", size)
    assert length(tmp_path / "a.wav", data[:4] + word + data[8:40] + word + data[44:]) == 1


@pytest.mark.parametrize("name", ["a.opus", "a.OPUS", "a.oga", "a.ogg", "a.wav"])
def test_opus_is_found_and_a_file_is_told_by_its_contents(tmp_path, ear, name):
    data = encoded(tone(440, 0.5, 48_000), 48_000, "OGG", subtype="OPUS")
    assert ear.gain(heard(tmp_path / name, data, 0.5), 440) == pytest.approx((1, 1), abs=0.03)


@pytest.mark.parametrize("seconds", [0.2, 10.1])
@pytest.mark.parametrize("subtype", ["FLOAT", "DOUBLE"])
def test_wild_samples_are_clipped(tmp_path, seconds, subtype):
    samples = np.zeros(round(seconds * 44_100))
    samples[100:105] = np.inf, -np.inf, np.nan, 1e300 if subtype == "DOUBLE" else 1e38, 0.25
    (tmp_path / "a.wav").write_bytes(encoded(samples, 44_100, "WAV", subtype=subtype))
    game = Game(assets=tmp_path)
    game.resource(Audio).play("a", volume=0.5)
    assert listen(game, 1)[99:106, 0].tolist() == [0, 0.5, -0.5, 0, 0.5, 0.125, 0]


@pytest.mark.parametrize(
    ("hertz", "rate", "seconds"),
    [(10_000, 48_000, 1), (10_000, 48_000, 11), (9000, 22_050, 1), (3000, 8001, 1)],
)
@pytest.mark.parametrize("loop", [False, True])
def test_another_rate_brings_no_false_note(tmp_path, hertz, rate, seconds, loop):
    data = encoded(tone(hertz, seconds, rate), rate, "WAV")
    left = heard(tmp_path / "a.wav", data, 1.5 if loop else 0.9, loop=loop)[:, 0]
    assert abs(left - tone(hertz, 1.5, 44_100)[: len(left)])[2000:].max() < 0.5 * 10 ** (-60 / 20)


def test_what_is_too_high_to_hear_does_not_come_back_lower(tmp_path):
    data = encoded(tone(40_000, 0.5, 96_000), 96_000, "WAV")
    assert abs(heard(tmp_path / "a.wav", data, 0.4)[2000:]).max() < 1e-3


def with_smpl(wav, start, end):
    body = struct.pack("<9I6I", *[0] * 7, 1, 0, 0, 0, start, end - 1, 0, 0)
    data = wav + b"note\3\0\0\0abc\0smpl" + struct.pack("<I", len(body)) + body
    return data[:4] + struct.pack("<I", len(data) - 8) + data[8:]


def ogg_checksum(page):
    crc = 0
    for byte in page:
        crc ^= byte << 24
        for _ in range(8):
            crc = (crc << 1 ^ 0x104C11DB7) if crc >> 31 else crc << 1
    return crc


def tagged(samples, rate, kind, tags, **options):
    """libsndfile writes few tags, so two of the same length are written over."""
    one, other = (tag.encode().ljust(30) for tag in tags)
    data = bytearray(encoded(samples, rate, kind, titled=True, **options))
    for letter, tag in (b"t", one), (b"a", other):
        at = data.index(b"=" + letter * 24) - 5
        data[at : at + 30] = tag
    if kind == "OGG":
        start, end = data.rindex(b"OggS", 0, at), data.index(b"OggS", at)
        data[start + 22 : start + 26] = bytes(4)
        data[start + 22 : start + 26] = struct.pack("<I", ogg_checksum(data[start:end]))
    return bytes(data)


def song(seconds, rate):
    """An intro of 200 Hz, a loop from 0.5 s to 0.8 s of 500 Hz, and an ending of 900 Hz."""
    return np.concatenate([tone(200, 0.5, rate), tone(500, 0.3, rate), tone(900, seconds, rate)])


SONGS = {
    "a.wav": lambda s: with_smpl(encoded(song(s, 16_000), 16_000, "WAV"), 8000, 12_800),
    "a.ogg": lambda s: tagged(song(s, 8000), 8000, "OGG", ["LOOPSTART=4000", "LOOPLENGTH=2400"]),
    "b.ogg": lambda s: tagged(song(s, 8000), 8000, "OGG", ["loop_start=0.5", "LoopEnd=0:00.8"]),
    "a.flac": lambda s: tagged(song(s, 8000), 8000, "FLAC", ["LOOPSTART=4000", "LOOPEND=6400"]),
    "a.opus": lambda s: tagged(
        song(s, 8000), 8000, "OGG", ["LOOPSTART=24000", "LOOPEND=38400"], subtype="OPUS"
    ),
}


@pytest.mark.parametrize("ending", [0.2, 10])
@pytest.mark.parametrize("name", SONGS)
def test_a_loop_plays_its_intro_once_and_then_between_its_points(tmp_path, ear, name, ending):
    data = SONGS[name](ending)
    sound = heard(tmp_path / name, data, 2, loop=True)
    assert ear.pitch(sound[:22_050]) == 200
    error = abs(sound[22_050:, 0] - tone(500, 1.5, 44_100))[300:]
    assert error.max() < (0.01 if name.endswith(("wav", "flac")) else 0.25)
    assert ear.gain(sound[22_050:], 500)[0] == pytest.approx(1, abs=0.05)
    assert ear.pitch(heard(tmp_path / name, data, 1)[-8000:]) == pytest.approx(900, abs=1)


@pytest.mark.parametrize("count", [1, 40])
def test_the_state_keeps_to_the_loop_and_a_load_takes_it_up(tmp_path, ear, count):
    (tmp_path / "a.wav").write_bytes(SONGS["a.wav"](0.2))
    game = Game(assets=tmp_path)
    entity, *_ = [game.world.spawn(Sound("a", loop=True, volume=0)) for _ in range(count)]
    game.resource(Audio).play_music("a")
    game.step(15)
    assert game.world.get(entity, Sound).elapsed == pytest.approx(0.25)
    game.step(111)
    assert game.world.get(entity, Sound).elapsed == pytest.approx(0.6)
    game.save(tmp_path / "slot.save")
    (game := Game(assets=tmp_path)).load(tmp_path / "slot.save")
    assert ear.gain(listen(game, 60), 500)[0] == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize(
    ("tag", "words"), [("LOOPSTART=soon", "'soon'"), ("LOOPSTART=9999", "empty")]
)
def test_loop_points_that_make_no_sense_are_named(tmp_path, tag, words):
    data = tagged(tone(440, 0.1, 8000), 8000, "FLAC", [tag, "MOOD=calm"])
    with pytest.warns(UserWarning, match=f"a.flac.*{words}"):
        assert abs(heard(tmp_path / "a.flac", data, 0.3, loop=True)[-500:]).max() > 0.4


@pytest.mark.parametrize(
    ("kind", "subtype"), [("OGG", "VORBIS"), ("MP3", None), ("FLAC", None), ("OGG", "OPUS")]
)
def test_a_streamed_file_is_taken_up_at_the_very_sample(tmp_path, kind, subtype):
    sweep = 0.5 * np.sin(np.arange(11 * 8000) ** 2 / 2e5)
    (path := tmp_path / "a").write_bytes(encoded(sweep, 8000, kind, subtype=subtype))
    clip = Clip(path)
    whole = ClipReader(clip, loop=False).read(0, clip.frames)
    for start in 1, 50_001, 222_222, 400_000, clip.frames - 3000:
        part = ClipReader(clip, loop=False).read(start, 3000)
        assert abs(part - whole[start : start + 3000]).max() < 0.01


@pytest.mark.parametrize(
    ("rate", "channels", "words"),
    [(1, 1, "1 samples a second"), (2_000_000_000, 1, "384,000"), (384_000, 500, "500 channels")],
)
def test_a_limit_refuses_before_memory_is_taken(tmp_path, rate, channels, words):
    form = struct.pack("<IHHIIHH", 16, 1, channels, rate, rate * channels, channels, 8)
    with open(path := tmp_path / "a.wav", "wb") as file:
        file.write(b"RIFF\xff\xff\xff\xffWAVEfmt " + form + b"data\xff\xff\xff\xff")
        file.truncate(50 << 20)
    game = Game()
    tracemalloc.start()
    try:
        with pytest.raises(TickworkError, match=words):
            game.assets.add_sound("a", path)
        assert tracemalloc.get_traced_memory()[1] < 5 << 20
    finally:
        tracemalloc.stop()


def test_music_whose_file_has_gone_is_silent_and_the_game_goes_on(tones):
    game = Game(assets=tones)
    game.resource(Audio).play_music("long")
    (tones / "long.wav").unlink()
    assert not listen(game, 3).any()


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    files = {name: make(0.1) for name, make in SONGS.items()}
    return tmp_path_factory.mktemp("damaged"), files | {"a.mp3": variable_mp3(0.5, 8000)[1]}


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(data=st.data())
def test_a_damaged_file_plays_or_gives_an_error_of_ours(samples, data):
    folder, files = samples
    name = data.draw(st.sampled_from(sorted(files)))
    damaged = bytearray(files[name])
    for at, byte in data.draw(st.lists(st.tuples(st.integers(-80, 250), st.integers(0, 255)))):
        damaged[at] = byte
    (path := folder / name).write_bytes(damaged[: data.draw(st.none() | st.integers(0, 3000))])
    with suppress(TickworkError), warnings.catch_warnings(action="ignore"):
        clip = Clip(path)
        assert np.isfinite(ClipReader(clip, loop=True).read(max(clip.frames - 99, 0), 999)).all()
