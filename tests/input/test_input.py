import math

import pygame
import pytest

from tickwork.core.errors import BadType, BadValue, NotFound, Refused
from tickwork.input.controls import Controls
from tickwork.input.input import Input


@pytest.fixture
def controls():
    return Controls()


@pytest.fixture
def keys(controls):
    return Input(controls, lambda x, y: (x + 100, y * 2))


def test_an_action_follows_its_first_press_and_last_release(controls, keys):
    keys.bind("jump", "space", "pad_a")

    def tick(**changes):
        for change in changes.items():
            controls.feed(*change)
        controls.advance()
        return keys.pressed("jump"), keys.held("jump"), keys.released("jump")

    assert tick(space=1) == (True, True, False)
    assert tick(pad3_a=1) == (False, True, False)
    assert tick(space=0) == (False, True, False)
    assert tick(space=1, pad3_a=0) == (False, True, False)
    assert tick(space=0, pad1_a=1) == (True, True, True)
    assert tick(pad1_a=0) == (False, False, True)
    assert tick() == (False, False, False)


def test_press_and_release_act_at_the_next_tick(controls, keys):
    keys.bind("fire", "x", "mouse_left")
    keys.press("fire", "return")
    assert not keys.held("fire")
    controls.advance()
    assert keys.held("q", "x") and keys.pressed("enter") and not keys.held("mouse_left")
    keys.release("fire")
    keys.press("q")
    keys.release("q")
    controls.advance()
    assert keys.released("fire") and keys.pressed("q") and keys.released("q")
    assert not keys.held("q", "fire")


def test_rebinding_replaces_and_may_take_a_keys_name(controls, keys):
    keys.bind("left", "left", "a")
    keys.press("a")
    controls.advance()
    assert keys.vector() == (-1, 0)
    keys.bind("left", "left", "q")
    assert keys.vector() == (0, 0)
    keys.bind("left")
    with pytest.raises(Refused, match="'left' has no control"):
        keys.press("left")


def test_diagonals_are_no_faster_and_opposites_cancel(controls, keys):
    keys.press("right", "up", "a", "d")
    controls.advance()
    assert tuple(keys.vector()) == pytest.approx((math.sqrt(0.5), -math.sqrt(0.5)))
    assert keys.axis("a", "d") == 0


@pytest.mark.parametrize(("push", "length"), [(0.19, 0), (0.21, 0.0125), (0.6, 0.5), (1.2, 1)])
def test_the_dead_zone_is_round_and_rescaled(controls, keys, push, length):
    controls.feed("pad2_stick_left", 0.6 * push)
    controls.feed("pad2_stick_down", 0.8 * push)
    controls.advance()
    stick = keys.vector(*(f"pad_stick_{way}" for way in ("left", "right", "up", "down")))
    assert tuple(stick) == pytest.approx((-0.6 * length, 0.8 * length))


def test_the_dead_zone_is_a_setting_that_covers_triggers(controls, keys):
    keys.dead_zone = 0.5
    with pytest.raises(BadValue, match="dead_zone"):
        keys.dead_zone = 1
    controls.feed("pad1_right_trigger", 0.75)
    controls.advance()
    assert keys.axis("pad_left_trigger", "pad_right_trigger") == 0.5


def test_the_pointer_in_both_spaces(controls, keys):
    keys.point(3, 4)
    with pytest.raises(BadValue):
        keys.point(9, math.nan)
    controls.advance()
    assert (keys.screen_pointer, keys.pointer) == ((3, 4), (103, 8))


@pytest.mark.parametrize("method", ["held", "pressed", "released", "press", "release", "axis"])
def test_a_wrong_name_is_an_error_that_changes_nothing(controls, keys, method):
    keys.bind("jump", "space")
    keys.press("a")
    controls.advance()
    call = getattr(keys, method)
    with pytest.raises(NotFound, match="did you mean 'jump'"):
        call("a", "jmup")
    with pytest.raises(BadType, match="did you mean 'left'"):
        call("b", pygame.K_LEFT)
    with pytest.raises(BadType):
        call("b", ["a"])
    assert controls.advance() == []


def test_a_failed_bind_keeps_the_old_controls(controls, keys):
    keys.bind("jump", "space")
    with pytest.raises(NotFound, match="did you mean 'escape'"):
        keys.bind("jump", "w", "escpe")
    keys.press("space")
    controls.advance()
    assert keys.held("jump")
