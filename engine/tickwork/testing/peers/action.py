"""A twin-stick game played by a bot, written the obvious way from the manual.

It uses only what the first release had, so that `tools/engine_against.py` can run it there too.
"""

import math
from dataclasses import dataclass
from functools import partial
from importlib import import_module

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork import (
    Animation,
    Attached,
    Body,
    Bundle,
    Camera,
    Canvas,
    Circle,
    Draw,
    Effect,
    Emitter,
    Fade,
    Frames,
    Game,
    Lifetime,
    Light,
    Lighting,
    Overlay,
    Packed,
    Physics,
    Position,
    Random,
    Sprite,
    Text,
    Tilemap,
    Time,
    Timer,
    Velocity,
    World,
)
from tickwork.testing.peers import stage
from tickwork.testing.peers.race import Race, Side, State
from tickwork.testing.peers.workload import Renderer, Target

_COLUMNS, _ROWS, _TILE = 80, 60, 32
_FLOOR, _WALL = 1, 3
"""Each has a second look, with the next number."""
_CENTRE = _COLUMNS * _TILE / 2, _ROWS * _TILE / 2
_MINIMAP, _MINIMAP_TILE = (1104, 16), 2
_HEALTH, _BAR = 20, 24


# fmt: off
class Player: ...
class Bullet: ...
class Beam: ...
# fmt: on


class Enemy(Packed):
    """What chases the player."""

    health: float = _HEALTH
    speed: float = 60
    range: float = 200
    bar: int = 0


@dataclass
class Dungeon:
    """Where enemies may appear, and how many there should be."""

    dens: list[tuple[float, float]]
    enemies: int
    kills: int = 0


def _grid() -> NDArray[np.int32]:
    """Rooms of 20 by 15 tiles, each with four pillars and a wide door in each inner wall."""
    row, column = np.indices((_ROWS, _COLUMNS))
    x, y = (column + 10) % 20, (row + 7) % 15
    walls = ((x == 0) & (abs(y - 7) > 2)) | ((y == 0) & (abs(x - 10) > 3))
    pillars = np.isin(x, (3, 4, 16, 17)) & np.isin(y, (3, 12))
    edge = (column % (_COLUMNS - 1) == 0) | (row % (_ROWS - 1) == 0)
    looks = np.random.default_rng(0).integers(0, 2, row.shape)
    return (np.where(walls | pillars | edge, _WALL, _FLOOR) + looks).astype(np.int32)


def _tiles() -> pygame.Surface:
    sheet = pygame.Surface((4 * _TILE, _TILE))
    for number, colour in enumerate(("#2b2838", "#312d40", "#6a6384", "#746c90")):
        tile = sheet.subsurface(number * _TILE, 0, _TILE, _TILE)
        tile.fill(pygame.Color(colour).lerp("black", 0.25))
        tile.fill(colour, (1, 1, _TILE - 2, _TILE - 2))
    return sheet


def _bullet(at: Position, angle: float) -> Bundle:
    trail = Emitter(
        rate=60, speed=(0, 20), life=(0.15, 0.3), size=(8, 0), colour="gold", additive=True
    )
    body = Body(Circle(4), sensor=True, layer="bullets", hits=("default",))
    flight = Position(at.x, at.y, z=2), Velocity.polar(angle, 520), Lifetime(1.2)
    return Bullet(), flight, Sprite.disc(4, "gold"), body, trail


def _burst(at: Position, count: int) -> Bundle:
    colours = "white", "orangered"
    sparks = Emitter(burst=count, speed=(40, 220), drag=4, size=(6, 0), colour=colours)
    return Position(at.x, at.y, z=2), sparks, Lifetime(0)


def _hurt(world: World, enemy: int, damage: int) -> None:
    at, state = world.get(enemy, Position), world.get(enemy, Enemy)
    state.health -= damage
    label = Text(str(damage), size=14, colour="yellow", align="centre")
    number = world.spawn(Position(at.x, at.y - 24, z=4), Velocity(0, -40), label, Lifetime(0.6))
    world.spawn(Fade(Text, "alpha", 0, entity=number, seconds=0.6))
    if state.health <= 0:
        world.spawn(_burst(at, 24))
        world.kill(enemy)
        return
    world.get(state.bar, Sprite).image = Sprite.box(
        math.ceil(_BAR * state.health / _HEALTH), 3, "limegreen"
    ).image
    world.add(enemy, Effect("flash"))
    world.spawn(Fade(Effect, "amount", 0, entity=enemy, seconds=0.15))


def reinforce(world: World, dungeon: Dungeon, random: Random) -> None:
    """Replace the fallen."""
    for _ in range(dungeon.enemies - world.count(Enemy)):
        x, y = random.choice(dungeon.dens)
        enemy = world.spawn(
            Enemy(speed=random.uniform(50, 110), range=random.uniform(120, 360)),
            Position(x + random.uniform(-4, 4), y + random.uniform(-4, 4), z=1),
            Sprite("jelly", scale=1.5),
            Animation("swim", elapsed=random.uniform(0, 0.5)),
            Body(Circle(10), friction=0, layer="enemies"),
        )
        bar = Attached(enemy, 0, -18), Position(z=3), Sprite.box(_BAR, 3, "limegreen")
        world.get(enemy, Enemy).bar = world.spawn(bar)


def patrol(world: World, time: Time) -> None:
    """The bot's left stick: a figure of eight, through the doors of three rooms."""
    _, _, at, velocity = world.single(Player, Position, Velocity)
    phase = time.elapsed * 0.4
    goal = pygame.Vector2(_CENTRE) + pygame.Vector2(600 * math.sin(phase), 50 * math.sin(2 * phase))
    velocity.xy = (goal - at.xy) * 4


def chase(world: World, time: Time) -> None:
    """Steer every enemy towards the player, until it is in range."""
    _, _, player = world.single(Player, Position)
    with world.columns(Enemy, Position, Velocity) as (enemy, p, v):
        dx, dy = player.x - p.x, player.y - p.y
        distance = np.maximum(np.hypot(dx, dy), 1)
        pace = enemy.speed * np.clip((distance - enemy.range) / 40, -1, 1) / distance
        v.x += (dx * pace - v.x) * 6 * time.dt
        v.y += (dy * pace - v.y) * 6 * time.dt


def shoot(world: World, physics: Physics, time: Time, random: Random) -> None:
    """The bot's right stick: a spread of bullets one way, and a beam that sweeps the other."""
    player, _, at, gun = world.single(Player, Position, Timer)
    if gun.ready:
        for spread in (-12, 0, 12):
            world.spawn(_bullet(at, time.elapsed * 140 + spread + random.uniform(-3, 3)))
    angle = time.elapsed * -50
    end = at.xy + pygame.Vector2(600, 0).rotate(angle)
    hit = physics.cast(at.xy, end, ignore=[player])
    length = max(600 * hit.fraction if hit else 600, 1)
    beam, _ = world.single(Beam)
    look = Sprite.box(round(length), 4, "cyan", anchor=(0, 0.5))
    world.add(beam, Position(at.x, at.y, z=2, angle=angle), look)
    if hit and gun.ready and world.has(hit.entity, Enemy):
        _hurt(world, hit.entity, random.randint(2, 5))


def strike(world: World, physics: Physics, dungeon: Dungeon, random: Random) -> None:
    """Bullets hurt enemies, and stop at walls."""
    before = world.count(Enemy)
    for bullet, enemy in physics.overlaps(Bullet, Enemy).pairs():
        world.kill(bullet)
        _hurt(world, enemy, random.randint(4, 12))
    for hit in physics.contacts(Bullet, Tilemap):
        world.spawn(_burst(world.get(hit.a, Position), 6))
        world.kill(hit.a)
    dungeon.kills += before - world.count(Enemy)


def draw_minimap(world: World, canvas: Canvas) -> None:
    """A dot for each enemy, over the small copy of the map."""
    (left, top), scale = _MINIMAP, _MINIMAP_TILE / _TILE
    for _, _, at in world.query(Enemy, Position):
        canvas.rect((left + at.x * scale - 1, top + at.y * scale - 1, 2, 2), "red")


def build(count: int = 300, renderer: Renderer | None = None, *, lit: bool = False) -> Game:
    """The game, with `count` enemies. When `lit`, the player carries a light that walls block."""
    game = Game("Action", size=(stage.WIDTH, stage.HEIGHT), renderer=renderer, seed=0)
    world, grid = game.world, _grid()
    swim = {"swim": Frames(range(4), seconds=0.125)}
    game.assets.add_sheet("jelly", stage.sheet(), cell=(16, 16), animations=swim)
    game.assets.add_sheet("tiles", _tiles(), cell=(_TILE, _TILE))
    level = Tilemap(grid, tile_size=_TILE, sheet="tiles", solid_from=_WALL, blocks_light=lit)
    world.spawn(Position(), level)
    minimap = Tilemap(grid, tile_size=_MINIMAP_TILE, sheet="tiles", solid_from=None)
    world.spawn(Overlay(), Position(*_MINIMAP), minimap)

    body = Body(Circle(12), mass=50, friction=0, layer="player")
    player = world.spawn(
        Player(), Position(*_CENTRE, z=1), Velocity(), Sprite.disc(12, "white"), body, Timer(0.1)
    )
    world.spawn(Beam(), Position())
    camera = game.resource(Camera)
    camera.bounds = (0, 0, _COLUMNS * _TILE, _ROWS * _TILE)
    camera.follow(player, lag=0.15)
    if lit:
        game.resource(Lighting).ambient = 0.25
        world.add(player, Light("navajowhite", 420))

    floor = (np.argwhere(grid < _WALL)[:, ::-1] + 0.5) * _TILE
    distance = np.hypot(*(floor - _CENTRE).T)
    dens = [(x, y) for x, y in floor[(distance > 200) & (distance < 800)].tolist()]
    game.add_resource(Dungeon(dens, count))
    game.add_system(reinforce, patrol, chase, shoot, strike)
    game.add_system(draw_minimap, after=Draw)
    return game


def _side(
    count: int, renderer: Renderer, *, draw: bool = True, lit: bool = False, bloom: bool = False
) -> Side:
    game = build(count, renderer, lit=lit)
    if bloom:  # the first release lacks the name
        game.world.spawn(import_module("tickwork").ScreenEffect("bloom"))

    def state() -> State:
        with game.world.columns(Enemy, Position) as (enemy, p):
            enemies = np.stack([p.x, p.y, enemy.health], 1)
        return {"enemies": enemies, "kills": np.array([game.resource(Dungeon).kills])}

    return Side(lambda: game.step(draw=draw), state)


def _race(name: str, scene: str, peer: str, renderer: Renderer, **options: bool) -> Race:
    return Race(
        name=name,
        scene=scene,
        peer=peer,
        count=300,
        renderer=renderer,
        target=Target(2 if "bloom" in options else None, "cost"),
        ours=lambda count, renderer: _side(count, renderer, **options),
        theirs=partial(_side, renderer=renderer, draw=bool(options)),
        ticks=300,
        warm_up=120,
    )


_PLAIN = "A twin-stick game with {count} enemies in a tile dungeon, drawn at 1280x720"
_LIT = "The twin-stick game with a light that walls block"
WORKLOADS = (
    _race("action", _PLAIN, "undrawn", "compiled"),
    _race("action-sdl", _PLAIN, "undrawn", "sdl"),
    _race("action-lit", _LIT, "unlit", "compiled", lit=True),
    _race("action-lit-sdl", _LIT, "unlit", "sdl", lit=True),
    _race("action-bloom", "The twin-stick game with bloom", "plain", "compiled", bloom=True),
)
