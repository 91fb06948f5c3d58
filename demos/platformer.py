"""Run, jump, swim and stomp a fox across the hills, and fight up the keep to the chequered flag.

The levels are the Tiled maps of assets/platformer/realm.world. hero.json has the fox's animations,
and sword.json and spear.json say where and when each weapon hits.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from tickwork import (  # isort: skip
    Animation, AnimationEnded, AnimationEvent, Attached, Audio, AxisLock, Body, Box, Bundle, Camera,
    Circle, Emitter, Frames, Game, Global, Hitbox, Input, Lifetime, Maps, Overlay, Physics,
    Platformer, Position, Sound, Sprite, Text, Time, Velocity, Water, World,
)  # fmt: skip
from tickwork.assets import ART

Side = Literal["left", "centre", "right"]
WIDTH, HEIGHT = 960, 540
BOUNCE, STROKE = 280, 190  # pixels a second, upwards
CONTROLS = (
    "Arrows, WASD or stick: run, climb, drop      Space or pad A: jump, swim      "
    "X or pad X: sword      R or Start: again"
)
ROOMS = {"hills": "main", "keep": "keep"}  # for each level
SHEETS: dict[str, tuple[tuple[int, int], dict[str, Frames]]] = {
    "beetle": ((20, 14), {"move": Frames([0, 1], seconds=0.15)}),
    "wasp": ((20, 18), {"move": Frames([0, 1], seconds=0.06)}),
    "guard": ((28, 32), {"stand": Frames([0]), "move": Frames([1, 0, 2, 0], seconds=0.12)}),
    "hearts": ((36, 11), {}),
    "coin": ((12, 12), {"spin": Frames(range(4), seconds=0.13)}),
    "checkpoint": ((24, 36), {"furled": Frames([0]), "fly": Frames(range(1, 5), seconds=0.14)}),
    "goal": ((24, 64), {"fly": Frames(range(4), seconds=0.14)}),
}
POLE = Box(8, 100, offset=(0, -50))  # too tall to jump over
SQUASHED = 2  # a foe's frame
WINDING_UP, LUNGING, REELING = 3, 4, 5  # a guard's


# fmt: off
class Hero: ...
class Coin: ...
class Harmful: ...
class Foe: ...
class Checkpoint: ...
class Goal: ...
class Weapon: ...
class Tally: ...
class Hearts: ...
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
class Guard:
    post: float  # the x that it stays near
    health: int = 3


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
    total: int  # coins in all the levels
    bottom: float  # whatever falls below this is lost
    coins: int = 0
    tumbles: int = 0
    seconds: float = 0
    down_for: int = 0  # ticks until the hero is back on its feet
    won: bool = False
    hearts: int = 3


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


def guard(x: float, y: float) -> Bundle:
    look = Sprite("guard", anchor=(0.5, 22 / 32), flip_x=True), Animation("stand")
    body = Position(x, y + 6), Body(Box(12, 18), mass=3)
    return Guard(x), Platformer(run_speed=55), body, look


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
    return Checkpoint(), Position(x - 8, y + 18), trigger(POLE), look  # the pole's foot


def goal(x: float, y: float) -> Bundle:
    look = Sprite("goal", anchor=(4 / 24, 1)), Animation("fly")
    return Goal(), Position(x - 8, y + 32), trigger(POLE), look


CLASSES: dict[str, Callable[..., Bundle]] = {
    kind.__name__: kind
    for kind in (hero, beetle, wasp, guard, thorns, coin, crate, raft, lift, pool, checkpoint, goal)
}


def sparks(x: float, y: float, colour: str, count: int = 10, speed: float = 90) -> Bundle:
    spray = Emitter(
        burst=count, speed=(speed / 3, speed), angle=(-170, -10), life=speed / 200,
        gravity=(0, 260), size=(4, 1), colour=colour,
    )  # fmt: skip
    return Position(x, y, z=6), spray, Lifetime(0)


def weapon(name: str, holder: int) -> Bundle:
    """One attack. Its sheet has the slice "blade", and the event "hit" on the frame that hurts."""
    look = Sprite(name), Animation("attack", loop=False)
    return Weapon(), Position(z=3), Attached(holder), Hitbox(slice="blade"), look


def hud(x: float, y: float, z: float = 1) -> Bundle:
    return Overlay(), Global(), Position(x, y, z=z)


def label(words: str, x: float, y: float, size: int, align: Side = "left") -> Bundle:
    return hud(x, y), Text(words, size=size, colour="#fff1d6", align=align)


def steer(world: World, keys: Input, physics: Physics, progress: Progress, audio: Audio) -> None:
    entity, _, legs, velocity = world.single(Hero, Platformer, Velocity)
    free = not (progress.won or progress.down_for)
    legs.move, legs.climb = keys.axis("left", "right") * free, keys.axis("up", "down") * free
    legs.jump, legs.drop = free and keys.held("jump"), free and keys.held("down")
    if free and keys.pressed("jump") and any(physics.touching(entity, Water)):
        velocity.y = -STROKE
    if legs.jumped:
        audio.play("jump")
    if free and keys.pressed("sword") and not (legs.stunned or world.children(entity)):
        world.spawn(weapon("sword", entity))
        audio.play("swish")


def fight(world: World, progress: Progress) -> None:
    _, _, fox = world.single(Hero, Position)
    for entity, duty, at, legs, look, run in world.query(
        Guard, Position, Platformer, Sprite, Animation
    ):
        spears, gap = world.children(entity), fox.x - at.x
        seen = abs(fox.x - duty.post) < 90 and abs(fox.y - at.y) < 40 and not progress.down_for
        legs.move, run.playing = 0, not (spears or legs.stunned)
        if legs.stunned:
            look.frame = REELING
        elif spears:
            look.frame = LUNGING if world.get(spears[0], Animation).index > 1 else WINDING_UP
        elif seen and abs(gap) < 38:
            look.flip_x = gap < 0
            world.spawn(weapon("spear", entity))
        elif abs(way := gap if seen else duty.post - at.x) > 4:
            legs.move, look.flip_x = math.copysign(1, way), way < 0
        run.name = "move" if legs.move else "stand"


def strike(game: Game, world: World, physics: Physics, progress: Progress) -> None:
    for event in world.events(AnimationEvent):
        if not world.alive(event.entity):
            continue  # a blow has knocked it aside
        holder = world.get(event.entity, Attached).parent
        for kind in (Guard, Foe) if world.has(holder, Hero) else (Hero,):
            for _, victim in physics.overlaps(event.entity, kind).pairs():
                if kind is Foe:
                    squash(game, victim)
                elif not (kind is Hero and progress.down_for):
                    wound(game, victim, -1 if world.get(holder, Sprite).flip_x else 1)
    world.kill([e.entity for e in world.events(AnimationEnded) if world.has(e.entity, Weapon)])


def wound(game: Game, victim: int, way: int) -> None:
    world, at = game.world, game.world.get(victim, Position)
    if duty := world.try_get(victim, Guard):
        duty.health -= 1
    else:
        game.resource(Progress).hearts -= 1
    if not (duty and world.children(victim)):  # a guard sees its thrust through, so step back
        world.kill(world.children(victim))
        world.get(victim, Velocity).xy = 130 * way, -130
        world.get(victim, Platformer).stunned = 0.35
    world.spawn(sparks(at.x, at.y, "white", 14, 140))
    game.resource(Time).freeze(0.07)
    game.resource(Camera).shake(3, seconds=0.2)
    game.resource(Audio).play("clang")


def defeat(world: World, physics: Physics, audio: Audio) -> None:
    for entity, duty, at, look in world.query(Guard, Position, Sprite):
        if duty.health <= 0 or physics.tiles_touching(entity):
            look.frame, away = REELING, 90 if look.flip_x else -90
            flight = Velocity(away, -220, spin=6 * away), Body(Circle(6), hits=()), Lifetime(1.5)
            world.spawn(Position(at.x, at.y, z=5), look, flight)
            world.kill(entity)
            audio.play("stomp")


def travel(game: Game, world: World, maps: Maps) -> None:
    entity, _, at = world.single(Hero, Position)
    for level in maps.spawned():
        if beyond := level.neighbour_at(at.xy):
            game.move(entity, room := ROOMS[beyond.name])
            game.enter(room)
            world.add(entity, Home(at.x + (16 if beyond.side == "right" else -16), at.y))


def patrol(world: World) -> None:
    for _, beat, at, legs, look in world.query(Patrol, Position, Platformer, Sprite):
        if at.x < beat.left or at.x > beat.right:
            legs.move = 1 if at.x < beat.left else -1
        elif legs.on_wall:
            legs.move = -legs.on_wall
        look.flip_x = legs.move < 0


def shuttle(world: World, time: Time) -> None:
    # By velocity, because that is what carries a rider.
    if not time.dt:
        return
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


def squash(game: Game, foe: int) -> None:
    at, look = game.world.get(foe, Position), game.world.get(foe, Sprite)
    look.frame = SQUASHED
    game.resource(Audio).play("stomp")
    game.world.spawn(at, look, Lifetime(0.4))
    game.world.spawn(sparks(at.x, at.y, "white"))
    game.world.kill(foe)


def stomp(game: Game, world: World, physics: Physics) -> None:
    for hit in physics.contacts(Hero, Foe):
        if hit.normal.y > 0.5:
            squash(game, hit.b)
            world.get(hit.a, Velocity).y = -BOUNCE


def tumble(world: World, physics: Physics, progress: Progress, audio: Audio) -> None:
    entity, _, at, home, velocity = world.single(Hero, Position, Home, Velocity)
    if progress.down_for:
        progress.down_for -= 1
        if not progress.down_for:
            at.teleport(home.x, home.y)
            velocity.x = velocity.y = 0
            world.get(entity, Body).hits, progress.hearts = None, 3
    elif (
        at.y > progress.bottom
        or progress.hearts <= 0
        or any(physics.touching(entity, Harmful))
        or physics.tiles_touching(entity)  # the only sensor tiles are spikes
    ):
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
            flag.name, progress.hearts = "fly", 3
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
    if legs.move and not legs.stunned:
        look.flip_x = legs.move < 0
    run.playing = not legs.on_ladder or bool(legs.climb or legs.move) or run.name != "climb"
    if progress.down_for or legs.stunned:
        run.name = "hurt"
    elif legs.on_ladder:
        run.name = "climb"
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
    for _, _, look in world.query(Hearts, Sprite):
        look.frame = max(progress.hearts, 0)
    if keys.pressed("r", "pad_start"):
        game.restart()


def build(seed: int = 0) -> Game:
    size, art = (WIDTH, HEIGHT), ART / "platformer"
    game = Game(
        "Platformer", size=size, background="sky", assets=art, icon="coin", seed=seed,
        pixel_art=True,
    )  # fmt: skip
    for name, (cell, animations) in SHEETS.items():
        game.assets.add_sheet(name, art / f"{name}.png", cell=cell, animations=animations)
    keys = game.resource(Input)
    for way, letter in {"left": "a", "right": "d", "up": "w", "down": "s"}.items():
        keys.bind(way, way, letter, f"pad_{way}", f"pad_stick_{way}")
    keys.bind("jump", "space", "z", "pad_a")
    keys.bind("sword", "x", "j", "pad_x")

    world, maps = game.world, game.resource(Maps)
    for name, room in ROOMS.items():
        level = maps.spawn("realm", CLASSES, level=name, room=room, at=None)
        left, top, width, height = level.area
        physics, camera = game.resource(Physics, room=room), game.resource(Camera, room=room)
        physics.gravity = (0, 860)
        walls = {"left", "right"} - {neighbour.side for neighbour in level.neighbours}
        sides = {side: side in walls for side in ("left", "right", "top", "bottom")}
        physics.enclose((left, top - height, width, 2 * height), **sides)
        camera.zoom, camera.bounds = 2, level.area
        camera.follow(world.single(Hero)[0], offset=(30, 0), lag=0.12, slack=(12, 24))

    world.spawn(hud(145, 30, z=0), Sprite.box(266, 36, "#2a1b33", alpha=0.7))
    world.spawn(Hearts(), hud(56, 30), Sprite("hearts", scale=2))
    world.spawn(hud(122, 30), Sprite("coin", scale=2))
    world.spawn(Tally(), label("", 142, 19, 19))
    world.spawn(hud(480, HEIGHT - 14, z=0), Sprite.box(WIDTH, 28, "#2a1b33", alpha=0.8))
    world.spawn(label(CONTROLS, 480, HEIGHT - 22, 15, "centre"))
    world.spawn(Banner(), hud(400, 90), Text(size=40, colour="#2a1b33", align="centre"))
    total = sum(game.room(room).count(Coin) for room in ROOMS.values())
    game.add_resource(Progress(total, bottom=top + height + 24))
    game.add_system(steer, patrol, shuttle, collect, splash, stomp, strike)
    game.add_system(fight, defeat, needs=Guard)
    game.add_system(tumble, fetch_crates, raise_flags, travel, pose, keep_score)
    game.resource(Audio).play_music("meadow")
    return game


if __name__ == "__main__":
    build().run()
