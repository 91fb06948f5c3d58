"""Drag toys among a rope bridge, springs, a cradle, water, a vacuum and bombs."""

import math
from itertools import pairwise

from pygame import Vector2

from tickwork import (  # isort: skip
    Animation, Attached, Attractor, Audio, AxisLock, Body, Box, Bundle, Canvas, Circle, Draw,
    Emitter, Explosion, Frames, Game, Hinge, Input, JointBroke, Lifetime, Physics, Position, Random,
    Sound, Spring, Sprite, Terrain, Text, Time, Timer, Velocity, Water, World, chain,
)  # fmt: skip
from tickwork.assets import ART

WIDTH, GROUND, SEA, FLOOR = 1120, 360, 490, 600  # GROUND is the top of the terrain's image
PIPE = (470, 50)
FUSE, CRATER, SUCTION, MOST_BOMBS = 1.8, 52, 2600, 12
KINDS: dict[str, tuple[Box | Circle, float, float]] = {
    # shape, mass, bounce
    "crate": (Box(36, 36), 0.55, 0.1),
    "cork": (Box(60, 26), 0.9, 0.2),
    "iron": (Box(32, 32), 6, 0),
    "duck": (Box(36, 22), 0.4, 0.3),
    "ball": (Circle(11), 0.3, 0.65),
    "bomb": (Circle(13), 1.2, 0.25),
}
COLOURS = ("#ff6b81", "#ffd152", "#6fe08a", "#62c4ff", "#c49bff")
CONTROLS = (
    (75, "Drag", "move or throw"),
    (330, "Right click", "light a bomb"),
    (575, "Hold Space", "run the vacuum"),
    (780, "F2", "show the physics"),
    (990, "R", "start again"),
)


# fmt: off
class Toy: ...  # the mouse can pick it up
class Small: ...  # it fits in the vacuum
class Bomb: ...
class Bob: ...
class Plank: ...
class Vacuum: ...
class Gust: ...
class Grip: ...  # the spring from a toy to the pointer
# fmt: on


def toy(kind: str, x: float, y: float, tint: str = "white") -> Bundle:
    shape, mass, bounce = KINDS[kind]
    body = Body(shape, mass=mass, elasticity=bounce, friction=0.7, spin_damping=1.5)
    return Toy(), Position(x, y, z=2), Sprite(kind, tint=tint), body


def bomb(x: float, y: float) -> Bundle:
    return toy("bomb", x, y), Bomb(), Small(), Timer(FUSE, repeat=False), Sound("fuse", loop=True)


def sparks() -> Bundle:
    glow = ("white", "gold", "orangered")
    return Position(z=6), Emitter(rate=90, life=(0.1, 0.35), size=(5, 1), colour=glow)


def fireball(x: float, y: float) -> Bundle:
    heat = ("#fffbd0", "#ffb02e", "#d9482bd0", "#4a405000")
    fire = Emitter(
        burst=70, speed=(20, 260), life=(0.3, 0.8), drag=5, size=(24, 40, 18), colour=heat
    )
    return Position(x, y, z=7), fire, Lifetime(0)


def spray(x: float, y: float, count: int, speed: float, colour: str) -> Bundle:
    drops = Emitter(
        burst=count, angle=(-130, -50), speed=(speed / 4, speed), radius=12, gravity=(0, 900),
        life=(0.3, 0.7), size=(7, 2), colour=colour,
    )  # fmt: skip
    return Position(x, y, z=6), drops, Lifetime(0)


def drag(world: World, keys: Input, physics: Physics) -> None:
    pointer = Vector2(keys.pointer[0], min(keys.pointer[1], FLOOR))
    for grip, _, spring in world.query(Grip, Spring):
        spring.b = (pointer.x, pointer.y)
        # A spring's own damping acts only along it, which would let the toy droop and orbit.
        velocity, mass = world.get(spring.a, Velocity), world.get(spring.a, Body).mass
        physics.apply_force(spring.a, -24 * mass * Vector2(velocity.x, velocity.y))
        if not keys.held("mouse_left"):
            world.kill(grip)
    if keys.pressed("mouse_left"):
        near = (pointer.x - 8, pointer.y - 8, 16, 16)
        for held in (physics.at(pointer, Toy) or physics.within(near, Toy))[:1]:
            at, mass = world.get(held, Position), world.get(held, Body).mass
            x, y = (pointer - (at.x, at.y)).rotate(-at.angle) / 2
            spring = Spring(
                held, (pointer.x, pointer.y), anchor_a=(x, y), length=0,
                stiffness=300 * mass, damping=0,
            )  # fmt: skip
            world.spawn(Grip(), spring)


def light(world: World, keys: Input) -> None:
    if keys.pressed("mouse_right") and world.count(Bomb) < MOST_BOMBS:
        x, y = keys.pointer
        x, y = min(max(x, 14), WIDTH - 14), min(y, FLOOR - 14)
        _, ground = world.single(Terrain)
        while y > GROUND and ground.solid(x, y - GROUND):  # set it on top, not inside
            y -= 14
        world.spawn(sparks(), Attached(world.spawn(bomb(x, y)), 3, -20))


def explode(world: World, audio: Audio) -> None:
    for entity, _, at, fuse, look in world.query(Bomb, Position, Timer, Sprite):
        look.fill = "#ff5a4d" if int(5 * fuse.elapsed**2) % 3 == 2 else None
        if fuse.ready:
            _, ground = world.single(Terrain)
            if ground.solid(at.x, at.y + 24 - GROUND):
                world.spawn(spray(at.x, at.y + 16, 70, 520, "#8a5a3c"))
            ground.carve(at.x, at.y - GROUND, Circle(CRATER))
            world.spawn(Position(at.x, at.y), Explosion(700, radius=170))
            world.spawn(fireball(at.x, at.y))
            audio.play("boom", at=(at.x, at.y))
            for plank, _, place in world.query(Plank, Position):
                if math.dist((place.x, place.y), (at.x, at.y)) < CRATER * 0.8:
                    world.spawn(spray(place.x, place.y, 14, 400, "#e2a766"))
                    world.kill(plank)  # its hinges go with it
            world.kill(entity)


def suck(world: World, keys: Input, physics: Physics, random: Random) -> None:
    running = keys.held("space")
    _, _, pull, fan, hum = world.single(Vacuum, Attractor, Animation, Sound)
    hum.volume += 0.1 * (running - hum.volume)
    hum.pitch = 0.5 + hum.volume / 2
    pull.strength, fan.speed = (SUCTION, 1) if running else (0, 0.15)
    world.single(Gust, Sprite)[2].visible = running
    if running:
        for hit in physics.touching(Small, Vacuum):
            world.get(hit.a, Position).teleport(PIPE[0] + random.uniform(-6, 6), PIPE[1] - 20)
            world.add(hit.a, Velocity(random.uniform(-70, 70), 200))


def splash(world: World, time: Time, audio: Audio) -> None:
    for _, _, at, velocity in world.query(Toy, Position, Velocity):
        # True for one tick: the one in which it falls past this line.
        if velocity.y > 150 and SEA - 12 <= at.y < SEA - 12 + velocity.y * time.dt:
            world.spawn(spray(at.x, SEA, 22, min(velocity.y * 0.7, 420), "#e6fbff"))
            audio.play("splash", volume=min(velocity.y / 600, 1), at=(at.x, SEA))


def splinter(world: World, audio: Audio) -> None:
    for broke in world.events(JointBroke):
        if at := world.try_get(broke.a, Position):
            world.spawn(spray(at.x, at.y, 14, 240, "#f0d9a0"))
            audio.play("snap", at=(at.x, at.y))


def reset(game: Game, keys: Input) -> None:
    if keys.pressed("r"):
        game.restart()


def draw_springs(world: World, canvas: Canvas) -> None:
    for entity, spring in world.query(Spring):
        at = world.get(spring.a, Position)
        start = Vector2(at.x, at.y) + Vector2(spring.anchor_a or (0, 0)).rotate(at.angle)
        end = Vector2(spring.b)
        if world.has(entity, Grip):
            canvas.line(start, end, "white", width=2)
            canvas.circle(start, 4, "white")
            canvas.circle(end, 9, "white", width=2)
        elif start != end:
            side = (end - start).normalize().rotate(90) * 7
            coil = [start.lerp(end, (i + 2) / 15) + side * (-1) ** i for i in range(12)]
            points = [start, start.lerp(end, 0.08), *coil, start.lerp(end, 0.92), end]
            for a, b in pairwise(points):
                canvas.line(a, b, "#4a5278", width=2)
            canvas.circle(end, 4, "#e9b44c")


def hang_cradle(world: World) -> None:
    for index in range(5):
        # The gap makes a blow a row of collisions between pairs, which is what passes it along.
        pivot, angle = Vector2(130 + 33 * index, 132), -38 if index == 4 else 0
        x, y = pivot + Vector2(0, 160).rotate(angle)
        steel = Body(Circle(16), mass=4, elasticity=1, friction=0)
        look = Sprite("bob", anchor=(0.5, 160 / 176))
        bob = world.spawn(Toy(), Bob(), Position(x, y, z=1, angle=angle), look, steel)
        world.spawn(Hinge(bob, (pivot.x, pivot.y)))


def hang_bridge(world: World) -> None:
    wood = Body(Box(26, 11), mass=0.5, friction=0.9, damping=0.6)
    plank = Toy(), Plank(), Position(z=1), Sprite("plank"), wood
    chain(world, (330, 378), (610, 378), links=10, link=plank, sag=22, break_force=225_000)


def hang_springs(world: World) -> None:
    tray = Body(Box(110, 12), mass=2, friction=1, damping=0.3)
    shelf = world.spawn(Toy(), Position(925, 250, z=1), Sprite("tray"), tray)
    for x in (-48, 48):
        world.spawn(
            Spring(shelf, (925 + x, 122), anchor_a=(x, 0), length=110, stiffness=45, damping=0.5)
        )
    weight = world.spawn(toy("iron", 1050, 230))
    world.spawn(
        Spring(weight, (1050, 124), anchor_a=(0, -16), length=90, stiffness=70, damping=0.3)
    )


def build(seed: int = 0) -> Game:
    art = ART / "playground"
    game = Game(
        "Playground", size=(WIDTH, 640), background="backdrop", assets=art, icon="duck", seed=seed
    )
    for name, cell, frames, seconds in (
        ("sea", (160, 114), 12, 0.12), ("vacuum", (60, 60), 4, 0.02), ("gust", (240, 240), 8, 0.04),
    ):  # fmt: skip
        loop = {"loop": Frames(range(frames), seconds=seconds)}
        game.assets.add_sheet(name, art / f"{name}.png", cell=cell, animations=loop)
    world, physics, random = game.world, game.resource(Physics), game.resource(Random)
    physics.gravity, physics.quality = (0, 900), "accurate"
    physics.enclose((0, -600, WIDTH, FLOOR + 600))

    world.spawn(Position(0, GROUND, z=5), Terrain("ground"))
    # The sea runs behind the islands too, so a deep crater floods.
    world.spawn(Position(WIDTH / 2, (SEA + FLOOR) / 2), Water(WIDTH, FLOOR - SEA, density=0.002))
    for x in range(0, WIDTH, 160):
        world.spawn(Position(x, FLOOR, z=4), Sprite("sea", anchor=(0, 1)), Animation("loop"))
    hang_cradle(world)
    hang_bridge(world)
    hang_springs(world)

    hovering = Body(Circle(28), mass=40, gravity_scale=0, damping=5), AxisLock(rotation=True)
    fan = Sprite("vacuum"), Animation("loop"), Attractor(0, radius=230, falloff=0.5)
    hum = Sound("hum", loop=True, volume=0)
    vacuum = world.spawn(Toy(), Vacuum(), Position(700, 230, z=3), fan, hovering, hum)
    world.spawn(Gust(), Attached(vacuum), Sprite("gust", visible=False), Animation("loop"))
    world.spawn(Position(*PIPE, z=3), Sprite("pipe", anchor=(0.5, 0.78)))

    for x, y in ((722, 364), (760, 364), (741, 328), (470, 340), (925, 226), (930, 440)):
        world.spawn(toy("crate", x, y))
    for kind, x, y in (("cork", 1000, 470), ("duck", 1075, 480), ("duck", 420, 480),
                       ("cork", 520, 480), ("iron", 60, 366)):  # fmt: skip
        world.spawn(toy(kind, x, y))
    for index, colour in enumerate(COLOURS * 2):
        across = random.uniform(400, 540) if index % 2 else 645 + 5 * index
        world.spawn(toy("ball", across, 350 - 26 * index, colour), Small())

    for x, key, action in CONTROLS:
        world.spawn(Position(x - 5, 613), Text(key, size=15, colour="#ffd152", align="right"))
        world.spawn(Position(x + 5, 613), Text(action, size=15, colour="#dfe6f5"))
    game.add_system(drag, light, explode, suck, splash, splinter, reset)
    game.add_system(draw_springs, after=Draw)
    return game


if __name__ == "__main__":
    build().run()
