"""Run, jump, swim and stomp a fox across the hills to the chequered flag.

The level is assets/platformer/hills.tmx, a Tiled map, and hero.json has the fox's animations.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from tickwork import (  # isort: skip
    Animation, Audio, AxisLock, Body, Box, Bundle, Camera, Circle, Emitter, Frames, Game, Input,
    Lifetime, Maps, Overlay, Physics, Platformer, Position, Sound, Sprite, Text, Time, Velocity,
    Water, World,
)  # fmt: skip
from tickwork.assets import ART

Side = Literal["left", "centre", "right"]
WIDTH, HEIGHT = 960, 540
BOUNCE, STROKE = 280, 190  # pixels a second, upwards
CONTROLS = (
    "Arrows, A D or stick: run      Space or pad A: jump, swim      "
    "Down: drop through      R or Start: again"
)
SHEETS: dict[str, tuple[tuple[int, int], dict[str, Frames]]] = {
    "beetle": ((20, 14), {"move": Frames([0, 1], seconds=0.15)}),
    "wasp": ((20, 18), {"move": Frames([0, 1], seconds=0.06)}),
    "coin": ((12, 12), {"spin": Frames(range(4), seconds=0.13)}),
    "checkpoint": ((24, 36), {"furled": Frames([0]), "fly": Frames(range(1, 5), seconds=0.14)}),
    "goal": ((24, 64), {"fly": Frames(range(4), seconds=0.14)}),
}
SQUASHED = 2  # a foe's frame


# fmt: off
class Hero: ...
class Coin: ...
class Harmful: ...
class Foe: ...
class Checkpoint: ...
class Goal: ...
class Tally: ...
class Banner: ...
# fmt: on


@dataclass
class Home:
    """Where it comes back to when it is lost."""

    x: float
    y: float


@dataclass
class Patrol:
    left: float
    right: float


@dataclass
class Shuttle:
    """Glides from (x, y) by (dx, dy) and back."""

    x: float
    y: float
    dx: float
    dy: float
    seconds: float  # for the round trip


@dataclass
class Progress:
    total: int  # coins in the level
    bottom: float  # whatever falls below this is lost
    coins: int = 0
    tumbles: int = 0
    seconds: float = 0
    down_for: int = 0  # ticks until the hero is back on its feet
    won: bool = False


def trigger(shape: Box | Circle) -> Body:
    return Body(shape, mass=0, sensor=True, hits="hero")


# One function for each class of object in the map. (x, y) is the object's centre, and the options
# are its properties. One that returns no Position or no Sprite has the map's.
def hero(x: float, y: float) -> Bundle:
    legs = Platformer(run_speed=130, acceleration=1100, jump_height=56, time_to_apex=0.36)
    look = Sprite("hero", anchor=(0.5, 14 / 24)), Animation("stand")
    body = Position(x, y + 2), Body(Box(10, 18), layer="hero")
    return Hero(), Home(x, y + 2), legs, body, look


def beetle(x: float, y: float, *, reach: float = 36, speed: float = 28) -> Bundle:
    legs = Platformer(run_speed=speed)
    legs.move = -1
    look = Sprite("beetle", anchor=(0.5, 8 / 14)), Animation("move")
    body = Position(x, y + 1), Body(Box(14, 10))
    return Foe(), Harmful(), Patrol(x - reach, x + reach), legs, body, look


def wasp(x: float, y: float, *, dx: float = 0, dy: float = 0, seconds: float = 3) -> Bundle:
    look = Sprite("wasp", anchor=(0.5, 11 / 18), flip_x=True), Animation("move")
    body = Position(x, y + 2), Velocity(), Body(Box(14, 10), mass=0)
    buzz = Sound("buzz", loop=True, reach=200)
    return Foe(), Harmful(), Shuttle(x, y + 2, dx, dy, seconds), body, look, buzz


def thorns() -> Bundle:
    return Harmful(), trigger(Box(10, 6, offset=(0, 2)))


def coin() -> Bundle:
    return Coin(), Sprite("coin"), Animation("spin"), trigger(Circle(7))


def crate(x: float, y: float, *, mass: float = 0.7) -> Bundle:
    return Home(x, y), Body(Box(16, 16), mass=mass)


def raft() -> Bundle:
    return Body(Box(46, 10), mass=0.7, one_way=True), AxisLock(x=True, rotation=True)


def lift(x: float, y: float, *, dx: float = 0, dy: float = 0, seconds: float = 4) -> Bundle:
    return Shuttle(x, y, dx, dy, seconds), Velocity(), Body(Box(46, 6), mass=0, one_way=True)


def pool(width: float, height: float) -> Bundle:
    return Water(width, height, density=0.0048, drag=4), trigger(Box(width, height))


def checkpoint(x: float, y: float) -> Bundle:
    look = Sprite("checkpoint", anchor=(4 / 24, 1)), Animation("furled")
    return Checkpoint(), Position(x - 8, y + 18), trigger(Box(8, 200)), look  # the pole's foot


def goal(x: float, y: float) -> Bundle:
    look = Sprite("goal", anchor=(4 / 24, 1)), Animation("fly")
    return Goal(), Position(x - 8, y + 32), trigger(Box(8, 200)), look


CLASSES: dict[str, Callable[..., Bundle]] = {
    kind.__name__: kind
    for kind in (hero, beetle, wasp, thorns, coin, crate, raft, lift, pool, checkpoint, goal)
}


def sparks(x: float, y: float, colour: str, count: int = 10, speed: float = 90) -> Bundle:
    spray = Emitter(
        burst=count, speed=(speed / 3, speed), angle=(-170, -10), life=speed / 200,
        gravity=(0, 260), size=(4, 1), colour=colour,
    )  # fmt: skip
    return Position(x, y, z=6), spray, Lifetime(0)


def label(words: str, x: float, y: float, size: int, align: Side = "left") -> Bundle:
    return Overlay(), Position(x, y, z=1), Text(words, size=size, colour="#fff1d6", align=align)


def steer(world: World, keys: Input, physics: Physics, progress: Progress, audio: Audio) -> None:
    entity, _, legs, velocity = world.single(Hero, Platformer, Velocity)
    free = not (progress.won or progress.down_for)
    legs.move = keys.axis("left", "right") * free
    legs.jump, legs.drop = free and keys.held("jump"), free and keys.held("down")
    if free and keys.pressed("jump") and any(physics.touching(entity, Water)):
        velocity.y = -STROKE
    if legs.jumped:
        audio.play("jump")


def patrol(world: World) -> None:
    for _, beat, at, legs, look in world.query(Patrol, Position, Platformer, Sprite):
        if at.x < beat.left or at.x > beat.right:
            legs.move = 1 if at.x < beat.left else -1
        elif legs.on_wall:
            legs.move = -legs.on_wall
        look.flip_x = legs.move < 0


def shuttle(world: World, time: Time) -> None:
    # By velocity, because that is what carries a rider.
    for _, way, at, velocity in world.query(Shuttle, Position, Velocity):
        along = (1 - math.cos(math.tau * time.elapsed / way.seconds)) / 2
        velocity.x = (way.x + way.dx * along - at.x) / time.dt
        velocity.y = (way.y + way.dy * along - at.y) / time.dt


def collect(world: World, physics: Physics, progress: Progress, audio: Audio) -> None:
    for hit in physics.contacts(Coin, Hero):
        at = world.get(hit.a, Position)
        world.spawn(sparks(at.x, at.y, "#ffd23f"))
        world.kill(hit.a)
        progress.coins += 1
        audio.play("coin")


def splash(world: World, physics: Physics, audio: Audio) -> None:
    for hit in physics.contacts(Hero, Water):
        world.spawn(sparks(hit.point.x, hit.point.y + 8, "#e3f6ff", 18, 120))
        audio.play("splash")


def stomp(world: World, physics: Physics, audio: Audio) -> None:
    for hit in physics.contacts(Hero, Foe):
        if hit.normal.y > 0.5:
            at, look = world.get(hit.b, Position), world.get(hit.b, Sprite)
            look.frame = SQUASHED
            audio.play("stomp")
            world.spawn(at, look, Lifetime(0.4))
            world.spawn(sparks(at.x, at.y, "white"))
            world.kill(hit.b)
            world.get(hit.a, Velocity).y = -BOUNCE


def tumble(world: World, physics: Physics, progress: Progress, audio: Audio) -> None:
    entity, _, at, home, velocity = world.single(Hero, Position, Home, Velocity)
    if progress.down_for:
        progress.down_for -= 1
        if not progress.down_for:
            at.teleport(home.x, home.y)
            velocity.x = velocity.y = 0
            world.get(entity, Body).hits = None
    elif at.y > progress.bottom or any(physics.touching(entity, Harmful)):
        progress.tumbles, progress.down_for = progress.tumbles + 1, 50
        velocity.x, velocity.y = 0, -BOUNCE
        world.get(entity, Body).hits = ()  # so that it falls out of the picture
        world.spawn(sparks(at.x, at.y, "#f0802f", 16))
        audio.play("tumble")


def fetch_crates(world: World, progress: Progress) -> None:
    for entity, home, at, velocity in world.query(Home, Position, Velocity):
        if at.y > progress.bottom and not world.has(entity, Hero):
            at.teleport(home.x, home.y)
            at.angle = velocity.x = velocity.y = velocity.spin = 0


def raise_flags(world: World, physics: Physics, progress: Progress, audio: Audio) -> None:
    for hit in physics.contacts(Checkpoint, Hero):
        at, flag = world.get(hit.a, Position), world.get(hit.a, Animation)
        if flag.name == "furled":
            flag.name = "fly"
            audio.play("flag")
            world.add(hit.b, Home(at.x, at.y - 9))
            world.spawn(sparks(at.x, at.y - 30, "#27e0c0", 20))
    for hit in physics.contacts(Goal, Hero):
        at, progress.won = world.get(hit.a, Position), True
        audio.play("flag", pitch=0.75)
        audio.play_music(None, fade=1)
        for colour in ("#ffd23f", "#ff7fa8", "#27e0c0", "white"):
            world.spawn(sparks(at.x, at.y - 60, colour, 40, 220))


def pose(world: World, progress: Progress) -> None:
    _, _, legs, velocity, look, run = world.single(Hero, Platformer, Velocity, Sprite, Animation)
    if legs.move:
        look.flip_x = legs.move < 0
    if progress.down_for:
        run.name = "hurt"
    elif legs.on_ground:
        run.name = "run" if legs.move else "stand"
    else:
        run.name = "rise" if velocity.y < 0 else "fall"


def keep_score(game: Game, world: World, keys: Input, time: Time, progress: Progress) -> None:
    coins = f"{progress.coins} / {progress.total}"
    if progress.won:
        _, _, banner = world.single(Banner, Text)
        banner.text = f"Home!\n{coins} coins in {progress.seconds:.1f} s"
        banner.text += f"\nTumbles: {progress.tumbles}" if progress.tumbles else "\nNo tumbles"
    else:
        progress.seconds += time.dt
    world.single(Tally, Text)[2].text = f"{coins}      {int(progress.seconds)} s"
    if keys.pressed("r", "pad_start"):
        game.restart()


def build(seed: int = 0) -> Game:
    size, art = (WIDTH, HEIGHT), ART / "platformer"
    game = Game("Platformer", size=size, background="sky", assets=art, seed=seed, pixel_art=True)
    for name, (cell, animations) in SHEETS.items():
        game.assets.add_sheet(name, art / f"{name}.png", cell=cell, animations=animations)
    keys = game.resource(Input)
    for way, letter in {"left": "a", "right": "d", "down": "s"}.items():
        keys.bind(way, way, letter, f"pad_{way}", f"pad_stick_{way}")
    keys.bind("jump", "space", "up", "w", "pad_a")

    world, level = game.world, game.resource(Maps).spawn("hills", CLASSES)
    _, _, width, height = level.area
    physics, camera = game.resource(Physics), game.resource(Camera)
    physics.gravity = (0, 860)
    physics.enclose((0, -height, width, 2 * height), top=False, bottom=False)
    camera.zoom, camera.bounds = 2, level.area
    camera.follow(world.single(Hero)[0], offset=(30, 0), lag=0.12, slack=(12, 24))

    world.spawn(Overlay(), Position(100, 30), Sprite.box(176, 36, "#2a1b33", alpha=0.7))
    world.spawn(Overlay(), Position(32, 30, z=1), Sprite("coin", scale=2))
    world.spawn(Tally(), label("", 52, 19, 19))
    world.spawn(Overlay(), Position(480, HEIGHT - 14), Sprite.box(WIDTH, 28, "#2a1b33", alpha=0.8))
    world.spawn(label(CONTROLS, 480, HEIGHT - 22, 15, "centre"))
    banner = Text(size=40, colour="#2a1b33", align="centre")
    world.spawn(Banner(), Overlay(), Position(400, 90), banner)
    game.add_resource(Progress(total=world.count(Coin), bottom=height + 24))
    game.add_system(steer, patrol, shuttle, collect, splash, stomp, tumble, fetch_crates)
    game.add_system(raise_flags, pose, keep_score)
    game.resource(Audio).play_music("meadow")
    return game


if __name__ == "__main__":
    build().run()
