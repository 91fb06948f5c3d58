import pytest

from tickwork import (
    Audio,
    Fade,
    Game,
    Global,
    Position,
    Preferences,
    SaveError,
    Sound,
    TickworkError,
    Time,
)
from tickwork.testing import Script, assert_no_hidden_state, listen


def lasts(game, name):
    return next(n for n in range(999) if not game.resource(Audio).playing(name) or game.step())


@pytest.mark.parametrize(("pitch", "scale", "ticks"), [(1, 1, 60), (2, 1, 30), (1, 0.5, 120)])
def test_a_sound_lasts_as_long_as_its_file_at_its_speed(game, pitch, scale, ticks):
    game.resource(Time).scale = scale
    game.resource(Audio).play("a", pitch=pitch)
    assert lasts(game, "a") == ticks
    entity = game.world.spawn(Sound("b", pitch=pitch), Position())
    assert lasts(game, "b") == ticks
    assert game.world.has(entity, Position) and not game.world.has(entity, Sound)


def test_sounds_on_an_entity_stop_by_name_and_end_with_it(game, ear):
    audio, entity = game.resource(Audio), game.world.spawn(Sound("long", loop=True, volume=0.5))
    for name in "a", "b":
        audio.play(name, on=entity, loop=True, volume=0.5)
    game.step(90)
    mix = listen(game, 20)[1000:]
    assert [ear.gain(mix, f)[0] for f in (300, 440, 1000)] == pytest.approx([0.5] * 3, abs=0.01)
    audio.stop("a", on=entity)
    assert [audio.playing(name, on=entity) for name in ("a", "b", "long")] == [False, True, True]
    game.world.kill(entity)
    assert not listen(game, 2).any()


def test_leaving_a_room_silences_its_sounds_and_only_its_loops_come_back(game, ear):
    audio = game.resource(Audio)
    audio.play("a", loop=True)
    audio.play("b", at=(320, 180))
    audio.play("long")
    game.enter("cellar")
    mix = listen(game, 20)
    assert [ear.gain(mix, f)[0] for f in (300, 440, 1000)] == pytest.approx([1, 0, 0], abs=0.01)
    game.enter("main")
    assert (audio.playing("a"), audio.playing("b")) == (True, False)


def test_sounds_wait_under_a_pushed_room_and_follow_a_moved_entity(game):
    audio, entity = game.resource(Audio), game.world.spawn(Position())
    audio.play("a", on=entity)
    game.step(20)
    game.push("menu")
    assert not listen(game, 70).any()
    game.pop()
    game.move(entity, "hall")
    game.enter("hall")
    assert lasts(game, "a") == 40


def test_music_crosses_over_in_real_time(game, ear):
    audio = game.resource(Audio)
    audio.play_music("a")
    game.resource(Time).scale = 0
    game.step(5)
    audio.play_music("b", fade=1)
    assert audio.music == "b"
    mix = listen(game, 80)
    for start, share in (0.2, 0.25), (0.7, 0.75), (1.1, 1):
        part = mix[round(start * 44_100) :][:4410]
        gains = ear.gain(part, 440)[0], ear.gain(part, 1000)[0]
        assert gains == pytest.approx((1 - share, share), abs=0.02)
    audio.play_music("pip", loop=False)
    game.step(6)
    assert audio.music is None


def test_a_global_sound_carries_on_and_volumes_fade(game, ear):
    game.world.spawn(Global(), Sound("a"))
    game.world.spawn(Global(), Fade(Audio, "effects_volume", 0.25, seconds=0.2))
    game.step(5)
    game.enter("cellar")
    game.step(10)
    assert ear.gain(listen(game, 15)[1000:], 440) == pytest.approx((0.25, 0.25), abs=0.01)
    assert lasts(game, "a") == 30


def busy(folder):
    game = Game(assets=folder)
    audio, entity = game.resource(Audio), game.world.spawn(Position(9, 9), Sound("pip", loop=True))
    audio.play("a", on=entity, pitch=0.7, volume=0.3)
    audio.play("b", at=(500, 0), loop=True, volume=0.3)
    audio.play_music("long", fade=2)
    game.world.spawn(Fade(Audio, "effects_volume", 0.5, seconds=1))
    return game


def test_a_save_in_mid_sound_and_mid_fade_sounds_the_same(folder):
    old, new = busy(folder), Game(assets=folder)
    old.step(31)
    old.save(folder / "save")
    new.load(folder / "save")
    heard = listen(new, 70)
    assert heard.any() and (heard == listen(old, 70)).all()
    unheard = busy(folder)
    unheard.step(101, draw=True)
    assert new.checksum() == old.checksum() == unheard.checksum()
    assert_no_hidden_state(lambda: busy(folder), Script().wait(10))


@pytest.mark.parametrize("missing", ["a", "pip", "long"])
def test_a_save_that_needs_a_missing_sound_is_refused(folder, missing):
    busy(folder).save(folder / "save")
    (folder / f"{missing}.wav").unlink()
    with pytest.raises(SaveError, match=f"no sound '{missing}'"):
        Game(assets=folder).load(folder / "save")


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda audio: audio.play("pipp"), "did you mean 'pip'"),
        (lambda audio: audio.play("a.wav"), "not a path"),
        (lambda audio: audio.play("a", volume=2), "volume must be at most 1"),
        (lambda audio: audio.play("a", pitch=0), "pitch must be at least"),
        (lambda audio: audio.play("a", on=99), "not alive"),
        (lambda audio: audio.play("a", on=1, at=(0, 0)), "not both"),
        (lambda audio: audio.play_music("lung"), "did you mean 'long'"),
        (lambda audio: audio.play_music("a", fade=-1), "fade must be at least 0"),
        (lambda audio: audio.stop("pipp"), "did you mean 'pip'"),
        (lambda audio: setattr(audio, "master_volume", 3), "at most 1"),
        (lambda audio: setattr(audio, "musik_volume", 1), "did you mean 'music_volume'"),
    ],
)
def test_a_slip_is_named_and_changes_nothing(game, slip, message):
    before = game.checksum()
    with pytest.raises(TickworkError, match=message):
        slip(game.resource(Audio))
    assert game.checksum() == before


def test_the_master_volume_is_the_players_and_the_others_are_the_games(game, tmp_path):
    audio = game.resource(Audio)
    game.step()
    game.save(tmp_path / "save")
    before = game.checksum()
    audio.master_volume = 0.1
    assert game.checksum() == before
    for go_back in lambda: game.load(tmp_path / "save"), game.restart:
        audio.music_volume = audio.effects_volume = 0.2
        go_back()
        assert (audio.master_volume, audio.music_volume, audio.effects_volume) == (0.1, 1, 1)


@pytest.mark.parametrize(("ease", "half_way"), [("linear", 0.5), ("in", 0.75)])
def test_a_fade_of_the_master_volume_puts_none_of_it_in_the_state(tmp_path, ease, half_way):
    checksums = set()
    for volume in 1, 0.4:
        game = Game(seed=1)
        audio = game.resource(Audio)
        audio.master_volume = volume
        game.world.spawn(Fade(Audio, "master_volume", 0, seconds=1, ease=ease))
        game.step(30)
        assert audio.master_volume == pytest.approx(volume * half_way)
        checksums.add(game.checksum())
        game.save(tmp_path / "save")
        game.load(tmp_path / "save")
        game.step(30)
        assert (audio.master_volume, game.world.count(Fade)) == (0, 0)
    assert len(checksums) == 1
    with pytest.raises(TickworkError, match="give seconds="):
        Fade(Audio, "master_volume", 0, rate=1)


def test_the_players_levels_multiply_the_games_mix(game, ear):
    audio, preferences = game.resource(Audio), game.resource(Preferences)
    audio.play_music("long")
    audio.play("a")
    audio.music_volume, preferences.master, preferences.music, preferences.effects = (
        0.5,
        0.8,
        1,
        0.25,
    )
    mix = listen(game, 20)[1000:]
    assert [ear.gain(mix, f)[0] for f in (300, 440)] == pytest.approx([0.4, 0.2], abs=0.01)
