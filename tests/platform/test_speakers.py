import numpy as np
import pygame
import pytest

from tickwork import Audio, Game, Time


@pytest.fixture(autouse=True)
def shut():
    pygame.mixer.quit()
    yield
    pygame.mixer.quit()


@pytest.fixture
def device(tones, monkeypatch):
    """What SDL's mixer wrote to its device, which is a file. Gaps from a busy machine are cut."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tones / "device.raw"))

    def read():
        samples = np.fromfile(tones / "device.raw", np.int16).reshape(-1, 2) / 32768
        return samples[samples.any(axis=1)]

    return read


def test_the_device_gets_the_pitch_pan_and_length(tones, device, ear):
    game = Game(assets=tones, renderer="sdl")
    game.resource(Audio).play("a", pitch=3, at=(0, 180), reach=640)
    game.run(ticks=50)
    sound = device()
    assert ear.pitch(sound) == pytest.approx(1320, abs=2)
    assert np.abs(sound).max(axis=0) == pytest.approx((0.25, 0.125), abs=0.003)
    assert len(sound) == pytest.approx(44_100 / 3, rel=0.01)
    assert pygame.mixer.get_init() is None


def test_the_device_hears_a_bend_and_a_stop(tones, device, ear):
    def bend(time: Time, audio: Audio):
        time.scale = 1 if time.tick < 10 else 0.5
        if time.tick == 40:
            audio.stop()
            audio.play("pip", pitch=2)

    game = Game(assets=tones, renderer="sdl")
    game.add_system(bend)
    game.resource(Audio).play("a", loop=True)
    game.run(ticks=60)
    sound = device()
    pitches = [ear.pitch(part) for part in (sound[:4000], sound[-10_000:-6000], sound[-1500:])]
    assert pitches == pytest.approx([440, 220, 2000], abs=5)
    assert ear.gain(sound[-1500:], 220)[0] < 0.02


def test_with_no_device_there_is_one_warning_and_the_same_game(tones, monkeypatch):
    def play(audio: Audio):
        audio.play("pip")

    monkeypatch.setenv("SDL_AUDIODRIVER", "none")
    games = [Game(assets=tones, renderer="sdl") for _ in range(2)]
    for game in games:
        game.add_system(play)
    with pytest.warns(UserWarning, match="no audio device") as warnings:
        games[0].run(ticks=8)
    games[1].step(8)
    assert len(warnings) == 1
    assert games[0].checksum() == games[1].checksum()


def test_the_mixer_opens_only_for_a_sound_in_a_window(tones):
    game, seen = Game(assets=tones, renderer="sdl"), []
    game.add_system(lambda: seen.append(pygame.mixer.get_init() is not None))
    game.run(ticks=2)
    game.resource(Audio).play("a")
    game.step(2, draw=True)
    game.run(ticks=2)
    assert seen == [False] * 5 + [True]


def test_a_mixer_that_the_game_opened_is_used_and_left_open(tones, device, ear):
    pygame.mixer.init(22_050, -16, 2, allowedchanges=0)
    game = Game(assets=tones, renderer="sdl")
    game.resource(Audio).play("pip")
    game.run(ticks=15)
    assert pygame.mixer.get_init() == (22_050, -16, 2)
    pygame.mixer.quit()
    assert ear.pitch(device()) / 2 == pytest.approx(2000, abs=5)


def test_sounds_that_were_stopped_leave_later_ones_as_loud(device, monkeypatch):
    def stutter(time: Time, audio: Audio):
        play, tick = divmod(time.tick, 9)
        if play <= 14 and tick == 0:
            audio.play("flat", loop=True)
        elif play < 14 and tick == 3 + play % 3:  # so that some fades meet the end of a block
            audio.stop()

    monkeypatch.setattr("tickwork.platform.speakers.CHANNELS", 1)  # each is soon used again
    game = Game(renderer="sdl")
    game.assets.add_sound("flat", np.full(44_100, 0.5))
    game.add_system(stutter)
    game.run(ticks=9 * 14 + 30)
    assert device()[-2000:] == pytest.approx(0.5, abs=0.001)
