import math

import numpy as np
import pygame
import pytest

from tickwork import Canvas, Draw, Erase, Game, Position, Sprite, Text, TickworkError, Time


def painted(studio, paint):
    def system(canvas: Canvas):
        paint(canvas)

    studio.game.add_system(system, after=Draw)
    try:
        return studio.picture()
    finally:
        studio.game.remove_system(system)


def test_shapes_are_pygames_and_last_one_frame(studio):
    def paint(canvas):
        canvas.line((5, 5), (60.5, 30), "red", width=3)
        canvas.circle((100, 40), 12, "green", width=2)
        canvas.polygon([(10, 90), (50, 100), (20, 130)], "blue")
        canvas.rect((120, 90, 40, 30), "gold", radius=5)

    page = studio.game.screenshot()
    pygame.draw.line(page, "red", (5, 5), (61, 30), 3)
    pygame.draw.circle(page, "green", (100, 40), 12, 2)
    pygame.draw.polygon(page, "blue", [(10, 90), (50, 100), (20, 130)])
    pygame.draw.rect(page, "gold", (120, 90, 40, 30), 0, 5)
    wrong = (painted(studio, paint) != pygame.surfarray.array3d(page)).any(axis=2)
    # The GPU works its edges out for itself, and may take a pixel on one the other way.
    assert wrong.sum() <= (50 if studio.game.renderer == "gpu" else 0)
    assert (studio.picture() == studio.game.background).all()


def test_text_and_images_look_as_their_components_do(studio):
    def paint(canvas):
        canvas.text("Score", (100, 10), "gold", size=20, align="right")
        canvas.image("sheet", (30, 60), frame=2)

    picture = painted(studio, paint)
    studio.world.spawn(Position(100, 10), Text("Score", colour="gold", size=20, align="right"))
    studio.world.spawn(Position(30, 60), Sprite("sheet", frame=2, anchor=(0, 0)))
    assert abs(picture - studio.picture()).max() <= 3


def test_a_line_from_far_away_keeps_its_course(studio):
    picture = painted(studio, lambda canvas: canvas.line((-2e9, -1e9), (2e9, 1e9), "red"))
    x, y = (picture[..., 0] == 255).nonzero()
    assert len(x) >= 199
    assert abs(y - x / 2).max() <= 1


@pytest.mark.parametrize(
    ("paint", "cause"),
    [
        (lambda canvas: canvas.line((0, math.nan), (1, 1), "red"), "start"),
        (lambda canvas: canvas.circle((0, 0), -1, "red"), "radius"),
        (lambda canvas: canvas.rect((0, 0, 1, 1), "rde"), "rde"),
        (lambda canvas: canvas.polygon([(0, 0)], "red"), "three"),
        (lambda canvas: canvas.polygon(5, "red"), "points"),
        (lambda canvas: canvas.text("a", (0, 0), font=5), "font"),
        (lambda canvas: canvas.image("sheet", (0, 0), frame=3), "frame"),
    ],
)
def test_bad_arguments_are_named(studio, paint, cause):
    with pytest.raises(TickworkError, match=cause):
        painted(studio, paint)


def test_painting_outside_a_frame_is_refused(studio):
    with pytest.raises(TickworkError, match="after=Draw"):
        studio.game.resource(Canvas).rect((0, 0, 5, 5), "red")


def test_a_thousand_marks_are_all_erased(studio):
    def paint(canvas):
        for i in range(1000):
            canvas.rect((i % 50 * 4, i // 50 * 4, 1, 1), "red")

    assert (painted(studio, paint)[..., 0] == 255).sum() == 1000
    assert (studio.picture() == studio.game.background).all()


@pytest.mark.parametrize("alpha", [255, 128])
@pytest.mark.parametrize(
    "paint",
    [
        lambda canvas, ink: canvas.line((5, 5), (90, 30), ink, width=3),
        lambda canvas, ink: canvas.line((-9e9, -3e9), (9e9, 3e9 + 50), ink, width=2),
        lambda canvas, ink: canvas.circle((190, 40), 22, ink),
        lambda canvas, ink: canvas.circle((0, 40), 22, ink, width=3),
        lambda canvas, ink: canvas.polygon([(-10, 90), (50, 100), (-20, 170)], ink),
        lambda canvas, ink: canvas.polygon([(10, 90), (50, 100), (20, 130)], ink, width=4),
    ],
)
def test_shapes_are_smoothed_without_a_dark_fringe_and_erased(new_studio, paint, alpha):
    studio = new_studio(background=(255, 0, 0))
    picture = painted(studio, lambda canvas: paint(canvas, (255, 255, 0, alpha)))
    assert picture[..., 0].min() >= 253
    assert picture[..., 1].max() == pytest.approx(alpha, abs=2)
    assert ((picture[..., 1] > 10) & (picture[..., 1] < alpha - 10)).sum() > 20
    assert (studio.picture() == studio.game.background).all()


@pytest.mark.parametrize("colour", ["red", (255, 0, 0), pygame.Color("red")])
@pytest.mark.parametrize(
    ("name", "rest"),
    [
        ("line", [(0, 0), (9, 9)]),
        ("rect", [(0, 0, 9, 9)]),
        ("circle", [(0, 0), 9]),
        ("polygon", [[(0, 0), (9, 9), (0, 9)]]),
    ],
)
def test_pygames_order_is_explained(colour, name, rest):
    with pytest.raises(TickworkError, match=rf"colour comes last.*canvas.{name}\(.*colour\)"):
        getattr(Game().resource(Canvas), name)(colour, *rest)


def test_painting_before_erase_is_refused_unless_there_is_no_erase():
    def paint(canvas: Canvas):
        canvas.rect((0, 0, 4, 4), "red")

    game = Game(size=(8, 8), renderer="sdl")
    game.add_system(paint, before=Erase)
    with pytest.raises(TickworkError, match="after=Draw"):
        game.screenshot()
    game.remove_system(Erase)
    assert game.screenshot().get_at((1, 1))[:3] == (255, 0, 0)


@pytest.mark.parametrize("scale", [1, 2.5])
@pytest.mark.parametrize("count", [9, 200])
def test_queued_rectangles_are_as_those_painted_one_by_one(new_studio, scale, count):
    pictures, colours = [], ("red", (9, 200, 90), pygame.Color("gold"), (9, 9, 200, 99))
    for radius in ({}, {"radius": 0}):  # which is never queued
        studio = new_studio()

        def paint(canvas: Canvas, time: Time, radius=radius):
            random = np.random.default_rng(time.tick)
            for i in range(count):
                area = (*random.uniform(-20, 200, 2), *random.uniform(0, 40, 2))
                canvas.rect(area, colours[i % 4 * (i < 40)], width=i % 3 * (i < 20), **radius)
                if i == 7:
                    canvas.circle((90, 70), 50, "white")

        studio.game.add_system(paint, after=Draw)
        studio.game.step(3, draw=True)
        picture = studio.game.screenshot(scale=scale)
        pictures.append(pygame.image.tobytes(picture, "RGB"))
    assert pictures[0] == pictures[1]


@pytest.mark.parametrize(
    "area", [(0, 0, -1, 5), (0, float("nan"), 5, 5), (0, 0, 5), ("a", 0, 5, 5)]
)
def test_a_wrong_rectangle_is_refused_in_a_colour_that_is_known(area):
    def paint(canvas: Canvas):
        canvas.rect((0, 0, 5, 5), "red")
        canvas.rect(area, "red")

    game = Game(renderer="sdl")
    game.add_system(paint, after=Draw)
    with pytest.raises(TickworkError, match="the rectangle"):
        game.screenshot()
