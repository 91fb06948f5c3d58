"""A hand of large cards that turn and grow, against pygame's `rotozoom` and `blit`.

It uses only what the first release had, so that `tools/engine_against.py` can run it there too.
"""

import itertools
from dataclasses import replace

import numpy as np
import pygame

from tickwork import Fade, Game, Position, Sprite, Time, World
from tickwork.testing.peers import stage
from tickwork.testing.peers.race import Race, Side, State
from tickwork.testing.peers.stage import BACKGROUND, DT
from tickwork.testing.peers.workload import Renderer, Target

_SIZE, _CARD = (1920, 1080), (240, 336)
_TICKS = 30
"""In which each card goes to a new angle and scale, so that no look comes twice."""


def _card(number: int) -> pygame.Surface:
    image, ink = pygame.Surface(_CARD, pygame.SRCALPHA, 32), pygame.Color(0)
    ink.hsva = 67 * number % 360, 70, 80, 100
    pygame.draw.rect(image, "ivory", image.get_rect(), border_radius=16)
    pygame.draw.rect(image, ink, (12, 12, 216, 312), 4, border_radius=8)
    pygame.draw.aacircle(image, ink, (120, 130), 70)
    for y in range(230, 300, 16):
        image.fill("dimgrey", (36, y, 168, 6))
    return image


def _place(number: int, count: int) -> tuple[float, float]:
    return _SIZE[0] / 2 + 260 * (number - (count - 1) / 2), 760


def _poses(move: int, count: int) -> list[list[float]]:
    poses = np.random.default_rng(move).uniform((-25, 0.9), (25, 1.3), (count, 2))
    return list(poses.tolist())


def _state(poses: list[tuple[float, float]], picture: pygame.Surface) -> State:
    """The two filter differently, so the pictures are compared by blocks."""
    blocks = stage.pixels(picture).reshape(32, 60, 18, 60, 3).mean(axis=(1, 3))
    return {"poses": np.array(poses), "picture": blocks}


def _ours(count: int, renderer: Renderer) -> Side:
    game, cards = Game(size=_SIZE, background=BACKGROUND, renderer=renderer), []
    for number in range(count):
        game.assets.add(f"card {number}", _card(number))
        cards.append(game.world.spawn(Position(*_place(number, count)), Sprite(f"card {number}")))

    def deal(world: World, time: Time) -> None:
        move, phase = divmod(time.tick, _TICKS)
        for card, (angle, scale) in zip(cards, [] if phase else _poses(move, count), strict=False):
            world.spawn(Fade(Position, "angle", angle, entity=card, seconds=_TICKS * DT))
            world.spawn(Fade(Sprite, "scale", scale, entity=card, seconds=_TICKS * DT))

    def state() -> State:
        poses = [(p.angle, s.scale) for _, p, s in game.world.query(Position, Sprite)]
        return _state(poses, game.screenshot())

    game.add_system(deal)
    return Side(lambda: game.step(draw=True), state)


def _theirs(count: int) -> Side:
    screen, cards, ticks = stage.screen(_SIZE), list(map(_card, range(count))), itertools.count()
    poses = [(0.0, 1.0)] * count
    ways: list[tuple[tuple[float, float], list[float]]] = []

    def tick() -> None:
        move, phase = divmod(next(ticks), _TICKS)
        if not phase:
            ways[:] = zip(poses, _poses(move, count), strict=True)
        screen.fill(BACKGROUND)
        share = (phase + 1) / _TICKS
        for number, ((angle, scale), (to_angle, to_scale)) in enumerate(ways):
            angle, scale = angle + (to_angle - angle) * share, scale + (to_scale - scale) * share
            image = pygame.transform.rotozoom(cards[number], -angle, scale)
            screen.blit(image, image.get_rect(center=_place(number, count)))
            poses[number] = angle, scale

    return Side(tick, lambda: _state(poses, screen))


_HAND = Race(
    name="hand",
    scene="{count} cards of 240x336 that fade in angle and scale, at 1920x1080",
    peer="pygame",
    count=5,
    renderer="compiled",
    target=Target(2, "faster"),
    ours=_ours,
    theirs=_theirs,
    tolerances={"poses": 1e-6, "picture": 16},
)
WORKLOADS = _HAND, replace(_HAND, name="hand-sdl", renderer="sdl", target=Target(None, "faster"))
