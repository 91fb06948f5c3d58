"""Named effects, on a sprite and on a room."""

import numpy as np
import pytest

import tickwork as tw
from tickwork import Effect, Position, ScreenEffect, Sprite
from tickwork.render.effects import derived


@pytest.fixture
def stage(new_studio):
    """A box from (90, 60) to (110, 90), on black."""
    studio = new_studio(background=(0, 0, 0))
    studio.box = studio.world.spawn(Position(90, 60), Sprite.box(20, 30, "#c86420", anchor=(0, 0)))
    studio.plain = studio.picture()
    return studio


@pytest.fixture(params=["sprite", "room"])
def apply(request, stage):
    def apply(name, amount=1):
        if request.param == "sprite":
            stage.world.add(stage.box, Effect(name, amount=amount))
        else:
            stage.world.add(stage.box, ScreenEffect(name, amount=amount))
        return stage.picture()

    return apply


@pytest.mark.parametrize("amount", [0, 0.5, 1])
def test_grey_and_flash(apply, amount):
    colour = np.array([200, 100, 32])
    for name, goal in ("grey", colour @ (0.299, 0.587, 0.114)), ("flash", 255):
        assert apply(name, amount)[100, 75] == pytest.approx(
            colour + (goal - colour) * amount, abs=2
        )


def test_blur_spreads_the_colour_and_keeps_its_sum(stage, apply):
    blurred = apply("blur")
    assert (np.diff(blurred[87:93, 75, 0]) > 5).all()
    assert blurred.sum() == pytest.approx(stage.plain.sum(), rel=0.04)


def test_ripple_slides_rows_and_repeats_each_second(stage, apply):
    first = apply("ripple")
    assert set(first[:, 60:90, 0].argmax(axis=0)) == set(range(87, 94))
    assert (first.sum(axis=0) == stage.plain.sum(axis=0)).all()
    stage.game.step(30)
    assert (stage.picture() != first).any()
    stage.game.step(30)
    assert (stage.picture() == first).all()


def test_outline_rings_a_sprite_without_moving_it_and_inks_a_room(stage):
    stage.world.add(stage.box, Effect("outline"))
    wanted = stage.plain.copy()
    wanted[[89, 110], 60:90] = wanted[90:110, [59, 90]] = 255
    assert (stage.picture() == wanted).all()
    stage.world.remove(stage.box, Effect)
    stage.world.spawn(ScreenEffect("outline"))
    assert stage.picture()[107:110, 75, 0].tolist() == [200, 200, 0]


def test_a_games_own_function_and_its_replacement(stage, apply):
    stage.game.assets.add_effect("own", lambda pixels, amount, phase: pixels[..., [2, 1, 0, 3]])
    assert (apply("own") == stage.plain[..., ::-1]).all()
    stage.game.assets.add_effect(
        "own", lambda p, a, phase: p * (2, a, phase, 1), period=2, margin=3
    )
    stage.game.step(30)
    assert apply("own", 0.5)[90, 60].tolist() == [255, 50, 8]


def test_mistakes_are_named_and_the_game_goes_on(stage, apply):
    assets = stage.game.assets
    assets.add_effect("none", lambda *_: None)
    assets.add_effect("rgb", lambda pixels, *_: pixels[..., :3])
    for name, words in (
        ("gray", "'grey'"),
        ("none", "'none' must return an array"),
        ("rgb", "shape"),
    ):
        with pytest.raises(tw.TickworkError, match=words):
            apply(name)
    with pytest.raises(tw.TickworkError, match="must be a function"):
        assets.add_effect("oops", "grey")
    assert (apply("grey", 0) == stage.plain).all()


def test_it_runs_once_for_a_crowd(stage):
    calls = []
    stage.game.assets.add_effect("count", lambda pixels, *_: calls.append(1) or pixels)
    stage.world.spawn_many(50, Position(20, 20), Sprite("holes"), Effect("count"))
    stage.game.step(3, draw=True)
    assert len(calls) == 1


def test_an_idle_effect_changes_nothing_in_any_company(studio, monkeypatch):
    monkeypatch.setattr(derived, "_BUDGET", 0)  # so that pictures are retired and made again
    world = studio.world
    studio.game.assets.add_effect("same", lambda pixels, *_: pixels, margin=2)
    entities = [
        world.spawn(Position(30, 30, angle=90), Sprite("holes", anchor=(0, 1), flip_x=True)),
        world.spawn(Position(0, 60), Sprite("glass", scale=2), tw.Parallax(0.5, 1, repeat_x=True)),
        world.spawn(Position(90, 90), Sprite("holes"), tw.ClipRect(85, 85, 6, 6)),
        world.spawn(Position(90, 10), tw.Text("Hi"), tw.Overlay()),
        world.spawn(Position(90, 10), tw.Text("")),
    ]
    plain = studio.picture()
    for amount in (1, 0.5, 0.25, 1):
        for entity in entities:
            world.add(entity, Effect("same", amount=amount))
        assert (studio.picture() == plain).all()
