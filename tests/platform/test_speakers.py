import ctypes
import sys

import numpy as np
import pygame
import pytest

from tickwork import Audio, Game, Time
from tickwork.platform import sdl

audio_is_on = sdl.function("WasInit", ctypes.c_uint32, ctypes.c_uint32)


@pytest.fixture(autouse=True)
def shut():
    pygame.mixer.quit()
    yield
    pygame.mixer.quit()


@pytest.fixture
def device(tones, monkeypatch):
    """What SDL wrote to its device, which is a file: from the first sound to the last."""
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(tones / "device.raw"))

    def read():
        samples = np.fromfile(tones / "device.raw", np.int16).reshape(-1, 2) / 32768
        loud = np.flatnonzero(samples.any(axis=1))
        return samples[loud[0] : loud[-1] + 1]

    return read


def test_the_device_gets_the_pitch_pan_and_length(tones, device, ear):
    game = Game(assets=tones, renderer="sdl")
    game.resource(Audio).play("a", pitch=3, at=(0, 180), reach=640)
    game.run(ticks=50)
    sound = device()
    assert ear.pitch(sound) == pytest.approx(1320, abs=2)
    assert np.abs(sound).max(axis=0) == pytest.approx((0.25, 0.125), abs=0.003)
    assert len(sound) == pytest.approx(44_100 / 3, rel=0.01)
    assert not audio_is_on(0x10)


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
    pitches = [ear.pitch(part) for part in (sound[:4000], sound[-10_000:-6000], sound[-1000:])]
    assert pitches == pytest.approx([440, 220, 2000], abs=5)
    assert ear.gain(sound[-200:], 220)[0] < 0.1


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


def test_the_device_opens_only_for_a_sound_in_a_window(tones):
    game, seen = Game(assets=tones, renderer="sdl"), []
    game.add_system(lambda: seen.append(bool(audio_is_on(0x10))))
    game.run(ticks=2)
    game.resource(Audio).play("a")
    game.step(2, draw=True)
    game.run(ticks=2)
    assert seen == [False] * 5 + [True]


def test_pygames_mixer_can_come_and_go_while_the_engine_plays(tones, device, monkeypatch, ear):
    own, seen = pygame.mixer.init, []

    def use_mixer(time: Time):
        if time.tick == 5:
            pygame.mixer.quit()
            pygame.mixer.init(22_050, -16, 2, allowedchanges=0)
            seen.extend(
                [pygame.mixer.get_init(), bool(pygame.mixer.Sound(buffer=bytes(40)).play())]
            )
        elif time.tick == 10:
            pygame.mixer.quit()  # the engine opens the device's file afresh

    game = Game(assets=tones, renderer="sdl")
    game.add_system(use_mixer)
    game.resource(Audio).play("a", loop=True)
    game.run(ticks=30)
    assert seen == [(22_050, -16, 2), True]
    assert ear.pitch(sound := device()) == pytest.approx(440, abs=2) and len(sound) > 8000
    assert pygame.mixer.init is own and not audio_is_on(0x10)


def test_a_mixer_that_the_game_opened_is_left_open(tones, device, monkeypatch, ear):
    with monkeypatch.context() as elsewhere:
        elsewhere.setenv("SDL_DISKAUDIOFILE", str(tones / "mixer.raw"))
        pygame.mixer.init(22_050, -16, 2, allowedchanges=0)
    game = Game(assets=tones, renderer="sdl")
    game.resource(Audio).play("pip")
    game.run(ticks=15)
    assert pygame.mixer.get_init() == (22_050, -16, 2)
    assert pygame.mixer.Sound(buffer=bytes(400)).play()
    assert ear.pitch(device()) == pytest.approx(2000, abs=5)


def test_sounds_that_were_stopped_leave_later_ones_as_loud(device):
    def stutter(time: Time, audio: Audio):
        play, tick = divmod(time.tick, 9)
        if play <= 5 and tick == 0:
            audio.play("flat", loop=True)
        elif play < 5 and tick == 3 + play % 3:
            audio.stop()

    game = Game(renderer="sdl")
    game.assets.add_sound("flat", np.full(44_100, 0.5))
    game.add_system(stutter)
    game.run(ticks=9 * 5 + 30)
    assert device()[-2000:] == pytest.approx(0.5, abs=0.001)


def hold_the_gil(seconds):
    if sys.platform == "win32":
        ctypes.PyDLL("kernel32").Sleep(round(seconds * 1000))
    else:
        ctypes.PyDLL(None).usleep(round(seconds * 1e6))


@pytest.mark.parametrize("holds", [[0.045] * 20, [0.7]])
def test_music_plays_on_unbroken_while_ticks_hold_the_gil(tones, device, holds):
    taken = []

    def stall(time: Time):
        if 0 < time.tick <= len(holds):
            before = (tones / "device.raw").stat().st_size
            hold_the_gil(holds[time.tick - 1])
            taken.append((tones / "device.raw").stat().st_size - before)

    game = Game(assets=tones, renderer="sdl", tick_rate=20)
    game.add_system(stall)
    game.resource(Audio).play_music("long")
    game.run(ticks=len(holds) + 3)
    left = device()[:, 0]
    wanted = 0.5 * np.sin(2 * np.pi * 300 * np.arange(len(left) + 2) / 44_100)
    assert min(abs(left - wanted[i : len(left) + i])[300:].max() for i in range(3)) < 0.002
    assert sum(taken) / 4 > sum(holds) * 44_100 / 2  # it did not wait for the GIL
