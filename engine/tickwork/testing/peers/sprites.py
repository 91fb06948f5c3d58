"""Crowds of sprites, against `pygame.sprite` with a sort and `fblits`."""

from dataclasses import replace
from operator import attrgetter
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork import Animation, Camera, Frames, Game, Offscreen, Position, Sprite, Time, Velocity
from tickwork.testing.peers import stage
from tickwork.testing.peers.race import Race, Side, State
from tickwork.testing.peers.stage import BACKGROUND, DT, HEIGHT, WIDTH
from tickwork.testing.peers.workload import Renderer, Target

_SECONDS = 0.125
"""How long each of the four frames shows."""
_MOVERS = 20
_WORLD = 2 * WIDTH, 2 * HEIGHT
"""The size of the world that the camera scrolls over."""
_DEPTH = attrgetter("rect.y")


def _layout(count: int, width: int, height: int) -> NDArray[np.float64]:
    speed = -100, 100
    return stage.scatter(count, (8, width - 8), (8, height - 8), speed, speed, (0, 4 * _SECONDS))


def _corner(tick: int) -> tuple[int, int]:
    """The top left of the scrolling view, which goes to and fro."""
    return abs(3 * tick % (2 * WIDTH) - WIDTH), abs(2 * tick % (2 * HEIGHT) - HEIGHT)


def sprite_game(
    count: int,
    renderer: Renderer,
    *,
    size: tuple[int, int] = (WIDTH, HEIGHT),
    pixel_art: bool = False,
) -> Game:
    """An empty game with room for `count` entities, and the sheet under the name "jelly"."""
    game = Game(
        size=size,
        background=BACKGROUND,
        renderer=renderer,
        max_entities=count,
        pixel_art=pixel_art,
    )
    swim = {"swim": Frames(range(4), seconds=_SECONDS)}
    game.assets.add_sheet("jelly", stage.sheet(), cell=(16, 16), animations=swim)
    return game


def drawn(game: Game) -> Side:
    """A game of sprites whose every tick is drawn."""

    def state() -> State:
        with game.world.columns(Sprite) as (look,):
            frames = np.array(look.frame)
        picture = stage.pixels(game.screenshot())
        return {"positions": stage.positions(game), "frames": frames, "picture": picture}

    return Side(lambda: game.step(draw=True), state)


def swarm_game(
    count: int, renderer: Renderer, *, world: tuple[int, int] | None = None, spare: int = 0
) -> Game:
    """Bouncing, animated sprites, on the screen or in a larger world, with `spare` free places."""
    game = sprite_game(count + spare, renderer)
    edges = Offscreen("bounce", area=(0, 0, *world)) if world else Offscreen("bounce")
    game.world.spawn_many(count, Position(), Velocity(), Sprite("jelly"), Animation("swim"), edges)
    with game.world.columns(Position, Velocity, Animation) as (p, v, swim):
        p.x, p.y, v.x, v.y, swim.elapsed = _layout(count, *(world or (WIDTH, HEIGHT)))
    return game


def our_swarm(count: int, renderer: Renderer) -> Side:
    """The swarm on Tickwork."""
    return drawn(swarm_game(count, renderer))


def _our_still(count: int, renderer: Renderer) -> Side:
    game, look = sprite_game(count, renderer), Sprite("jelly")
    layout = _layout(count, WIDTH, HEIGHT)
    for x, y, vx, vy, elapsed in layout.T[:_MOVERS].tolist():
        swim = Animation("swim", elapsed=elapsed)
        game.world.spawn(Position(x, y), Velocity(vx, vy), look, swim, Offscreen("bounce"))
    rest = game.world.spawn_many(max(count - _MOVERS, 0), Position(), look)
    with game.world.columns(Position, entities=rest) as (p,):
        p.x, p.y = layout[:2, _MOVERS:]
    return drawn(game)


def _our_scrolling(count: int, renderer: Renderer) -> Side:
    def scroll(camera: Camera, time: Time) -> None:
        left, top = _corner(time.tick)
        camera.x, camera.y = left + WIDTH / 2, top + HEIGHT / 2

    game = swarm_game(count, renderer, world=_WORLD)
    game.add_system(scroll)
    return drawn(game)


class _Jelly(pygame.sprite.Sprite):
    # Plain slots, which are faster than the properties that Sprite gives these two names.
    __slots__ = ("elapsed", "frames", "image", "rect", "vx", "vy", "x", "y")
    image: pygame.Surface
    rect: pygame.Rect

    def __init__(self, frames: list[pygame.Surface], values: list[float]) -> None:
        super().__init__()
        self.x, self.y, self.vx, self.vy, self.elapsed = values
        self.elapsed += 1e-7  # by which Tickwork's frames come early, for fear of rounding
        self.frames, self.image = frames, frames[0]
        self.rect = pygame.Rect(self.x - 7.5, self.y - 7.5, 16, 16)

    def update(self, dt: float, right: float, bottom: float) -> None:
        x, y = self.x + self.vx * dt, self.y + self.vy * dt
        if not 8.0 < x < right:
            x, self.vx = min(max(x, 8.0), right), -self.vx
        if not 8.0 < y < bottom:
            y, self.vy = min(max(y, 8.0), bottom), -self.vy
        self.x, self.y = x, y
        self.rect.topleft = x - 7.5, y - 7.5  # a Rect truncates, so this rounds
        self.elapsed = elapsed = self.elapsed + dt
        self.image = self.frames[int(elapsed / _SECONDS) % 4]


def _jellies(count: int, width: int, height: int) -> list[_Jelly]:
    frames = stage.frames()
    return [_Jelly(frames, values) for values in _layout(count, width, height).T.tolist()]


def _their_state(jellies: list[_Jelly], screen: pygame.Surface) -> State:
    return {
        "positions": np.array([(jelly.x, jelly.y) for jelly in jellies]),
        "frames": np.array([jelly.frames.index(jelly.image) for jelly in jellies]),
        "picture": stage.pixels(screen),
    }


def their_swarm(count: int, movers: int | None = None) -> Side:
    """The swarm on pygame. With `movers`, only so many of the sprites are updated."""
    jellies, screen = _jellies(count, WIDTH, HEIGHT), stage.screen()
    moving: Any = pygame.sprite.Group(jellies[:movers])

    def tick() -> None:
        moving.update(DT, WIDTH - 8.0, HEIGHT - 8.0)
        screen.fill(BACKGROUND)
        blits = [(jelly.image, jelly.rect) for jelly in sorted(jellies, key=_DEPTH)]
        screen.fblits(blits, pygame.BLEND_PREMULTIPLIED)

    return Side(tick, lambda: _their_state(jellies, screen))


def _their_scrolling(count: int) -> Side:
    jellies, screen, ticks = _jellies(count, *_WORLD), stage.screen(), 0
    moving: Any = pygame.sprite.Group(jellies)
    rects = [jelly.rect for jelly in jellies]

    def tick() -> None:
        nonlocal ticks
        left, top = _corner(ticks)
        ticks += 1
        moving.update(DT, _WORLD[0] - 8.0, _WORLD[1] - 8.0)
        seen = [jellies[i] for i in pygame.Rect(left, top, WIDTH, HEIGHT).collidelistall(rects)]
        seen.sort(key=_DEPTH)
        screen.fill(BACKGROUND)
        blits = [(jelly.image, jelly.rect.move(-left, -top)) for jelly in seen]
        screen.fblits(blits, pygame.BLEND_PREMULTIPLIED)

    return Side(tick, lambda: _their_state(jellies, screen))


SWARM = Race(
    name="swarm",
    scene="{count} bouncing, animated, y-sorted 16 px sprites with soft edges, at 1280x720",
    peer="pygame",
    count=20_000,
    renderer="compiled",
    target=Target(15, "faster"),
    ours=our_swarm,
    theirs=their_swarm,
    tolerances={"positions": 1e-9},
)
_STILL = replace(
    SWARM,
    name="still",
    scene="{count} sprites, of which 20 move; the peer redraws them all",
    count=5_000,
    target=Target(5, "faster"),
    ours=_our_still,
    theirs=lambda count: their_swarm(count, _MOVERS),
    ticks=200,
)
_SCROLLING = replace(
    SWARM,
    name="scrolling",
    scene="a camera that scrolls over a swarm of {count}, and sees a quarter of it",
    target=Target(1, "faster"),
    ours=_our_scrolling,
    theirs=_their_scrolling,
)
WORKLOADS = (
    SWARM,
    replace(SWARM, name="swarm-sdl", renderer="sdl", target=Target(4, "faster")),
    replace(SWARM, name="swarm-200k", count=200_000, target=Target(30, "faster"), ticks=20),
    _STILL,
    replace(_STILL, name="still-sdl", renderer="sdl"),
    _SCROLLING,
    replace(_SCROLLING, name="scrolling-sdl", renderer="sdl"),
)
