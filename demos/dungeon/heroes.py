"""The players: their controls, running, aiming, dashing and getting hurt."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pygame import Vector2

from tickwork import (  # isort: skip
    Animation, Audio, AxisLock, Body, Bundle, Camera, Children, Circle, Game, Hitbox, Input, Light,
    Physics, Position, Shadow, Sprite, Time, Trail, Velocity, World,
)  # fmt: skip

from .combat import Foe, Harm, Hazard
from .effects import blast, jolt, sparks
from .layout import Numbers
from .run import Run, moving

WAYS = "left", "right", "up", "down"
WASD = "physical_a", "physical_d", "physical_w", "physical_s"
DASH_SECONDS, DASH_SPEED = 0.17, 430
MERCY_SECONDS, REVIVAL_SECONDS = 1.3, 8


class Seat(NamedTuple):
    name: str  # of its sheet, and the start of its actions' names
    colour: str
    pad: str
    keys: tuple[str, ...]  # left, right, up, down, fire, beam and dash


# The first pad is Azure's, so that one pad and a keyboard make two players.
SEATS = (
    Seat("amber", "#ffb040", "pad2", (*WASD, "mouse_left", "mouse_right", "space")),
    Seat("azure", "#60c8ff", "pad1", (*WAYS, "right_ctrl", "right_shift", "enter")),
)


@dataclass
class Hero:
    seat: int
    hearts: int
    energy: float = 1  # for the beam
    aim: float = 0  # degrees
    firing: bool = False
    beaming: bool = False
    reload: float = 0  # seconds, as are the rest
    dashed: float = 9  # since the last dash began
    mercy: float = 0  # for which nothing hurts

    @property
    def colour(self) -> str:
        return SEATS[self.seat].colour


@dataclass
class Fallen:
    seconds: float = REVIVAL_SECONDS


def hero(seat: int, hearts: int, x: float, y: float) -> Bundle:
    look = Sprite(SEATS[seat].name, anchor=(0.5, 0.68)), Animation("idle"), Shadow()
    body = Body(Circle(6), friction=0, layer="hero", hits=["wall"]), AxisLock(rotation=True)
    lantern = Children((Position(), Light("#ffe4c0", 190, intensity=1.35)))
    return Hero(seat, hearts), Position(x, y), look, body, Hitbox(Circle(3.5)), lantern


class Nearest(NamedTuple):
    hero: NDArray[np.int64]
    dx: Numbers
    dy: Numbers
    far: Numbers  # infinite if all have fallen


def nearest_hero(world: World, x: Numbers, y: Numbers) -> Nearest:
    """For each point, the nearest hero that stands, and the way there."""
    count = len(x)
    best = Nearest(np.zeros(count, int), np.zeros(count), np.zeros(count), np.full(count, np.inf))
    for entity, _, at in world.query(Hero, Position, without=Fallen):
        dx, dy = at.x - x, at.y - y
        nearer = (far := np.hypot(dx, dy)) < best.far
        for column, values in zip(best, (np.array(entity), dx, dy, far), strict=True):
            np.copyto(column, values, where=nearer)
    return best


def controls(player: Hero, run: Run, action: str) -> list[str]:
    """A lone player has the controls of both seats."""
    seats = SEATS if run.players == 1 else [SEATS[player.seat]]
    return [f"{seat.name}_{action}" for seat in seats]


def stick(keys: Input, player: Hero, run: Run, prefix: str = "") -> Vector2:
    each_seat = zip(*(controls(player, run, prefix + way) for way in WAYS), strict=True)
    return max((keys.vector(*names) for names in each_seat), key=Vector2.length)


def steer(world: World, keys: Input, run: Run, time: Time, audio: Audio) -> None:
    for entity, player, velocity in world.query(Hero, Velocity, without=Fallen):
        wish = stick(keys, player, run)
        player.dashed += time.dt
        rested = player.dashed > 0.9 - 0.12 * run.rank("Winged Boots")
        if rested and keys.pressed(*controls(player, run, "dash")):
            player.dashed = 0
            velocity.xy = (wish or Vector2(1, 0).rotate(player.aim)).normalize() * DASH_SPEED
            world.add(entity, Trail(0.3, player.colour, width=13, blend="add"), Harm(30, push=900))
            audio.play("dash")
        elif player.dashed > DASH_SECONDS:
            world.remove(entity, Trail, Harm)
            wanted = wish * (104 + 12 * run.rank("Winged Boots"))
            velocity.xy = velocity.xy.lerp(wanted, min(20 * time.dt, 1))
        world.get(entity, Animation).name = "run" if wish else "idle"


def take_aim(world: World, keys: Input, camera: Camera, run: Run, time: Time) -> None:
    """Aim by the right stick or the mouse, or else turn towards the nearest foe."""
    for _, player, at, velocity, look in world.query(Hero, Position, Velocity, Sprite):
        way = stick(keys, player, run, "aim_")
        player.beaming = keys.held(*controls(player, run, "beam"))
        player.firing = bool(way) or keys.held(*controls(player, run, "fire"))
        if player.seat == 0 and keys.held("mouse_left", "mouse_right"):
            way = camera.to_world(*keys.screen_pointer) - at.xy  # even over the other's half
        elif not way and (player.firing or player.beaming) and world.count(Foe):
            with world.columns(Foe, Position) as (_, p):
                nearest = np.hypot(p.x - at.x, p.y - at.y).argmin()
                wanted = Vector2(p.x[nearest] - at.x, p.y[nearest] - at.y).as_polar()[1]
            turn = (wanted - player.aim + 180) % 360 - 180
            most = (240 if player.beaming else 900) * time.dt
            way = Vector2(1, 0).rotate(player.aim + min(max(turn, -most), most))
        if way := way or velocity.xy * (velocity.xy.length() > 20):
            player.aim, look.flip_x = way.as_polar()[1], way.x < 0


def suffer(game: Game, world: World, physics: Physics, time: Time, audio: Audio) -> None:
    for entity, player, at, look in world.query(Hero, Position, Sprite, without=Fallen):
        player.mercy = max(player.mercy - time.dt, 0)
        look.fill, look.alpha = None, 0.4 if player.mercy % 0.16 > 0.08 else 1
        safe = player.mercy or player.dashed < DASH_SECONDS + 0.12
        if safe or not physics.overlaps(entity, Hazard):
            continue
        player.hearts, player.mercy, look.fill = player.hearts - 1, MERCY_SECONDS, "white"
        blast(world, at.x, at.y, "#ff3050", 56, Harm(10, push=2400))  # room to breathe
        jolt(game, 7, hit_stop=0.14)
        audio.play("hurt")
        game.resource(Input).rumble(0.8, seconds=0.25)
        if not player.hearts:
            look.fill, look.alpha = "#b0c0ff", 0.4
            world.add(entity, Fallen(), Velocity(), Animation("idle"))
            world.spawn(sparks(at.x, at.y, player.colour, 150, 400))


def revive(world: World, time: Time, audio: Audio) -> None:
    """A fallen hero gets up again if the other holds out."""
    for entity, player, fallen, at in world.query(Hero, Fallen, Position):
        fallen.seconds -= time.dt
        if fallen.seconds <= 0 and world.count(Hero, without=Fallen):
            player.hearts, player.mercy = 2, 2 * MERCY_SECONDS
            world.remove(entity, Fallen)
            blast(world, at.x, at.y, player.colour, 90, Harm(30, push=2000))
            audio.play("rise")


def heroes(game: Game) -> None:
    keys = game.resource(Input)
    for name, _, pad, (*moves, fire, beam, dash) in SEATS:
        for way, key in zip(WAYS, moves, strict=True):
            keys.bind(f"{name}_{way}", key, f"{pad}_stick_{way}", f"{pad}_{way}")
            keys.bind(f"{name}_aim_{way}", f"{pad}_right_stick_{way}")
        keys.bind(f"{name}_fire", fire, f"{pad}_right_trigger")
        keys.bind(f"{name}_beam", beam, f"{pad}_left_trigger")
        keys.bind(f"{name}_dash", dash, f"{pad}_left_shoulder", f"{pad}_a")
    game.add_system(steer, take_aim, room="main")  # in a hit-stop too, so that no press is lost
    game.add_system(suffer, revive, room="main", when=moving)
