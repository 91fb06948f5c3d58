"""The monsters: their breeds, where they come from, their attacks and their deaths."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tickwork import (  # isort: skip
    Animation, Audio, Bundle, Chase, Circle, Effect, Facing, Fade, Game, Hitbox, Lifetime, Light,
    Physics, Position, Random, Sprite, Time, Timer, Velocity, World,
)  # fmt: skip

from .combat import Foe, Harm, Hazard, Health
from .effects import blast, jolt, sparks, stain
from .heroes import Fallen, Hero, nearest_hero
from .layout import Numbers, Plan, centres, edges
from .run import SPARKS, STAINS, Run, moving
from .weapons import Shot


class Breed(NamedTuple):
    sheet: str
    health: float
    pace: float  # pixels a second
    radius: float
    weight: float
    shards: int
    colour: str


MOST_BLASTS = 24  # at once, or a beacon's blast would hide the room in fire
SLIME, BAT, SKELETON, BOMBER, CULTIST, GOLEM, WARDEN = range(7)
BREEDS = (
    Breed("slime", 3, 44, 6, 1, 1, "#68d860"),
    Breed("bat", 2, 84, 5, 0.7, 1, "#c860f0"),
    Breed("skeleton", 7, 54, 6, 1.5, 1, "#e6dac8"),
    Breed("bomber", 3, 72, 6, 1, 1, "#ff7830"),
    Breed("cultist", 9, 42, 6, 1.5, 3, "#ff60d0"),
    Breed("golem", 45, 38, 12, 8, 8, "#90a0c8"),
    Breed("warden", 800, 44, 20, 60, 40, "#ff50c8"),
)


class Bomber: ...


class Fuse(Timer): ...


class Curse(Timer): ...


class Muster(Timer): ...


class Rift(Timer): ...


@dataclass
class Warden:
    health: float  # at first
    volleys: int = 0


@dataclass
class Siege:
    """Whether the foes are coming in force."""

    on: bool = False


@dataclass
class Slain:
    breed: int
    x: float
    y: float


def foe(breed: int, run: Run) -> Bundle:
    sheet, health, pace, radius, weight, _, _ = BREEDS[breed]
    depth = min(run.depth, 3)  # the last floor's foes are more, but no tougher
    health *= (1 + 0.6 * depth**1.45) * (1 + 0.4 * (run.players - 1))
    look = Sprite(sheet, anchor=(0.5, 0.62)), Animation("walk"), Effect("flash", amount=0)
    special: dict[int, Bundle] = {
        BOMBER: (Bomber(),),
        CULTIST: (Curse(2.6),),
        WARDEN: (Warden(health), Curse(0.16), Light("#ff90e0", 170, intensity=2)),
    }
    chaser = Foe(breed, pace), Health(health, weight), Chase(None, spacing=2.3 * radius)
    return chaser, look, Hazard(), Hitbox(Circle(radius)), special.get(breed, ())


def hex_shot(at: Position, angle: float, speed: float) -> Bundle:
    flight = Position(at.x, at.y, z=SPARKS + 1), Velocity.polar(angle, speed), Lifetime(5)
    look = Sprite("hex"), Animation("loop"), Light("#ffd0f0", 24, intensity=3)
    return Shot(), Hazard(), flight, look, Hitbox(Circle(3))


def rift(x: float, y: float) -> Bundle:
    look = Sprite("rift", scale=0.1), Animation("loop"), Light("#ff70c0", 80, intensity=1.6)
    return Rift(1.2, repeat=False), Position(x, y, z=STAINS), look, Lifetime(1.8)


def dens(world: World, plan: Plan, near: float, far: float) -> Numbers:
    """The open cells at so many pixels from the heroes."""
    spots = centres(plan.open & (edges(~plan.open) == 0))
    distance = nearest_hero(world, *spots.T).far
    return spots[(near < distance) & (distance < far)]


def summon(world: World, run: Run, random: Random, count: int, spots: Numbers) -> None:
    rng = random.numpy
    for breed, number in enumerate(rng.multinomial(count, np.array(run.hall.mix) / 100)):
        if number and len(spots):
            ids = world.spawn_many(number, foe(breed, run))
            with world.columns(Foe, Position, Animation, entities=ids) as (f, p, walk):
                p.x, p.y = (rng.choice(spots, number) + rng.uniform(-12, 12, (number, 2))).T
                f.pace *= rng.uniform(0.85, 1.15, number) + 0.05 * run.depth
                walk.elapsed = rng.random(number)


def reinforce(world: World, run: Run, plan: Plan, siege: Siege, random: Random) -> None:
    """Packs come from just out of sight, and in a siege through the floor as well."""
    wanted = run.hall.crowd if siege.on else run.hall.crowd * 2 // 5
    pack = 1 + wanted // 13
    if world.single(Muster)[1].ready and world.count(Foe) < wanted:
        summon(world, run, random, pack, dens(world, plan, 340, 440))
        if siege.on and len(spots := dens(world, plan, 150, 250)) and random.random() < 0.6:
            opening = world.spawn(rift(*random.numpy.choice(spots)))
            world.spawn(Fade(Sprite, "scale", 1, entity=opening, seconds=0.5, ease="back"))
            world.spawn(Fade(Sprite, "scale", 0, entity=opening, seconds=0.3, delay=1.5))
    for _, timer, at in world.query(Rift, Position):
        if timer.ready:
            summon(world, run, random, pack, np.array([at.xy]))
            world.spawn(sparks(at.x, at.y, "#ff50c8", 30, 200))


def hunt(world: World, plan: Plan, time: Time) -> None:
    """Choose whom to chase, and reel from blows. `Chase` finds the way."""
    with world.columns(Foe, Health, Position, Chase, Facing, Sprite, Effect) as columns:
        f, h, p, chase, facing, look, lit = columns
        target, _, _, far = nearest_hero(world, p.x, p.y)
        if world.count(Hero, without=Fallen):
            chase.target = target
            world.kill(f.entity[(far > 700) & (f.breed != WARDEN)])  # left behind
        chase.speed = f.pace
        chase.speed[(f.breed == CULTIST) & (far < 130)] = 0
        chase.speed[(f.breed == SKELETON) & (far < 80)] *= 1.5
        look.flip_x = np.cos(np.radians(facing.angle)) < 0
        lit.amount -= 9 * time.dt
        x, y = p.x + h.push_x * time.dt, p.y + h.push_y * time.dt
        free = plan.is_open(x + 7 * np.sign(h.push_x), y + 7 * np.sign(h.push_y))
        free &= plan.is_open(x, y)
        p.x, p.y = np.where(free, x, p.x), np.where(free, y, p.y)
        h.push_x *= 1 - 9 * time.dt
        h.push_y *= 1 - 9 * time.dt


def light_fuses(world: World) -> None:
    with world.columns(Position, Bomber, without=Fuse) as (p,):
        close = p.entity[nearest_hero(world, p.x, p.y).far < 38].tolist()
    for entity in close:
        world.get(entity, Foe).pace = 0
        world.add(entity, Fuse(0.7, repeat=False), Light("#ff5030", 60, intensity=2))
        world.spawn(Fade(Sprite, "scale", 1.6, entity=entity, seconds=0.7))
    for _, fuse, health, at, lit in world.query(Fuse, Health, Position, Effect):
        lit.amount = fuse.elapsed % 0.14 < 0.07
        if fuse.ready:
            health.points = 0
            blast(world, at.x, at.y, "#ff3020", 36, Hazard())


def curse(world: World, physics: Physics, audio: Audio) -> None:
    for entity, timer, chase, at in world.query(Curse, Chase, Position):
        if not timer.ready or chase.target is None:
            continue
        way = world.get(chase.target, Position).xy - at.xy
        far, angle = way.as_polar()
        if warden := world.try_get(entity, Warden):
            warden.volleys += 1
            for each, speed in volley(warden.volleys, angle):
                world.spawn(hex_shot(at, each, speed))
            if warden.volleys % 50 in (1, 28, 34, 40):
                audio.play("curse", pitch=0.6)
        elif far < 190 and not physics.cast(at.xy, at.xy + way, hits=["wall"]):
            world.spawn(hex_shot(at, angle, 85))
            audio.play("curse", at=at.xy)


def volley(number: int, aim: float) -> list[tuple[float, float]]:
    """The angles and speeds of the warden's shots: a spiral, two rings, a fan, and a rest."""
    beat = number % 50
    if beat < 22:
        return [(13 * number + turn, 80) for turn in (0, 120, 240)]
    if beat in (28, 34):
        return [(turn + 1.5 * beat, 72) for turn in range(0, 360, 18)]
    if beat in (40, 41, 42):
        return [(aim + turn, 135) for turn in (-24, 0, 24)]
    return []


def bury(game: Game, world: World, run: Run, random: Random, audio: Audio) -> None:
    with world.columns(Health, Foe) as (h, _):
        dead = h.entity[h.points <= 0].tolist()
    for entity in dead:
        number, (x, y) = world.get(entity, Foe).breed, world.get(entity, Position).xy
        breed = BREEDS[number]
        world.kill(entity)
        world.emit(Slain(number, x, y))
        world.spawn(sparks(x, y, breed.colour, round(2 * breed.radius), 22 * breed.radius))
        world.spawn(stain(x, y, breed.colour))
        if number == WARDEN:
            world.kill([shot for shot, _, _ in world.query(Shot, Hazard)])
            blast(world, x, y, breed.colour, 320, Harm(400, push=1500))
            jolt(game, 12, hit_stop=0.4)
            audio.play("kindle", pitch=0.7)
        elif number == GOLEM:
            jolt(game, 4, hit_stop=0.05)
            audio.play("blast", pitch=0.7)
        elif number == BOMBER or random.random() < 0.04 * run.rank("Pyre"):
            if world.count(Harm) > MOST_BLASTS:
                continue
            blast(world, x, y, "#ff8020", 38, Harm(32 * run.power, push=1500))
            jolt(game, 2)
            audio.play("blast", at=(x, y))
    if dead:
        run.kills += len(dead)
        audio.play("slay", pitch=random.uniform(0.8, 1.3))


def foes(game: Game) -> None:
    game.add_resource(Siege())
    game.add_system(reinforce, hunt, light_fuses, curse, bury, room="main", when=moving)
