"""Drop crates, balls, weights, ice and stars on a lift, a seesaw and a trolley."""

import math
from dataclasses import dataclass
from typing import Literal

from pygame import Vector2

from tickwork import (  # isort: skip
    Animation, Attached, Audio, AxisLock, Body, Box, Bundle, Circle, Frames, Game, Input, Lifetime,
    Physics, Polygon, Position, Random, Sprite, Text, Time, Velocity, World,
)  # fmt: skip
from tickwork.assets import ART
from tickwork.demos._rewind import HINT, offer_rewind

Side = Literal["left", "centre", "right"]
WIDTH, FLOOR = 960, 520
STAR = Polygon([(*Vector2(0, -12 if i % 2 else -22).rotate(36 * i),) for i in range(10)])
WEIGHT = Polygon([(-14, -18), (14, -18), (22, 18), (-22, 18)])
KINDS: dict[str, tuple[Box | Circle | Polygon, float, float, float]] = {
    # shape, mass, bounce, grip
    "crate": (Box(36, 36), 2, 0.1, 0.7),
    "ball": (Circle(14), 0.5, 0.9, 0.6),
    "weight": (WEIGHT, 20, 0, 0.8),
    "ice": (Box(32, 32), 1.5, 0.1, 0.02),
    "star": (STAR, 1, 0.4, 1.5),
}
MOST = 250  # the oldest make way
CONTROLS = "Click or hold: drop      1 to 5 or wheel: choose      Right click: blast      C: clear"


# fmt: off
class Cargo: ...
class Ghost: ...
class Marker: ...
# fmt: on


@dataclass
class Spring:
    """Pulls a platform home on every axis. Its AxisLock decides which of them give."""

    x: float
    y: float
    stiffness: float  # a second squared
    sway: float = 0  # pixels that home swings to each side


@dataclass
class Hand:
    kind: str = "crate"
    next_drop: int = 0  # the tick on which a held button drops another


def cargo(kind: str, x: float, y: float) -> Bundle:
    shape, mass, bounce, grip = KINDS[kind]
    body = Body(shape, mass=mass, elasticity=bounce, friction=grip)
    return Cargo(), Position(x, y, z=2), Sprite(kind), body


def platform(image: str, width: float, spring: Spring, lock: AxisLock) -> Bundle:
    body = Body(Box(width, 18), mass=30, friction=1, elasticity=0.9)
    return Position(spring.x, spring.y, z=1), Sprite(image), body, spring, lock


def puff(x: float, y: float, scale: float = 1) -> Bundle:
    return Position(x, y, z=3), Sprite("puff", scale=scale), Animation("fade"), Lifetime(0.24)


def caption(words: str, x: float, y: float, size: int, colour: str, align: Side) -> Bundle:
    return Position(x, y, z=0.5), Text(words, size=size, colour=colour, align=align)


def choose(world: World, keys: Input, hand: Hand) -> None:
    kinds = list(KINDS)
    slot = kinds.index(hand.kind) + keys.pressed("wheel_down") - keys.pressed("wheel_up")
    for each in range(len(kinds)):
        clicked = keys.pressed("mouse_left") and keys.pointer[1] > FLOOR
        if keys.pressed(str(each + 1)) or (clicked and keys.pointer[0] // 192 == each):
            slot = each
    hand.kind = kinds[slot % len(kinds)]
    world.single(Marker, Position)[2].teleport(96 + 192 * (slot % len(kinds)), 564)
    _, _, at, look = world.single(Ghost, Position, Sprite)
    at.teleport(*keys.pointer)
    look.image, look.visible = hand.kind, 0 < at.y < FLOOR


def drop(world: World, keys: Input, hand: Hand, time: Time, random: Random, audio: Audio) -> None:
    x, y = keys.pointer
    pouring = keys.held("mouse_left") and time.tick >= hand.next_drop
    if y <= FLOOR and (keys.pressed("mouse_left") or pouring):
        body = cargo(hand.kind, min(max(x, 24), WIDTH - 24), min(max(y, 0), FLOOR - 24))
        world.spawn(body, Velocity(random.uniform(-20, 20), 160, spin=random.uniform(-60, 60)))
        hand.next_drop = time.tick + 10
        audio.play("drop", at=(x, y))


def blast(world: World, keys: Input, audio: Audio) -> None:
    if keys.pressed("mouse_right"):
        world.spawn(puff(*keys.pointer, scale=4))
        audio.play("blast", at=keys.pointer)
        for _, _, at, velocity, body in world.query(Cargo, Position, Velocity, Body):
            away = Vector2(at.x, at.y) - keys.pointer
            if 0 < away.length() < 220:
                away.scale_to_length(3.5 * (220 - away.length()) / body.mass**0.3)
                velocity.x += away.x
                velocity.y += away.y


def tidy(world: World, keys: Input) -> None:
    extra = world.count(Cargo) - (0 if keys.pressed("c") else MOST)
    if extra > 0:
        for entity, _, at in list(world.query(Cargo, Position))[:extra]:
            world.spawn(puff(at.x, at.y))
            world.kill(entity)


def pull(world: World, physics: Physics, time: Time) -> None:
    for _, spring, at, velocity in world.query(Spring, Position, Velocity):
        k, home = spring.stiffness, spring.x + spring.sway * math.sin(0.9 * time.elapsed)
        velocity.x += (k * (home - at.x) - 3 * velocity.x) * time.dt
        velocity.y += (k * (spring.y - at.y) - 3 * velocity.y - physics.gravity[1]) * time.dt
        velocity.spin -= (k * at.angle + 3 * velocity.spin) * time.dt


def thud(world: World, physics: Physics, audio: Audio) -> None:
    for hit in physics.contacts(Cargo):
        if hit.impulse > 450 * world.get(hit.a, Body).mass:
            world.spawn(puff(*hit.point))
            audio.play(
                "thud",
                pitch=1.4 / world.get(hit.a, Body).mass ** 0.25,
                at=(hit.point.x, hit.point.y),
            )


def build(seed: int = 0, *, rewind: float = 10) -> Game:
    size, art = (WIDTH, 600), ART / "pile"
    game = Game(
        "Pile", size=size, background="backdrop", assets=art, icon="crate", seed=seed, rewind=rewind
    )
    fade = {"fade": Frames(range(6), seconds=0.04, loop=False)}
    game.assets.add_sheet("puff", art / "puff.png", cell=(48, 48), animations=fade)
    world, physics, random = game.world, game.resource(Physics), game.resource(Random)
    physics.gravity, physics.substeps = (0, 900), 4
    physics.enclose((0, -1000, WIDTH, FLOOR + 1000))

    upright = AxisLock(x=True, rotation=True)
    lift = world.spawn(platform("lift", 190, Spring(170, 240, 9), upright))
    for x in (-86, 86):
        world.spawn(Sprite("cord", anchor=(0.5, 1)), Attached(lift, x, 0))
    world.spawn(platform("seesaw", 250, Spring(480, 396, 9), AxisLock(x=True, y=True)))
    world.spawn(platform("trolley", 150, Spring(780, 274, 9, 85), AxisLock(y=True, rotation=True)))
    for words, x, y in (("x", 170, 496), ("x and y", 480, 496), ("y", 780, 316)):
        world.spawn(caption(f"{words} locked", x, y, 14, "#8fb3d1", "centre"))

    for x, top in ((170, 231), (780, 265)):
        for row in range(3):
            for column in range(3 - row):
                world.spawn(cargo("crate", x - 38 + 38 * column + 19 * row, top - 18 - 36 * row))
    world.spawn(cargo("star", 380, 365))
    world.spawn(cargo("weight", 580, -300))
    for index, kind in enumerate(("ball", "ice", "star") * 4):
        tumble = Velocity(random.uniform(-40, 40), spin=random.uniform(-180, 180))
        world.spawn(cargo(kind, random.uniform(290, 680), 120 - 90 * index), tumble)

    for slot, (kind, (_, mass, bounce, grip)) in enumerate(KINDS.items()):
        x = 192 * slot
        world.spawn(Position(x + 34, 564, z=1), Sprite(kind))
        world.spawn(caption(f"{slot + 1}  {kind}, {mass} kg", x + 62, 547, 15, "white", "left"))
        world.spawn(caption(f"bounce {bounce}  grip {grip}", x + 62, 569, 11, "#8fb3d1", "left"))
    world.spawn(caption(CONTROLS, WIDTH - 16, 14, 15, "#cfe4f5", "right"))
    world.spawn(Marker(), Position(96, 564), Sprite("marker"))
    world.spawn(Ghost(), Position(z=4), Sprite("crate", alpha=0.45, visible=False))
    game.add_resource(Hand())
    game.add_system(choose, drop, blast, tidy, pull, thud)
    if rewind:
        offer_rewind(game)
        world.spawn(caption(HINT, WIDTH - 16, 36, 15, "#cfe4f5", "right"))
    return game


if __name__ == "__main__":
    build().run()
