"""Ordinary ways of drawing that must not cost much more than their plainest form."""

import itertools
from collections.abc import Callable
from functools import partial
from importlib import import_module

import numpy as np
import pygame

from tickwork import Camera, Canvas, Draw, Game, Position, Sprite, Tilemap, Velocity
from tickwork.testing.peers import stage
from tickwork.testing.peers.race import Race, Side, State
from tickwork.testing.peers.stage import HEIGHT, WIDTH
from tickwork.testing.peers.workload import Renderer, Target

_Build = Callable[..., Side]


def _game(renderer: Renderer, size: tuple[int, int] = (WIDTH, HEIGHT)) -> Game:
    game = Game(size=size, renderer=renderer)
    game.assets.add_sheet("jelly", stage.sheet(), cell=(16, 16))
    return game


def _drawn(
    game: Game,
    before: Callable[[int], object] = lambda tick: None,
    last: Callable[[], object] = lambda: None,
) -> Side:
    """`last` makes the two sides alike, for the picture by which they are compared."""
    ticks = itertools.count()

    def tick() -> None:
        before(next(ticks))
        game.step(draw=True)

    def state() -> State:
        last()
        return {"picture": stage.pixels(game.screenshot())}

    return Side(tick, state)


def _effect(count: int, renderer: Renderer, *, plain: bool) -> Side:
    game, spare = _game(renderer, (1920, 1080)), stage.screen((1920, 1080))
    game.world.spawn(Position(900, 500), Sprite("jelly"))
    if not plain:
        game.assets.add_effect("same", lambda pixels, amount, phase: pixels)
        game.world.spawn(import_module("tickwork").ScreenEffect("same"))
        return _drawn(game)
    copy = spare.copy()
    return _drawn(game, lambda _: (spare.fill(0), copy.blit(spare)))


def _rectangles(count: int, renderer: Renderer, *, plain: bool) -> Side:
    xs, ys = stage.scatter(count, (1100, 1260), (16, 136)).astype(int).tolist()
    areas, screen = [(x, y, 2, 2) for x, y in zip(xs, ys, strict=True)], stage.screen()
    game = _game(renderer)

    def paint(canvas: Canvas) -> None:
        for area in areas:
            canvas.rect(area, "red")

    def paint_by_hand() -> None:
        for area in areas:
            pygame.draw.rect(screen, "red", area)

    game.add_system(paint_by_hand if plain else paint, after=Draw)
    if plain:
        return Side(_drawn(game).tick, lambda: {"picture": stage.pixels(screen)})
    return _drawn(game)


def _beam(count: int, renderer: Renderer, *, plain: bool) -> Side:
    game = _game(renderer)
    beam = game.world.spawn(Position(100, 100, angle=30), Sprite.box(count, 4, "cyan"))

    def renew(tick: int) -> None:
        length = count if plain else count - 100 + tick * 7 % 199
        at = Position(100 + tick % 2, 100, angle=30)
        game.world.add(beam, at, Sprite.box(length, 4, "cyan", anchor=(0, 0.5)))

    return _drawn(game, renew, lambda: game.world.add(beam, Sprite.box(count, 4, "cyan")))


def _far_maps(count: int, renderer: Renderer, *, plain: bool) -> Side:
    game = _game(renderer)
    game.world.spawn(Position(9, 9), Velocity(30, 20), Sprite("jelly"))
    for number in range(1 if plain else count):
        tiles = Tilemap(np.ones((16, 16), int), tile_size=16, sheet="jelly", solid_from=None)
        game.world.spawn(Position(9000 + 256 * (number % 40), 256 * (number // 40)), tiles)
    return _drawn(game)


def _distant_map(count: int, renderer: Renderer, *, plain: bool) -> Side:
    game, grid = _game(renderer), np.random.default_rng(0).integers(0, 5, (count, count), np.int32)
    game.world.spawn(Position(), Tilemap(grid, tile_size=16, sheet="jelly", solid_from=None))
    camera = game.resource(Camera)
    camera.zoom = 1 if plain else 0.02

    def pan(tick: int) -> None:
        camera.x = camera.y = 8 * count + tick % 200 / camera.zoom

    def close_in() -> None:
        camera.zoom = 1
        pan(0)

    return _drawn(game, pan, close_in)


def _race(name: str, scene: str, peer: str, build: _Build, count: int, most: float) -> Race:
    return Race(
        name=name,
        scene=scene,
        peer=peer,
        count=count,
        renderer="compiled",
        target=Target(most, "cost"),
        ours=partial(build, plain=False),
        theirs=partial(build, renderer="compiled", plain=True),
        warm_up=20,
    )


WORKLOADS = (
    _race("effect", "a room effect that changes nothing, at 1080p", "fill, copy", _effect, 1, 2),
    _race("rectangles", "a frame with {count} calls of canvas.rect", "pygame", _rectangles, 300, 2),
    _race("beam", "a box that is made anew in another length", "one length", _beam, 600, 2),
    _race("far-maps", "{count} tile maps, all far off screen", "one map", _far_maps, 1000, 2),
    _race("distant-map", "a map {count} tiles wide at zoom 0.02", "zoom 1", _distant_map, 1000, 2),
)
