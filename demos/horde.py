"""Hold off ten thousand monsters for as long as you can."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tickwork import (  # isort: skip
    Animation, Attached, Audio, Bundle, Camera, Canvas, Circle, Draw, Emitter, Frames, Game, Hitbox,
    Immortal, Input, Lifetime, Packed, Parallax, Physics, Position, Random, ScreenEffect, Sprite,
    Time, Velocity, World,
)  # fmt: skip
from tickwork.assets import ART

WIDTH, HEIGHT = 1280, 720
HEALTH = 100
MOST_GUNS = 9
WAVE = 20  # seconds
NOVA_COST, NOVA_REACH = 600, 420  # kills; pixels
CELL, CELLS = 22, 256  # the grid that spaces the crowd: pixels; cells each way before it wraps
CONTROLS = (
    "Move: WASD, arrows or left stick      Aim: hold the left button or right stick, or let the "
    "guns choose      Nova: space, right button or pad A      Restart: R"
)


class Breed(NamedTuple):
    image: str
    cell: tuple[int, int]
    radius: float
    health: int
    pace: float  # pixels a second
    colour: str


BREEDS = (
    Breed("crawler", (20, 20), 7, 1, 54, "#ff4fb0"),
    Breed("bat", (24, 20), 7, 1, 100, "#9cf04a"),
    Breed("brute", (40, 40), 15, 10, 44, "#ff8a30"),
)
SHADES = (255, 255, 255), (215, 215, 255), (170, 190, 255), (135, 150, 235)  # of crawlers


class Foe(Packed):
    breed: int = 0
    health: int = 1
    pace: float = 0


class Bolt(Packed):
    hits: int = 3  # before it is spent


@dataclass
class Hero:
    health: int = HEALTH
    guns: int = 3
    charge: int = NOVA_COST  # kills towards the next nova
    reload: int = 0  # ticks


@dataclass
class Nova:
    radius: float = 0


@dataclass
class Gift:
    kind: str


@dataclass
class Siege:
    size: int  # how many foes there always are
    score: int = 0
    best: int = 0
    kills: int = 0
    seconds: float = 0

    @property
    def wave(self) -> int:
        return 1 + int(self.seconds // WAVE)


def glow(colour: str, size: float, **options: object) -> Emitter:
    """Sparks of light that start white, slow down and fade."""
    fade = "#ffffffc0", colour, colour, colour + "00"
    look = {"image": "spark", "additive": True, "colour": fade, "size": (size, size / 3)}
    return Emitter(**{"drag": 4, "life": (0.25, 0.6), **look, **options})  # type: ignore[arg-type]


def hero() -> Bundle:
    exhaust = glow("#35a8ff", 16, rate=90, angle=(165, 195), speed=(120, 220), life=0.3)
    return Hero(), Position(z=2), Velocity(), Sprite("hero"), Hitbox(Circle(11)), exhaust


def foe(breed: int) -> Bundle:
    image, _, radius, health, _, _ = BREEDS[breed]
    look = Sprite(image), Animation("walk")
    return Foe(breed, health), Position(), Velocity(), look, Hitbox(Circle(radius))


def bolt(at: Position, angle: float) -> Bundle:
    flight = Position(at.x, at.y, z=1, angle=round(angle)), Velocity.polar(angle, 760)
    return Bolt(), flight, Sprite("bolt"), Hitbox(Circle(7)), Lifetime(0.7)


def gift(kind: str, x: float, y: float) -> Bundle:
    shine = glow("#ffe066" if kind == "power" else "#6dffb0", 10, rate=25, speed=(90, 160))
    return Gift(kind), Position(x, y, z=4), Sprite(kind), Hitbox(Circle(26)), shine, Lifetime(25)


def blast(at: Position, emitter: Emitter) -> Bundle:
    return Position(at.x, at.y, z=3), emitter, Lifetime(0)


def muster(
    world: World, count: int, wave: int, at: Position, near: float, random: np.random.Generator
) -> None:
    """Bring in packs of foes, from `near` pixels away outwards."""
    packs = count // 250 + 1
    reach, bearing = near * random.uniform(1, 1.8, packs), random.uniform(0, math.tau, packs)
    share = min(0.07 * wave, 0.4), min(0.012 * wave, 0.15)
    for breed, number in enumerate(random.multinomial(count, (1 - sum(share), *share))):
        ids, pack = world.spawn_many(number, foe(breed)), random.integers(packs, size=number)
        far = reach[pack] + random.uniform(0, 260, number)
        way = bearing[pack] + random.normal(0, 130, number) / far
        with world.columns(Foe, Position, Sprite, Animation, entities=ids) as (f, p, look, walk):
            p.x, p.y = at.x + far * np.cos(way), at.y + far * np.sin(way)
            f.pace = BREEDS[breed].pace * (0.55 + 0.2 * wave) * random.uniform(0.8, 1.2, number)
            if breed == 0:
                look.tint = np.array(SHADES)[random.integers(len(SHADES), size=number)]
            walk.elapsed = random.uniform(0, 0.4, number)


def begin(world: World, camera: Camera, siege: Siege, random: Random) -> None:
    world.clear()
    world.spawn(Position(z=-3), Sprite("floor"), Parallax(1, repeat_x=True, repeat_y=True))
    player = world.spawn(hero())
    world.spawn(Position(z=-1), Sprite("lamp"), Attached(player))
    camera.follow(player, lag=0.12)
    for count, near in (siege.size // 4, 330), (siege.size - siege.size // 4, 800):
        muster(world, count, 1, Position(), near, random.numpy)


def restart(game: Game, world: World, camera: Camera, keys: Input, siege: Siege) -> None:
    if keys.pressed("restart"):
        game.add_resource(siege := Siege(siege.size, best=siege.best))
        begin(world, camera, siege, game.resource(Random))


def playing(world: World) -> bool:
    return world.count(Hero) > 0


def steer(world: World, keys: Input) -> None:
    _, _, at, velocity = world.single(Hero, Position, Velocity)
    wish = keys.vector() * 200
    velocity.x += 0.2 * (wish.x - velocity.x)
    velocity.y += 0.2 * (wish.y - velocity.y)
    x, y = keys.vector(*(f"pad_right_stick_{way}" for way in ("left", "right", "up", "down")))
    if keys.held("mouse_left"):
        x, y = keys.pointer[0] - at.x, keys.pointer[1] - at.y
    elif not (x or y) and world.count(Foe):
        with world.columns(Position, Foe) as (p, _):
            nearest = ((p.x - at.x) ** 2 + (p.y - at.y) ** 2).argmin()
            x, y = p.x[nearest] - at.x, p.y[nearest] - at.y
    turn = (math.degrees(math.atan2(y, x)) - at.angle + 180) % 360 - 180
    at.angle = (at.angle + 0.35 * turn) % 360
    world.single(Attached)[1].angle = -at.angle  # the lamp is large, and costly to draw turned


def shoot(world: World, keys: Input, random: Random, audio: Audio) -> None:
    _, player, at = world.single(Hero, Position)
    player.reload -= 1
    if player.reload <= 0:
        player.reload = 5
        audio.play("shot")
        for gun in range(player.guns):
            fan = 7 * (gun - (player.guns - 1) / 2)
            world.spawn(bolt(at, at.angle + fan + random.uniform(-3, 3)))
    if keys.pressed("nova") and player.charge >= NOVA_COST:
        player.charge = 0
        audio.play("nova")
        world.spawn(Nova(), Position(at.x, at.y))
        ring = glow("#35c8ff", 44, burst=500, speed=(800, 860), drag=0, life=0.55)
        world.spawn(blast(at, ring))


def chase(world: World, camera: Camera, random: Random) -> None:
    """Foes make for the hero, wait where the way is packed, and step away from each other."""
    found = world.first(Hero, Position)
    goal = found[2] if found else camera
    # The grid is laid afresh each tick, or the crowd would settle into its squares.
    across, down = random.numpy.uniform(0, CELL, 2)

    def cells(x: np.ndarray, y: np.ndarray) -> np.ndarray:
        column, row = np.floor((x + across) / CELL), np.floor((y + down) / CELL)
        index: np.ndarray = (column + CELLS * row).astype(np.intp) & CELLS * CELLS - 1
        return index

    with world.columns(Foe, Position, Velocity, Sprite) as (f, p, v, look):
        dx, dy = goal.x - p.x, goal.y - p.y
        distance = np.sqrt(dx * dx + dy * dy) + 1e-9
        dx, dy, here = dx / distance, dy / distance, cells(p.x, p.y)
        crowd = np.bincount(here, minlength=CELLS * CELLS)
        ahead, company = crowd[cells(p.x + 1.5 * CELL * dx, p.y + 1.5 * CELL * dy)], crowd[here]
        pace = f.pace * np.maximum(1.2 - 0.33 * ahead, -0.5)
        for place, speed, way in (p.x, v.x, dx), (p.y, v.y, dy):
            apart = place - np.bincount(here, place)[here] / company
            speed += 0.12 * (pace * way + 16 * apart * np.minimum(company, 4) - speed)
        look.flip_x = dx < 0
        world.kill(f.entity[distance > 1900])  # left behind; others come in their place


def strike(world: World, physics: Physics) -> None:
    if struck := physics.overlaps(Bolt, Foe):
        bolts, hits = np.unique(struck.a, return_counts=True)
        with world.columns(Bolt, entities=bolts) as (b,):
            b.hits -= hits
            world.kill(bolts[b.hits <= 0])
        foes, wounds = np.unique(struck.b, return_counts=True)
        with world.columns(Foe, Sprite, entities=foes) as (f, look):
            f.health -= wounds
            look.tint[f.health > 0] = 255, 150, 150
    for entity, nova, at in world.query(Nova, Position):
        nova.radius += 14
        with world.columns(Foe, Position) as (f, p):
            f.health[(p.x - at.x) ** 2 + (p.y - at.y) ** 2 < nova.radius**2] = 0
        if nova.radius >= NOVA_REACH:
            world.kill(entity)


def collect(world: World, physics: Physics, audio: Audio) -> None:
    _, player = world.single(Hero)
    for found in physics.overlaps(Hero, Gift).b:
        if world.get(found, Gift).kind == "power":
            player.guns = min(player.guns + 1, MOST_GUNS)
        else:
            player.health = min(player.health + 35, HEALTH)
        world.get(found, Emitter).emit(120)
        audio.play("gift")
        world.kill(found)


def suffer(world: World, physics: Physics, time: Time, audio: Audio) -> None:
    if time.tick % 3:  # nothing crosses the hero in three ticks, and the flash lasts that long
        return
    entity, player, at, look = world.single(Hero, Position, Sprite)
    biters = physics.overlaps(Hero, Foe).b
    look.fill = "#ff4060" if len(biters) else None
    if len(biters):
        with world.columns(Foe, entities=biters) as (f,):
            player.health = max(player.health - int((2 + f.health.clip(0)).sum()), 0)
            f.health = 0
        world.spawn(blast(at, glow("#ff3050", 26, burst=24, speed=(100, 420))))
        audio.play("bite")
    if not player.health:
        audio.play("nova", pitch=0.5)
        world.spawn(blast(at, glow("#35c8ff", 36, burst=900, speed=(50, 1100), life=(0.6, 2))))
        world.kill(entity)


def bury(world: World, siege: Siege, audio: Audio) -> None:
    with world.columns(Foe, Position) as (f, p):
        dead = np.flatnonzero(f.health <= 0)
        x, y, breeds = p.x[dead], p.y[dead], f.breed[dead]
        world.kill(f.entity[dead])
    for number in np.unique(breeds):
        breed, these = BREEDS[number], breeds == number
        size, colour = breed.radius, breed.colour
        audio.play("pop", pitch=8 / size, at=(x[these][0], y[these][0]))
        sparks = glow(colour, 8 + size, burst=round(size), speed=(40, 34 * size))
        fade = colour + "38", colour + "28", colour + "00"
        stain = Emitter(burst=2, speed=0, radius=size, life=(3, 5), size=1.3 * size, colour=fade)
        for z, emitter in (3, sparks), (-2, stain):
            ids = world.spawn_many(these.sum(), Position(z=z), emitter, Lifetime(0))
            with world.columns(Position, entities=ids) as (p,):
                p.x, p.y = x[these], y[these]
        siege.score += 10 * breed.health * siege.wave * int(these.sum())
    siege.kills += len(dead)
    siege.best = max(siege.best, siege.score)
    if not world.count(Nova):
        for _, player in world.query(Hero):
            player.charge = min(player.charge + len(dead), NOVA_COST)


def reinforce(world: World, siege: Siege, time: Time, random: Random) -> None:
    _, player, at = world.single(Hero, Position)
    if (missing := siege.size - world.count(Foe)) > siege.size // 200:
        muster(world, missing, siege.wave, at, 850, random.numpy)
    before, siege.seconds = siege.seconds, siege.seconds + time.dt
    if (before + 3) // 5 < (siege.seconds + 3) // 5:
        needy = player.guns == MOST_GUNS or random.random() > player.health / HEALTH
        way = Velocity.polar(random.uniform(0, 360), random.uniform(180, 300))
        world.spawn(gift("repair" if needy else "power", at.x + way.x, at.y + way.y))


def gauge(canvas: Canvas, x: float, label: str, full: float, colour: str) -> None:
    canvas.text(label, (x, 8), colour, size=13)
    canvas.rect((x, 26, 200, 10), "#262b4d", radius=5)
    canvas.rect((x, 26, 200 * full, 10), colour, radius=5)


def report(world: World, canvas: Canvas, siege: Siege, time: Time) -> None:
    middle = WIDTH / 2
    canvas.rect((0, 0, WIDTH, 46), "#070813")
    canvas.rect((0, HEIGHT - 28, WIDTH, 28), "#070813")
    canvas.text(CONTROLS, (middle, HEIGHT - 21), "#8f9bd0", size=14, align="centre")
    canvas.text(f"{siege.score:,}", (middle, 9), "#ffe066", size=30, align="centre")
    rate = f"     {time.fps:.0f} frames a second" if time.fps else ""
    for y, line, size, colour in (
        (6, f"WAVE {siege.wave}     BEST {siege.best:,}", 17, "white"),
        (27, f"{world.count(Foe):,} monsters{rate}", 13, "#8f9bd0"),
    ):
        canvas.text(line, (WIDTH - 16, y), colour, size=size, align="right")
    for _, player in world.query(Hero):
        gauge(canvas, 16, f"HULL {player.health}", player.health / HEALTH, "#6dffb0")
        nova = ("NOVA READY", "#7fe6ff") if player.charge >= NOVA_COST else ("NOVA", "#4a86c8")
        gauge(canvas, 236, nova[0], player.charge / NOVA_COST, nova[1])
        if siege.wave > 1 and siege.seconds % WAVE < 2:
            canvas.rect((middle - 130, 96, 260, 62), "#070813d0", radius=14)
            canvas.text(f"WAVE {siege.wave}", (middle, 107), size=42, align="centre")
    if not world.count(Hero):
        canvas.rect((middle - 260, 250, 520, 190), "#070813e6", radius=18)
        canvas.text("OVERRUN", (middle, 274), "#ff5f9e", size=60, align="centre")
        tally = f"{siege.kills:,} monsters in {siege.seconds:.0f} seconds"
        canvas.text(tally, (middle, 350), size=24, align="centre")
        canvas.text("R or Start to play again", (middle, 394), "#8f9bd0", size=18, align="centre")


def build(count: int = 10_000, seed: int = 0) -> Game:
    size, room = (WIDTH, HEIGHT), 3 * count + 1000
    game = Game("Horde", size=size, assets=ART / "horde", icon="hero", seed=seed, max_entities=room)
    walk = {"walk": Frames(range(4), seconds=0.1)}
    for image, cell, *_ in BREEDS:
        game.assets.add_sheet(image, ART / f"horde/{image}.png", cell=cell, animations=walk)
    keys = game.resource(Input)
    for way, letter in {"left": "a", "right": "d", "up": "w", "down": "s"}.items():
        keys.bind(way, way, letter, f"pad_{way}", f"pad_stick_{way}")
    keys.bind("nova", "space", "mouse_right", "pad_a", "pad_right_trigger")
    keys.bind("restart", "r", "pad_start")
    game.add_resource(siege := Siege(count))
    begin(game.world, game.resource(Camera), siege, game.resource(Random))
    game.world.spawn(Immortal(), ScreenEffect("vignette"))
    game.add_system(restart, chase, strike)
    game.add_system(steer, shoot, reinforce, collect, suffer, when=playing)
    game.add_system(bury)
    game.add_system(report, after=Draw)
    return game


if __name__ == "__main__":
    build().run()
