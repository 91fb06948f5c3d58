"""Mixing ahead, for a device that takes frames at any pace, against plain arithmetic."""

import numpy as np
import pytest

from tickwork import Audio, Sound, Time
from tickwork.app.listener import Listener
from tickwork.audio.mixer import Mixer


class Device:
    def __init__(self, game):
        self.game, self.listener, self.mixer = game, Listener(game._resources), Mixer()
        self.queue, self.now, self.heard = np.zeros((0, 2)), 0, []

    def tick(self, frames=735):
        self.game.step()
        self.mixer.add(self.listener.follow())
        if self.mixer.update(self.now):
            self.queue = self.mixer.mix(self.now)
            self.mixer.sent()
        taken, self.queue = self.queue[:frames], self.queue[frames:]
        self.now += len(taken)
        self.heard.append(np.pad(taken, ((0, frames - len(taken)), (0, 0))))

    def left(self):
        self.mixer.close()
        return np.concatenate(self.heard)[:, 0]


def tone(hertz, frames):
    return 0.5 * np.sin(2 * np.pi * hertz * np.arange(frames) / 44_100)


def test_ticks_of_any_length_give_the_plain_sum(game):
    device, audio = Device(game), game.resource(Audio)
    audio.play_music("long")
    audio.play("b", loop=True, volume=0.5)
    for frames in np.random.default_rng(1).choice([0, 300, 1024, 9000, 22_000], 60):
        device.tick(frames)
    left = device.left()
    assert abs(left - tone(300, len(left)) - tone(1000, len(left)) / 2)[300:].max() < 1e-3


@pytest.mark.parametrize("name", ["a", "long"])
def test_changes_in_every_tick_make_no_click(game, name):
    device, rng = Device(game), np.random.default_rng(2)
    sound = game.world.get(game.world.spawn(Sound(name, loop=True)), Sound)
    for tick in range(120):
        device.tick(rng.choice([0, 1024, 1024, 2048]))
        sound.volume = rng.uniform(0.2, 1)
        sound.pitch = rng.choice([0.5, 1, 1.5]) if tick % 40 < 20 else sound.pitch
    left = device.left()[50:]
    steepest = 2 * np.pi * 440 * 1.5 / 44_100
    assert abs(np.diff(left)).max() < 0.52 * steepest
    assert abs(left).reshape(-1)[: len(left) // 400 * 400].reshape(-1, 400).max(axis=1).min() > 0.09


def test_a_change_and_a_stop_are_heard_at_once_though_much_was_mixed(game, ear):
    device, audio = Device(game), game.resource(Audio)
    audio.play("a", loop=True)
    for tick in range(60):
        if tick == 20:
            game.resource(Time).scale, audio.effects_volume = 2, 0.5
        if tick == 40:
            audio.stop()
        device.tick()
    left = device.left()
    changed = left[25 * 735 : 40 * 735, None]
    assert ear.gain(changed, 880) == pytest.approx([0.5], abs=0.01)
    assert not left[43 * 735 :].any()
    assert abs(np.diff(left[50:])).max() < 0.04


def test_after_too_long_a_stall_an_effect_goes_on_from_where_it_ran_dry(game):
    device, audio = Device(game), game.resource(Audio)
    game.assets.add_sound("ramp", np.linspace(0.1, 1, 88_200))
    audio.play("ramp")
    for frames in 70_000, 20_000, 20_000, 20_000, 20_000:
        device.tick(frames)
    left = device.left()
    assert left[left != 0] == pytest.approx(np.linspace(0.1, 1, 88_200), abs=1e-6)


def test_music_that_is_to_loop_no_more_ends_at_its_end(game):
    device, audio = Device(game), game.resource(Audio)
    audio.play_music("b")
    for tick in range(200):
        if tick == 100:
            audio.play_music("b", loop=False)
        device.tick()
    left = device.left()
    assert abs(left[:88_200] - tone(1000, 88_200))[300:-300].max() < 0.005
    assert not left[88_210:].any()
