import numpy as np
import pytest
import soundfile

from tickwork import Audio, Sound, TickworkError, Time, World
from tickwork.testing import listen


@pytest.mark.parametrize("pitch", [0.75, 1, 2])
def test_pitch_changes_frequency_and_length(game, ear, pitch):
    game.resource(Audio).play("a", pitch=pitch)
    sound = ear.trimmed(listen(game, 90))
    assert ear.pitch(sound) == pytest.approx(440 * pitch, abs=1)
    assert len(sound) == pytest.approx(44_100 / pitch, abs=5)


def test_time_scale_bends_a_sound_that_is_playing_without_a_click(game, ear):
    def slow(time: Time):
        time.scale = 1 if time.tick < 30 else 0.5

    game.add_system(slow)
    game.resource(Audio).play("a")
    sound = ear.trimmed(listen(game, 100))
    assert (ear.pitch(sound[:20_000]), ear.pitch(sound[25_000:])) == (440, 220)
    assert len(sound) / 44_100 == pytest.approx(1.5, abs=0.02)
    assert np.abs(np.diff(sound[20:], axis=0)).max() < 1.01 * np.pi * 440 / 44_100


@pytest.mark.parametrize("scale", [0.1, 4, 30, 100])
@pytest.mark.parametrize("seconds", [9, 12])  # kept in memory, and streamed
def test_time_scale_sets_the_pitch_and_length_over_its_range(game, folder, ear, scale, seconds):
    tone = 0.5 * np.sin(2 * np.pi * 50 * np.arange(seconds * 8000) / 8000)
    soundfile.write(folder / "hum.wav", tone, 8000)
    game.resource(Time).scale = scale
    game.resource(Audio).play("hum")
    sound = ear.trimmed(listen(game, 60))
    assert ear.pitch(sound) == pytest.approx(50 * scale, abs=1)
    assert ear.gain(sound, 50 * scale) == pytest.approx((1, 1), abs=0.03)
    assert len(sound) / 44_100 == pytest.approx(min(seconds / scale, 1), rel=0.01)


@pytest.mark.parametrize("pitch", [1, 16])
def test_a_sound_that_is_sped_up_beyond_hearing_is_silent(game, pitch):
    game.resource(Time).scale = 100
    game.resource(Audio).play("a", loop=True, pitch=pitch)
    game.world.spawn(Sound("a", loop=True, pitch=pitch))
    assert np.abs(listen(game, 10)).max() < 0.01


def test_a_pause_holds_all_but_real_time_sounds(game, ear):
    game.resource(Time).scale = 0
    game.resource(Audio).play("a")
    game.resource(Audio).play("b", real_time=True)
    mix = listen(game, 10)
    assert (ear.gain(mix, 440)[0], ear.gain(mix, 1000)[0]) == pytest.approx((0, 1), abs=0.01)


@pytest.mark.parametrize(("name", "hertz", "start"), [("a", 440, 0.75), ("long", 300, 11.75)])
def test_a_loop_has_no_seam_whether_kept_or_streamed(game, name, hertz, start):
    game.world.spawn(Sound(name, loop=True, elapsed=start))
    left = listen(game, 30)[:, 0]
    wanted = 0.5 * np.sin(2 * np.pi * hertz * (start + 1 / 60 + np.arange(len(left)) / 44_100))
    assert np.abs(left - wanted)[735:].max() < 0.005


def test_a_new_sound_of_the_same_name_starts_again(game, ear):
    entity = game.world.spawn(Sound("pip"))

    def again(world: World, time: Time):
        if time.tick == 3:
            world.add(entity, Sound("pip"))

    game.add_system(again)
    assert len(ear.trimmed(listen(game, 20))) / 44_100 == pytest.approx(0.15, abs=0.001)


@pytest.mark.parametrize("suffix", ["ogg", "flac", "mp3"])
def test_compressed_stereo_music_keeps_its_sides(game, folder, ear, suffix):
    tones = 0.5 * np.sin(2 * np.pi * np.arange(11 * 8000)[:, None] / 8000 * (200, 500))
    soundfile.write(folder / f"tune.{suffix}", tones, 8000)
    game.resource(Audio).play_music("tune")
    mix = listen(game, 30)
    assert ear.gain(mix, 200) + ear.gain(mix, 500) == pytest.approx((1, 0, 0, 1), abs=0.06)


@pytest.mark.parametrize(
    ("shape", "message"), [(None, "cannot be read"), ((0, 1), "no samples"), ((9, 6), "6 channels")]
)
def test_a_bad_file_is_named(game, folder, shape, message):
    (path := folder / "bad.wav").write_text("not a sound", encoding="utf-8")
    if shape:
        soundfile.write(path, np.zeros(shape), 8000)
    with pytest.raises(TickworkError, match=f"bad.wav.*{message}"):
        game.assets.add_sound("bad", path)
