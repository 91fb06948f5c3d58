"""Bolts, the beam, wisps and lightning."""

from dataclasses import dataclass

import numpy as np
from pygame import Vector2

from tickwork import (  # isort: skip
    Animation, Attached, Audio, Box, Bundle, Children, Circle, Effect, Emitter, Fade, Game, Hitbox,
    Lifetime, Light, Packed, Physics, PhysicsSolve, Position, Random, Sound, Sprite, Stroke, Time,
    Timer, Trail, Velocity, World,
)  # fmt: skip

from .combat import Foe, Harm, Health
from .effects import flash, halo, sparks
from .heroes import Fallen, Hero
from .layout import Plan
from .run import SHOTS, SPARKS, Run, moving

BEAM_REACH, BEAM_COLOURS = 300, ("#ff5828", "#3090ff")
BEAM_LIGHTS = 4


class Shot:
    """Ends at a wall."""


class Bolt(Packed):
    power: float = 1  # what one foe does not use up goes on to the next


@dataclass
class Beam:
    hero: int


@dataclass
class Wisp:
    hero: int


class Storm(Timer): ...


def bolt(at: Vector2, angle: float, power: float, colour: str) -> Bundle:
    flight = Position(*at, z=SHOTS, angle=angle), Velocity.polar(angle, 400), Lifetime(0.7)
    look = Sprite("bolt", tint="#fff4e0"), Trail(0.12, colour, width=6)
    return Shot(), Bolt(power), flight, look, Hitbox(Circle(5))


def fire(world: World, run: Run, time: Time, random: Random, audio: Audio) -> None:
    for _, player, at in world.query(Hero, Position, without=Fallen):
        player.reload -= time.dt
        if player.firing and player.reload <= 0:
            player.reload = 0.2 / (1 + 0.22 * run.rank("Haste"))
            muzzle, count = at.xy + Vector2(6, 0).rotate(player.aim), 1 + run.rank("Fork")
            for n in range(count):
                angle = player.aim + 8 * (n - (count - 1) / 2) + random.uniform(-2, 2)
                shot = world.spawn(bolt(muzzle, angle, 3 * run.power, player.colour))
                if n == count // 2:  # one light serves the volley
                    world.add(shot, Light("#fff0d8", 60, intensity=2))
            audio.play("cast", pitch=random.uniform(0.9, 1.1))


def burst(world: World, shot: int) -> None:
    at = world.get(shot, Position)
    world.spawn(sparks(at.x, at.y, "#ffd890", 4))
    world.kill(shot)


def strike(world: World, physics: Physics) -> None:
    for shot, target in physics.overlaps(Bolt, Health).pairs():
        spent, health = world.get(shot, Bolt), world.get(target, Health)
        wound = min(spent.power, max(health.points, 0))
        spent.power, health.points = spent.power - wound, health.points - wound
        health.push_x, health.push_y = world.get(shot, Velocity).xy * 0.2 / health.weight
        world.get(target, Effect).amount = min(1, 0.3 + 2 / health.weight)
        if spent.power <= 0:
            burst(world, shot)


def stop_at_walls(world: World, plan: Plan) -> None:
    with world.columns(Position, Shot) as (p,):
        stopped = p.entity[~plan.is_open(p.x, p.y)].tolist()
    for shot in stopped:
        burst(world, shot)


def beam(entity: int, player: Hero, run: Run) -> Bundle:
    colour, line = BEAM_COLOURS[player.seat], [(0, 0), (1, 0)]
    spray = Emitter(
        rate=160, speed=(40, 220), angle=(100, 260), drag=4, life=(0.15, 0.5), size=(3, 1),
        colour=("white", colour), additive=True,
    )  # fmt: skip
    parts = Children(
        (Position(z=SPARKS), Stroke(line, colour, alpha=0.35, blend="add")),
        (Position(z=SPARKS), Stroke(line, colour)),
        (Position(z=SPARKS), Stroke(line, "white")),
        (Position(z=SPARKS), halo(colour, 1.1, 1), spray),
        *[(Position(), Light("white", 80, intensity=1.6))] * BEAM_LIGHTS,
    )
    harm = Harm((24 + 10 * run.rank("Lens")) * run.power, push=260)
    return Beam(entity), Position(), harm, Hitbox(Circle(1)), Sound("beam", loop=True), parts


def power_beams(world: World, run: Run, time: Time) -> None:
    burning = {ray.hero: entity for entity, ray in world.query(Beam)}
    for entity, player in world.query(Hero):
        wanted = player.beaming and not world.has(entity, Fallen)
        if entity not in burning:
            player.energy = min(player.energy + time.dt / 5, 1)
            if wanted and player.energy > 0.3:
                world.spawn(beam(entity, player, run))
        elif wanted and player.energy:
            player.energy = max(player.energy - time.dt / (1.6 + 0.3 * run.rank("Lens")), 0)
        else:
            world.kill(burning[entity])


def sweep_beams(world: World, physics: Physics, run: Run, time: Time) -> None:
    for entity, ray, at, hitbox in world.query(Beam, Position, Hitbox):
        at.xy, at.angle = world.get(ray.hero, Position).xy, world.get(ray.hero, Hero).aim
        wall = physics.cast(at.xy, at.xy + Vector2(BEAM_REACH, 0).rotate(at.angle), hits=["wall"])
        length, width = (
            max(BEAM_REACH * (wall.fraction if wall else 1), 14),
            14 + 3 * run.rank("Lens"),
        )
        hitbox.shape = Box(length, width, offset=(length / 2, 0))
        glow, body, core, tip, *lights = world.children(entity)
        for part, share in (glow, 1), (body, 0.55), (core, 0.22):
            stroke = world.get(part, Stroke)
            stroke.points = [(8 + width / 2, 0), (length, 0)]
            stroke.width = width * share + time.tick // 2 % 3
        world.get(tip, Attached).x = length
        for n, light in enumerate(lights, 1):
            world.get(light, Attached).x = (length - 6) * n / BEAM_LIGHTS


def wisp(hero: int, at: Position, colour: str, run: Run) -> Bundle:
    look = Sprite("orb"), Animation("loop"), Trail(0.25, colour, width=7)
    harm = Harm(36 * run.power, push=900), Hitbox(Circle(9))
    return Wisp(hero), Position(at.x, at.y, z=SHOTS), look, harm


def circle_wisps(world: World, run: Run) -> None:
    """They are not `Attached`, since a child changes sides when its parent flips."""
    count = run.rank("Wisp") and run.rank("Wisp") + 1
    for entity, player, at in world.query(Hero, Position):
        places = [place for _, each, place in world.query(Wisp, Position) if each.hero == entity]
        if len(places) < count:
            world.spawn(wisp(entity, at, player.colour, run))
        for n, place in enumerate(places):
            place.xy = at.xy + Vector2(40, 0).rotate(250 * run.seconds + 360 * n / count)


def call_lightning(world: World, run: Run, random: Random, audio: Audio) -> None:
    """From each hero to the nearest foe, and on from that to the next."""
    if not (run.rank("Storm") and world.single(Storm)[1].ready and world.count(Foe)):
        return
    for _, _, at in world.query(Hero, Position, without=Fallen):
        points = [here := Vector2(at.xy)]
        with world.columns(Health, Position, Effect, Foe) as (h, p, lit, _):
            struck = np.zeros(len(p.x), bool)
            for _ in range(2 + 3 * run.rank("Storm")):
                far = np.hypot(p.x - here.x, p.y - here.y)
                far[struck | (far < 20)] = np.inf
                if far[nearest := far.argmin()] > 110:
                    break
                struck[nearest], there = True, Vector2(p.x[nearest], p.y[nearest])
                points += [here.lerp(there, t) + random.numpy.uniform(-6, 6, 2) for t in (0.3, 0.7)]
                points.append(here := there)
            h.points[struck] -= 7 * run.power
            lit.amount[struck] = 1
        if struck.any():
            for colour, width in ("#8850ff", 5), ("white", 1.5):
                line = Stroke(points, colour, width=width, blend="add")
                arc = world.spawn(Position(z=SPARKS), line, Lifetime(0.25))
                world.spawn(Fade(Stroke, "alpha", 0, entity=arc, seconds=0.25, ease="in"))
            flash(world, here.x, here.y, "#d0c0ff", 130)
            audio.play("zap")


def do_harm(world: World, physics: Physics, time: Time) -> None:
    touching = physics.overlaps(Harm, Health)
    for source in np.unique(touching.a).tolist():
        harm, at = world.get(source, Harm), world.get(source, Position)
        victims = touching.b[touching.a == source]
        with world.columns(Health, Position, Effect, entities=victims) as (h, p, lit):
            dx, dy = p.x - at.x, p.y - at.y
            push = harm.push * time.dt / h.weight / (np.hypot(dx, dy) + 1)
            h.push_x += dx * push
            h.push_y += dy * push
            h.points -= harm.rate * time.dt
            lit.amount = 0.5


def weapons(game: Game) -> None:
    game.add_system(fire, strike, stop_at_walls, room="main", when=moving)
    game.add_system(power_beams, call_lightning, do_harm, room="main", when=moving)
    game.add_system(sweep_beams, circle_wisps, room="main", after=PhysicsSolve)
