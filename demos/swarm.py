"""Twenty thousand animated, depth-sorted sea creatures, and keys to add many more."""

import numpy as np

from tickwork import (  # isort: skip
    Animation, Audio, Bundle, Canvas, Draw, Frames, Game, Input, Offscreen, Packed, Position,
    Random, Sprite, Time, Velocity, World,
)  # fmt: skip
from tickwork.assets import ART

WIDTH, HEIGHT = 1280, 720
KINDS = ("fish", "jelly", "puffer", "starfish")
SHOALS = (  # from the surface down, each with its light, middle and dark colour
    ((255, 243, 176), (255, 214, 102), (245, 170, 66)),
    ((255, 190, 140), (255, 140, 105), (232, 96, 92)),
    ((255, 160, 200), (250, 105, 170), (205, 70, 156)),
    ((205, 165, 255), (165, 120, 250), (120, 88, 220)),
    ((140, 200, 255), (88, 156, 255), (62, 112, 226)),
    ((160, 255, 226), (72, 224, 200), (36, 168, 178)),
)
MOST = 500_000
TURNS = 12  # a creature steers on one tick in this many
CONTROLS = "Up / down: 1,000     Right / left: 20,000     Left button: lure     Right button: scare"


class Swimmer(Packed):
    shoal: float = 0
    offset: float = 0  # pixels below the middle of its shoal
    pace: float = 0  # pixels a second


def creature(kind: str) -> Bundle:
    return Swimmer(), Position(), Velocity(), Sprite(kind), Animation("swim"), Offscreen("bounce")


def course(x: np.ndarray, shoal: np.ndarray, offset: np.ndarray, seconds: float) -> np.ndarray:
    """The y at which creatures want to be: each shoal is a ribbon that waves and swells."""
    x, shoal = x.astype(np.float32), shoal.astype(np.float32)  # sines are much faster so
    wave = 50 * np.sin(x / 190 + 0.55 * shoal + 0.45 * seconds)
    swell = np.sin(x / 120 + 1.9 * shoal - 0.7 * seconds)
    depth: np.ndarray = 82 + 105 * shoal + wave + 14 * swell + offset * (1 + 0.35 * swell)
    return depth


def hatch(world: World, count: int, random: np.random.Generator, seconds: float) -> None:
    # In small broods of each kind, so that removing the newest leaves the same mix.
    broods = [
        world.spawn_many(min(250, count - done), creature(KINDS[brood % len(KINDS)]))
        for brood, done in enumerate(range(0, count, 250))
    ]
    shoal, offset = random.integers(len(SHOALS), size=count), random.normal(0, 19, count)
    shade = np.digitize(offset + random.normal(0, 5, count), (-14, 12))
    types = Swimmer, Position, Velocity, Sprite, Animation
    with world.columns(*types, entities=np.concatenate(broods)) as (swimmer, p, v, look, swim):
        swimmer.shoal, swimmer.offset, swimmer.pace = shoal, offset, random.uniform(35, 80, count)
        p.x = random.uniform(8, WIDTH - 8, count)
        p.y = course(p.x, shoal, offset, seconds).clip(8, HEIGHT - 8)
        p.z = random.random(count) < 0.06  # a few swim in front, where they are seen whole
        v.x = swimmer.pace * random.choice((-1, 1), count)
        look.tint, look.flip_x = np.array(SHOALS)[shoal, shade], v.x < 0
        swim.elapsed = random.uniform(0, 0.48, count)


def breed(world: World, keys: Input, random: Random, time: Time, audio: Audio) -> None:
    change = 1_000 * (keys.pressed("more") - keys.pressed("fewer"))
    change += 20_000 * (keys.pressed("many more") - keys.pressed("many fewer"))
    if change:
        audio.play("bubbles", pitch=1 if change > 0 else 0.6)
    if change < 0:
        with world.columns(Swimmer) as (swimmer,):
            world.kill(swimmer.entity[change:])
    elif change and (room := MOST - world.count(Swimmer)) > 0:
        hatch(world, min(change, room), random.numpy, time.elapsed)


def steer(world: World, time: Time) -> None:
    with world.columns(Swimmer, Position, Velocity, Sprite) as (swimmer, p, v, look):
        turn = time.tick % TURNS
        some = slice(len(p) * turn // TURNS, len(p) * (turn + 1) // TURNS)
        vx, vy = v.x[some], v.y[some]
        ahead = p.x[some] + vx / 2
        goal = course(ahead, swimmer.shoal[some], swimmer.offset[some], time.elapsed + 0.5)
        vx += 0.2 * (np.copysign(swimmer.pace[some], vx) - vx)
        vy += 0.6 * ((2 * (goal - p.y[some])).clip(-160, 160) - vy)
        look.flip_x[some] = vx < 0


def stir(world: World, keys: Input) -> None:
    if pull := keys.axis("mouse_right", "mouse_left"):
        x, y = keys.pointer
        with world.columns(Position, Velocity) as (p, v):
            near = np.flatnonzero((p.x - x) ** 2 + (p.y - y) ** 2 < 240**2)
            dx, dy = x - p.x[near], y - p.y[near]
            distance = np.sqrt(dx * dx + dy * dy) + 1
            force = 50 * pull * (1 - distance / 241) / distance
            v.x[near] += force * (dx + 0.3 * dy) - 0.02 * v.x[near]
            v.y[near] += force * (dy - 0.3 * dx) - 0.02 * v.y[near]


def report(world: World, canvas: Canvas, time: Time) -> None:
    canvas.rect((0, HEIGHT - 34, WIDTH, 34), "#080b22")
    rate = f"     {time.fps:.0f} frames a second" if time.fps else ""
    canvas.text(f"{world.count(Swimmer):,} sprites{rate}", (16, HEIGHT - 26), "white", size=18)
    canvas.text(CONTROLS, (WIDTH - 16, HEIGHT - 24), "#8fb4dc", size=15, align="right")


def build(count: int = 20_000, seed: int = 0) -> Game:
    game = Game(
        "Swarm",
        size=(WIDTH, HEIGHT),
        background="backdrop",
        assets=ART / "swarm",
        icon="puffer",
        seed=seed,
        max_entities=max(count, MOST),
    )
    swim = {"swim": Frames(range(4), seconds=0.12)}
    for kind in KINDS:
        game.assets.add_sheet(kind, ART / f"swarm/{kind}.png", cell=(16, 16), animations=swim)
    keys = game.resource(Input)
    keys.bind("more", "up", "pad_up")
    keys.bind("fewer", "down", "pad_down")
    keys.bind("many more", "right", "pad_right")
    keys.bind("many fewer", "left", "pad_left")
    if count:
        hatch(game.world, count, game.resource(Random).numpy, 0)
    game.add_system(breed, steer, stir)
    game.resource(Audio).play_music("deep", fade=2)
    game.add_system(report, after=Draw)
    return game


if __name__ == "__main__":
    build().run()
