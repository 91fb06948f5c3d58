"""The course of a run: light three beacons, beat any warden, and take the portal down."""

import math
from dataclasses import dataclass

import numpy as np

from tickwork import (  # isort: skip
    Animation, Audio, Bundle, Camera, Children, Circle, Emitter, Fade, Game, Hitbox, Light,
    Lighting, Physics, Position, Random, Saves, Shadow, Sprite, Stroke, Time, Timer, Viewport,
    World,
)  # fmt: skip

from .combat import Harm
from .effects import blast, embers, halo, jolt
from .foes import WARDEN, Muster, Siege, Warden, dens, foe, summon
from .heroes import Fallen, Hero, hero
from .layout import Plan, generate
from .loot import Shard, heart
from .run import DECALS, HALLS, HEIGHT, SLOT, SPARKS, STAINS, WIDTH, Run, moving
from .scenery import furnish
from .weapons import Storm

BEACONS, RING, KINDLING_SECONDS = 3, 84, 20


@dataclass
class Beacon:
    charge: float = 0


@dataclass
class Portal:
    opening: float = 1.5  # seconds


class Lit: ...


class Ending(Timer): ...


class Exit:
    """Where the portal will open."""


@dataclass
class Kindled:
    x: float
    y: float


@dataclass
class Announced:
    title: str
    line: str


def beacon(x: float, y: float) -> Bundle:
    runes = Position(z=DECALS), Sprite("circle", tint="#70a8ff", alpha=0.55, blend="add")
    arc = Position(z=STAINS), Stroke([(0, 0), (0, 0)], "#ffc050", width=3, visible=False)
    look = Sprite("beacon", anchor=(0.5, 0.85)), Shadow(), Light("#90b8ff", 150), embers(2, 6)
    return Beacon(), Position(x, y), look, Children(runes, arc)


def set_alight(world: World, entity: int) -> None:
    runes, arc = world.children(entity)
    world.get(runes, Sprite).tint = "#ff9838"
    world.kill(arc)
    glow = Position(0, -30, z=SPARKS), halo("#ff8030", 2.2, 0.4), embers(30, 10)
    light = Light("#ffc078", 270, intensity=1.7)
    world.add(entity, Lit(), Animation("loop"), light, Children(glow))


def portal(x: float, y: float) -> Bundle:
    motes = Emitter(rate=30, radius=22, speed=(15, 50), angle=-90, size=(2, 1), colour="#a0f0ff")
    look = Sprite("portal"), Animation("loop"), Light("#a0e0ff", 130, intensity=2), motes
    return Portal(), Position(x, y, z=STAINS), look, Hitbox(Circle(14))


def begin(game: Game, run: Run) -> None:
    game.add_resource(run)
    build_floor(game)
    game.enter("main")


def build_floor(game: Game) -> None:
    """Lay out the run's floor, and put the heroes on it with all their hearts."""
    world, run, random = game.room("main"), game.resource(Run), game.resource(Random)
    camera, lighting = game.resource(Camera, room="main"), game.resource(Lighting, room="main")
    world.clear()
    game.add_resource(plan := generate(random.numpy))
    furnish(world, lighting, plan, run.hall, random.numpy)
    (x, y), *others = random.sample(plan.rooms, 1 + BEACONS)
    for place in others:
        world.spawn(beacon(*place))
    party = [world.spawn(hero(seat, run.hearts, x + 24 * seat, y)) for seat in range(run.players)]
    camera.clip = (0, 0, WIDTH // 2, HEIGHT) if party[1:] else None
    camera.follow(party[0], lag=0.1)
    for second in party[1:]:
        world.spawn(Viewport((WIDTH // 2, 0, WIDTH // 2, HEIGHT), follow=second, lag=0.1))
    world.spawn(Muster(0.5), Storm(1.3))
    if run.depth:  # the first floor starts empty, so that there is time to read the controls
        summon(world, run, random, run.hall.crowd // 5, dens(world, plan, 240, 440))
    lighting.overlay_alpha = 1
    world.spawn(Fade(Lighting, "overlay_alpha", 0, seconds=0.5))
    world.emit(Announced(run.hall.name, f"Floor {run.depth + 1} of {len(HALLS)}"))


def kindle(game: Game, world: World, siege: Siege, time: Time, audio: Audio) -> None:
    """A beacon takes light while a hero stands in its ring, and the whole floor objects."""
    standing = [at.xy for _, _, at in world.query(Hero, Position, without=Fallen)]
    siege.on = False
    for entity, fire, at in world.query(Beacon, Position, without=Lit):
        nearest = min(map(at.xy.distance_to, standing), default=math.inf)
        siege.on |= fire.charge > 0 and nearest < 3 * RING
        if nearest > RING:
            continue
        fire.charge = min(fire.charge + time.dt / KINDLING_SECONDS, 1)
        turns = np.linspace(0, fire.charge * math.tau, 2 + int(40 * fire.charge))
        arc = world.get(world.children(entity)[1], Stroke)
        arc.points, arc.visible = RING * np.column_stack([np.sin(turns), -np.cos(turns)]), True
        world.get(entity, Emitter).rate = 10 + 60 * fire.charge
        if fire.charge == 1:
            set_alight(world, entity)
            blast(world, at.x, at.y, "#ffb040", 300, Harm(200, push=1200))
            world.spawn(heart(at.x, at.y + 18))
            jolt(game, 9, hit_stop=0.18)
            audio.play("kindle")
            world.emit(Kindled(at.x, at.y))


def open_the_way(world: World, run: Run, audio: Audio) -> None:
    for last in world.events(Kindled):
        if world.count(Beacon, without=Lit):
            continue
        if run.hall.warden:
            world.spawn(foe(WARDEN, run), Position(last.x, last.y - 120))
            world.emit(Announced("The Warden wakes", "Dash through what you cannot dodge"))
            audio.play("roar")
        world.spawn(Exit(), Position(last.x, last.y + 52))
    for entity, _, at in world.query(Exit, Position):
        if not world.count(Warden):
            world.spawn(portal(at.x, at.y))
            world.kill(entity)


def descend(game: Game, world: World, physics: Physics, run: Run, time: Time, audio: Audio) -> None:
    for entity, way in world.query(Portal):
        way.opening -= time.dt
        if way.opening > 0:
            with world.columns(Shard) as (s,):  # leave none behind
                s.speed += 1
        elif physics.overlaps(Hero, entity, without=Fallen):
            audio.play("kindle", pitch=1.5)
            if run.depth == len(HALLS) - 1:
                run.won = True
                at = world.get(entity, Position)
                blast(world, at.x, at.y, "#a0e0ff", 400, Harm(1000))
                world.kill(entity)
            else:
                run.depth += 1
                build_floor(game)
                game.resource(Saves).save(SLOT, summary=run.summary)


def conclude(game: Game, world: World, run: Run, time: Time) -> None:
    if ending := world.first(Ending):
        if ending[1].ready:
            game.push("end")
    elif run.won or not world.count(Hero, without=Fallen):
        world.spawn(Ending(1.5))  # time to let go of the keys, before they type a name
        world.spawn(Fade(Lighting, "ambient", float(run.won), seconds=1.2))
    else:
        run.seconds += time.dt


def quest(game: Game) -> None:
    game.add_resource(Plan())
    game.add_system(open_the_way, room="main")
    game.add_system(kindle, descend, conclude, room="main", when=moving)
