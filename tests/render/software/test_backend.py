"""The picture under random changes, against a full redraw and the other blitter."""

import numpy as np
import pygame
import pytest
from random_scene import ROUNDING, RandomScene

from tickwork import Canvas, Erase, Position, Sprite, TickworkError
from tickwork.render.commands import Rectangle
from tickwork.render.renderer import Renderer


def partial(studio):
    renderer = studio.game.resource(Renderer)
    return bool(renderer.backend.damage) and renderer.backend.damage != [
        renderer.backend.read().get_rect()
    ]


@pytest.mark.parametrize(("seed", "count"), [(5, 8), (6, 40), (7, 600), (8, 1600), (9, 5500)])
def test_the_picture_equals_a_full_redraw(new_studio, seed, count):
    studio = new_studio(size=(333, 250))
    scene, partials = RandomScene(studio, seed, wild=True), 0
    scene.populate(count)
    for frame in range(80 if count < 100 else 20):
        scene.frame()
        picture = studio.picture()
        partials += partial(studio)
        assert (picture == studio.redrawn()).all(), frame
    assert partials


@pytest.mark.parametrize("renderer", ["compiled"])
@pytest.mark.parametrize(("seed", "count"), [(10, 20), (11, 600), (12, 5500)])
def test_the_blitters_agree(new_studio, exact_turns, seed, count):
    pytest.importorskip("numba")
    both = [RandomScene(new_studio(name), seed, wild=True) for name in ("sdl", "compiled")]
    for scene in both:
        scene.populate(count)
    for frame in range(80 if count < 100 else 12):
        for scene in both:
            scene.frame()
        assert np.abs(both[0].studio.picture() - both[1].studio.picture()).max() <= 2, frame


@pytest.mark.parametrize("moved", [slice(100), slice(200), slice(-200, None), slice(None)], ids=str)
@pytest.mark.parametrize("killed", [0, 1, 300])
def test_many_changes_at_once(new_studio, moved, killed):
    studio = new_studio(size=(900, 700))
    ids = studio.world.spawn_many(1500, Position(), Sprite("solid"))
    with studio.world.columns(Position) as (p,):
        p.x, p.y = np.arange(1500) % 50 * 17, np.arange(1500) // 50 * 22
    studio.picture()
    studio.world.kill(ids[700 : 700 + killed])
    with studio.world.columns(Position, entities=ids[moved][: 700 if killed else None]) as (p,):
        p.x += 2
    assert (studio.picture() == studio.redrawn()).all()


class Screen:
    """Stands in for the window, and takes only what it is sent."""

    def __init__(self, studio):
        self.surface, self.sent = pygame.Surface(studio.game.size), []
        studio.game.resource(Renderer).attach(self)

    def fit(self, size):
        return size

    def present(self, page, rects):
        self.sent = rects
        for rect in [page.get_rect()] if rects is None else rects:
            self.surface.blit(page, rect, rect)


def test_only_the_damage_is_repainted_and_sent(studio):
    game, world, screen = studio.game, studio.world, Screen(studio)
    world.spawn(Position(150, 100), Sprite.box(20, 20, "blue"))
    mover = world.spawn(Position(20, 20), Sprite.box(10, 10, "red"))
    game.step(draw=True)
    assert screen.sent is None
    page = game.resource(Renderer).backend.read()
    for stain in (150, 100), (90, 10):
        page.set_at(stain, "green")
    game.step(draw=True)
    assert screen.sent == []
    world.get(mover, Position).x += 3
    game.step(draw=True)
    assert screen.sent == [pygame.Rect(15, 15, 13, 10)]
    assert page.get_at((150, 100)) == page.get_at((90, 10)) == pygame.Color("green")


def test_the_window_misses_nothing_when_screenshots_come_between_frames(new_studio):
    studio = new_studio()
    scene, screen = RandomScene(studio, 13, wild=True), Screen(studio)
    scene.populate(15)
    for frame in range(60):
        scene.frame()
        studio.picture()
        scene.frame()
        studio.game.step(draw=True)
        assert (pygame.surfarray.array3d(screen.surface) == studio.picture()).all(), frame


@pytest.mark.parametrize("renderer", ["compiled"])
@pytest.mark.parametrize("y_sort", [True, False])
def test_a_deep_pile_loses_nothing_to_the_trimming_of_what_is_hidden(new_studio, y_sort):
    pytest.importorskip("numba")
    studio = new_studio(size=(150, 110), pixel_art=True, y_sort=y_sort)
    scene = RandomScene(studio, 14)
    scene.populate(5500)
    for _ in range(3):
        studio.camera.x += 1
        picture = studio.picture()
    assert np.abs(picture - studio.expected()).max() <= ROUNDING
    stain = Rectangle(pygame.Rect(30, 20, 90, 70), (255, 0, 0, 255), 0, 0)
    studio.game.resource(Renderer).backend.paint(stain)  # repainted untrimmed
    assert (studio.picture() == picture).all()
    assert partial(studio)


@pytest.mark.parametrize("renderer", ["compiled"])
def test_a_crowd_painted_in_bands_has_no_seams(new_studio):
    pytest.importorskip("numba")
    both = [new_studio(name, size=(400, 300), pixel_art=True) for name in ("sdl", "compiled")]
    for studio in both:
        studio.world.spawn_many(3000, Position(), Sprite("holes", scale=5))
        studio.world.spawn_many(3000, Position(), Sprite("glass", scale=5))
        with studio.world.columns(Position) as (p,):
            p.x, p.y, p.z = np.random.default_rng(0).uniform(0, (400, 300, 1), (6000, 3)).T
    assert np.abs(both[0].picture() - both[1].picture()).max() <= 2


@pytest.mark.parametrize("background", [(20, 40, 60), "sky"])
def test_the_background_shows_wherever_opaque_tiles_leave_it_bare(new_studio, background):
    studio = new_studio(pixel_art=True, background=background)
    studio.add("tile", 6, (20, 20), [255])
    random = np.random.default_rng(0)
    for y in range(0, 180, 20):
        for x in range(0, 240, 20):
            if y < 60 or random.random() < 0.9:
                image = "tile" if y < 60 or random.random() < 0.9 else "holes"
                studio.world.spawn(Position(x, y), Sprite(image))
    for dx, dy in (0, 0), (3, 7), (-30, 0), (0, -25), (70, 60):
        studio.camera.x += dx
        studio.camera.y += dy
        assert np.abs(studio.picture() - studio.expected()).max() <= ROUNDING


def test_a_system_between_erase_and_draw_paints_over_the_background(studio):
    def paint(canvas: Canvas):
        canvas.rect((0, 0, 40, 40), "red")

    studio.world.spawn(Position(20, 20), Sprite.box(10, 10, "blue"))
    studio.game.add_system(paint, after=Erase)
    picture = studio.picture()
    assert picture[[5, 20, 60], 20].tolist() == [[255, 0, 0], [0, 0, 255], [20, 40, 60]]


@pytest.mark.parametrize(
    ("field", "value"), [("scale", 600), ("stretch", (600, 1)), ("anchor", (285, 0.5))]
)
def test_one_of_a_distant_crowd_may_reach_into_view(studio, field, value):
    ids = studio.world.spawn_many(100, Position(2000, 70), Sprite("solid"))
    empty = studio.picture()
    setattr(studio.world.get(ids[60], Sprite), field, value)
    assert (studio.picture() != empty).any()


@pytest.mark.parametrize(
    ("kind", "field", "value"),
    [(Position, "z", np.nan), (Position, "x", np.inf), (Sprite, "frame", 1)],
)
def test_a_wrong_value_is_named_in_a_distant_crowd(studio, kind, field, value):
    ids = studio.world.spawn_many(100, Position(2000, 70), Sprite("solid"))
    studio.picture()
    with studio.world.columns(kind) as (column,):
        getattr(column, field)[60] = value
    with pytest.raises(TickworkError, match=f"entity {ids[60]}.*{field}"):
        studio.picture()


@pytest.mark.parametrize("renderer", ["compiled"])
def test_more_dirty_rectangles_than_a_word_has_bits(new_studio):
    pytest.importorskip("numba")
    studio = new_studio(size=(600, 400))
    ids = studio.world.spawn_many(600, Position(), Sprite("glass"))
    with studio.world.columns(Position) as (p,):
        p.x, p.y = np.random.default_rng(0).uniform(0, (600, 400), (600, 2)).T
    for _ in range(3):
        studio.picture()
    with studio.world.columns(Position, entities=ids[:100]) as (p,):
        p.x += 2
    picture = studio.picture()
    assert len(studio.game.resource(Renderer).backend.damage) > 64
    assert (picture == studio.redrawn()).all()
