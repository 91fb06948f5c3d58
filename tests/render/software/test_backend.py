"""The picture under random changes, against a naive painter, a redraw and the other blitter."""

import random

import numpy as np
import pygame
import pytest

from tickwork import Canvas, ClipRect, Draw, Overlay, Parallax, Position, Sprite, Text
from tickwork.render.commands import Rectangle
from tickwork.render.renderer import Renderer

ROUNDING = 5
"""Levels of a channel that 8-bit sums may lose through a stack of see-through sprites."""


class Mischief:
    """Random changes. Wild ones are those that the naive painter cannot follow to the pixel."""

    def __init__(self, studio, seed, *, wild=False, depths=(0, 0, 1, -2, 0.5)):
        self.studio, self.world, self.wild, self.depths = studio, studio.world, wild, depths
        self.random = random.Random(seed)
        self.pick, self.between = self.random.choice, self.random.uniform
        self.entities, self.marks = [], []
        studio.game.add_system(self.paint, after=Draw)

    def paint(self, canvas: Canvas):
        for kind, (x, y), colour in self.marks:
            if kind == "rect":
                canvas.rect((x, y, 12, 7), colour)
            elif kind == "line":
                canvas.line((x, y), (y, x), colour, width=1 + x % 6)
            elif kind == "circle":
                canvas.circle((x, y), 9, colour, width=x % 3)
            elif kind == "polygon":
                canvas.polygon([(x, y), (x + 20, y + 3), (x, y + 9)], colour, width=x % 5)
            else:
                canvas.text("Hi", (x, y), colour)

    def expected(self):
        page = self.studio.expected()
        for _, (x, y), colour in self.marks:
            under = page[max(x, 0) : max(x + 12, 0), max(y, 0) : max(y + 7, 0)]
            under += (colour[:3] - under) * colour[3] / 255
        return page

    def colour(self):
        return tuple(self.random.randrange(256) for _ in range(3))

    def place(self):
        width, height = self.studio.game.size
        return self.between(-15, width + 15), self.between(-15, height + 15)

    def area(self):
        return *self.place(), self.between(0, 120), self.between(0, 120)

    def sprite(self):
        if self.wild and self.random.random() < 0.3:
            return self.pick([Sprite.disc(6, "gold"), Sprite.box(70, 3, (200, 0, 90, 128))])
        image = self.pick(["solid", "holes", "glass", "sheet"])
        return Sprite(image, frame=self.random.randrange(len(self.studio.art[image])))

    def spawn(self):
        position = Position(*self.place(), z=self.pick(self.depths))
        self.entities.append(self.world.spawn(position, self.sprite()))

    def kill(self):
        self.world.kill(self.entities.pop(self.random.randrange(len(self.entities))))
        if len(self.entities) < 5:
            self.spawn()

    def move(self):
        position = self.world.get(self.pick(self.entities), Position)
        position.x += self.between(-6, 6)
        position.y += self.between(-6, 6)

    def alter(self):
        entity, pick, yes = self.pick(self.entities), self.pick, self.pick([True, False])
        cls, field, value = pick([
            (Position, "z", pick(self.depths)),
            (Position, "angle", self.between(-400, 400) if self.wild else 90 * pick(range(-4, 6))),
            (Sprite, "flip_x", yes),
            (Sprite, "flip_y", yes),
            (Sprite, "visible", yes),
            (Sprite, "anchor", pick([(0, 0), (1, 0.25), (0.5, 1), (-0.5, 1.5)])),
            (Sprite, "scale", pick([1, 2, 3, 1.5, 0.75])),
            (Sprite, "tint", self.colour()),
            (Sprite, "fill", self.colour() if yes else None),
            (Sprite, "alpha", pick([0, 0.2, 0.6, 1])),
        ])  # fmt: skip
        setattr(self.world.get(entity, cls), field, value)

    def equip(self):
        entity, pick = self.pick(self.entities), self.pick
        words = pick(["", "A", "tick", "Ωé"])
        align, alpha = pick(["left", "center", "right"]), pick([1, 0.6])
        component = pick([
            Overlay(),
            ClipRect(*self.area()),
            Parallax(pick([0, 0.5, 1.5]), pick([0.25, 1])),
            Parallax(0.5, 0.5, **{pick(["repeat_x", "repeat_y"]): True}),
            Text(words, size=pick([9, 14]), colour=self.colour(), align=align, alpha=alpha),
            self.sprite(),
        ])  # fmt: skip
        self.world.add(entity, component)

    def strip(self):
        cls = self.pick([Overlay, ClipRect, Parallax, Text])
        if row := self.world.first(cls):
            self.world.remove(row[0], cls)

    def scribble(self):
        kinds = ["rect", "line", "circle", "polygon", "text"] if self.wild else ["rect"]
        mark = (
            self.pick(kinds),
            tuple(map(int, self.place())),
            (*self.colour(), self.pick([255, 99])),
        )
        self.marks = self.pick([[], [mark], [*self.marks, mark]])

    def upheave(self):
        camera, pick = self.studio.camera, self.pick
        owner, field, value = pick([
            (camera, "x", camera.x + self.between(-20, 20)),
            (camera, "y", camera.y + self.between(-20, 20)),
            (camera, "zoom", pick([1, 1, 2, 1.5, 0.8])),
            (camera, "clip", pick([None, (10.5, 20, 150, 100.4)])),
            (self.studio.game, "background", pick(["sky", self.colour()])),
        ])  # fmt: skip
        setattr(owner, field, value)

    def frame(self):
        changes = [self.spawn, self.kill, self.move, self.alter, self.equip, self.strip]
        changes += [self.scribble, self.upheave]
        for change in self.random.choices(
            changes, [3, 3, 5, 12, 5, 1, 2, 1], k=self.pick([0, 1, 3, 6])
        ):
            change()
        self.studio.game.step(self.pick([0, 1]), draw=self.pick([True, False]))

    def populate(self, count):
        for _ in range(count):
            self.spawn()
        for _ in range(min(count, 60)):
            self.alter()


def partial(studio):
    renderer = studio.game.resource(Renderer)
    return bool(renderer.backend.damage) and renderer.backend.damage != [
        renderer.backend.read().get_rect()
    ]


@pytest.mark.parametrize(
    ("seed", "count", "frames"), [(0, 6, 120), (1, 12, 120), (2, 30, 60), (3, 300, 15), (4, 700, 8)]
)
def test_the_picture_is_the_naive_painters(new_studio, seed, count, frames):
    studio = new_studio(pixel_art=True, y_sort=seed != 1)
    mischief, partials = Mischief(studio, seed), 0
    mischief.populate(count)
    for frame in range(frames):
        mischief.frame()
        assert np.abs(studio.picture() - mischief.expected()).max() <= ROUNDING, frame
        partials += partial(studio)
    assert partials


@pytest.mark.parametrize(("seed", "count"), [(5, 8), (6, 40), (7, 600), (8, 1600), (9, 5500)])
def test_the_picture_equals_a_full_redraw(new_studio, seed, count):
    studio = new_studio(size=(333, 250))
    mischief, partials = Mischief(studio, seed, wild=True), 0
    mischief.populate(count)
    for frame in range(80 if count < 100 else 20):
        mischief.frame()
        picture = studio.picture()
        partials += partial(studio)
        assert (picture == studio.redrawn()).all(), frame
    assert partials


@pytest.mark.parametrize("renderer", ["compiled"])
@pytest.mark.parametrize(("seed", "count"), [(10, 20), (11, 600), (12, 5500)])
def test_the_blitters_agree(new_studio, seed, count):
    pytest.importorskip("numba")
    both = [Mischief(new_studio(name), seed, wild=True) for name in ("sdl", "compiled")]
    for mischief in both:
        mischief.populate(count)
    for frame in range(80 if count < 100 else 12):
        for mischief in both:
            mischief.frame()
        assert np.abs(both[0].studio.picture() - both[1].studio.picture()).max() <= 2, frame


@pytest.mark.parametrize("y_sort", [True, False])
@pytest.mark.parametrize(
    "depths", [[0], [0, 1, 2], [-0.5, 0.25, 0.3], range(200), [-1e300, 0, 70_000]], ids=str
)
def test_a_crowd_is_ordered_by_z_then_y_then_id(new_studio, depths, y_sort):
    studio = new_studio(size=(60, 50), pixel_art=True, y_sort=y_sort)
    mischief = Mischief(studio, 0, depths=depths)
    for _ in range(2):  # the second lot takes freed rows, and some of its looks are new
        for _ in range(600):
            mischief.spawn()
        for _ in range(100):
            mischief.kill()
            mischief.alter()
        studio.game.step()
        assert np.abs(studio.picture() - studio.expected()).max() <= ROUNDING


def test_a_crowd_spread_over_a_tall_world_is_ordered_by_y(studio):
    studio.camera.zoom = 0.001
    for y in np.random.default_rng(0).uniform(-70_000, 70_000, 500):
        look = Sprite("solid", scale=2000)
        studio.world.spawn(Position(y % 30_000, y, z=y // 1 % 3), look)
    assert (studio.picture() == studio.expected()).all()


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
    mischief, screen = Mischief(studio, 13, wild=True), Screen(studio)
    mischief.populate(15)
    for frame in range(60):
        mischief.frame()
        studio.picture()
        mischief.frame()
        studio.game.step(draw=True)
        assert (pygame.surfarray.array3d(screen.surface) == studio.picture()).all(), frame


@pytest.mark.parametrize("renderer", ["compiled"])
@pytest.mark.parametrize("y_sort", [True, False])
def test_a_deep_pile_loses_nothing_to_the_trimming_of_what_is_hidden(new_studio, y_sort):
    pytest.importorskip("numba")
    studio = new_studio(size=(150, 110), pixel_art=True, y_sort=y_sort)
    mischief = Mischief(studio, 14)
    mischief.populate(5500)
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
