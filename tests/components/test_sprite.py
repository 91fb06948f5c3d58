import pygame
import pytest

import tickwork as tw
from tickwork import Animation, Sprite, TickworkError


@pytest.mark.parametrize("red", ["red", "#ff0000", (255, 0, 0), [255, 0, 0], pygame.Color("red")])
def test_colours_read_back_as_tuples(red):
    sprite = Sprite("ship", tint=red, fill=red)
    assert sprite.tint == sprite.fill == (255, 0, 0)
    assert Sprite.box(2, 3, red) == Sprite.box(2, 3, "red") != Sprite.box(3, 2, "red")


def test_a_black_fill_is_not_no_fill():
    assert (Sprite("ship", fill="black").fill, Sprite("ship").fill) == ((0, 0, 0), None)


@pytest.mark.parametrize("side", [0, -1, 1e9, "4"])
def test_a_shape_needs_a_sensible_size(side):
    with pytest.raises(TickworkError, match="box's width"):
        Sprite.box(side, 1)
    with pytest.raises(TickworkError, match="disc's"):
        Sprite.disc(side)


def test_only_a_new_name_or_restart_rewinds_an_animation():
    animation = Animation("walk", elapsed=0.4)
    animation.name = "walk"
    assert animation.elapsed == 0.4
    animation.name = "run"
    assert animation == Animation("run")
    animation.elapsed = 0.2
    animation.restart()
    assert animation == Animation("run")


def test_a_surface_is_pointed_to_the_assets():
    with pytest.raises(TickworkError, match=r"not a Surface: call game\.assets\.add"):
        Sprite(pygame.Surface((4, 4)))


@pytest.mark.parametrize(
    "slip",
    [
        lambda: setattr(Sprite("ship"), "angle", 90),
        lambda: Sprite("ship").angle,
        lambda: Sprite("ship", angle=90),
        lambda: Sprite.disc(5, rotation=90),
    ],
)
def test_an_angle_is_pointed_to_the_position(slip):
    with pytest.raises(TickworkError, match=r"it is Position\.angle"):
        slip()


@pytest.mark.parametrize(
    "make",
    [
        lambda: tw.Light(80),
        lambda: tw.Trail(0.5, 8),
        lambda: tw.Sprite.disc(5, 2),
        lambda: tw.Text("a", colour=0xFF0000),
    ],
)
def test_a_bare_number_is_no_colour(make):
    with pytest.raises(tw.TickworkError, match="colour"):
        make()
