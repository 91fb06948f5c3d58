"""Promises about whole processes: the same bits, and no abort, hang or NaN."""

import os
import subprocess
import sys

import pytest

BRAWL = """
import hashlib, random
from tickwork import *

def play():
    game, chance, digest = Game(), random.Random(3), hashlib.sha256()
    world, physics = game.world, game.resource(Physics)
    physics.gravity = (0, 900)
    physics.enclose()
    shapes = [Box(14, 10), Circle(7), Polygon([(-9, -9), (0, 0), (9, -9), (9, 9), (-9, 9)])]
    ids, hits = [], 0
    for tick in range(360):
        if tick < 80:
            body = Body(chance.choice(shapes), layer=chance.choice("abc"))
            lock = AxisLock(x=True) if tick % 9 == 0 else ()
            ids.append(world.spawn(Position(chance.uniform(20, 620), 200), body, lock))
        if tick % 50 == 49:
            world.kill(ids.pop(chance.randrange(len(ids))))
        if tick == 300:
            world.spawn(Position(320, 365), Body(Box(600, 20), mass=0))
        game.step()
        events = [*physics.contacts(Body), *physics.separations(Body)]
        hits += len(events)
        digest.update(repr(events).encode())
        with world.columns(Position) as (p,):
            digest.update(p.x.tobytes() + p.y.tobytes() + p.angle.tobytes())
    assert hits > 100
    return digest.hexdigest()

print(play(), play())
"""

MISTAKES = """
from math import inf, isfinite, nan
from tickwork import *

def put(entity, cls, field, value):
    setattr(world.get(entity, cls), field, value)

def put_column(cls, value):
    with world.columns(cls, entities=[box]) as (column,):
        column.x = value

cases = [
    *((f"put(box, Body, 'mass', {v})", "mass") for v in ("-1", "nan", "inf", "1e-320", "1e300")),
    *((f"Body({name}={v})", name) for name in ("mass", "friction", "elasticity")
      for v in ("-1", "nan", "inf", "'1'")),
    *((f"put(box, Body, '{name}', -1)", name) for name in ("friction", "elasticity")),
    *((f"physics.enclose({name}=-1)", name) for name in ("friction", "elasticity")),
    ("physics.enclose((0, 0, nan, 5))", "area"),
    ("physics.iterations = 0", "iterations"),
    ("physics.substeps = 0", "substeps"),
    ("physics.gravity = (0, nan)", "gravity"),
    ("physics.gravty = (0, 1)", "gravity"),
    ("game.resource(Time).scale = nan", "scale"),
    *((f"{write}", name) for v in ("nan", "inf", "1e300") for name in ("Position", "Velocity")
      for write in (f"put(box, {name}, 'x', {v})", f"put_column({name}, {v})")),
    ("put(box, Position, 'angle', nan)", "angle"),
    ("put(box, Velocity, 'spin', inf)", "spin"),
    ("world.spawn(Position(1e300, 0), Body(Circle(1)))", "Position"),
    ("Circle(0)", "Circle.r"),
    ("Circle(-1)", "Circle.r"),
    ("Box(0, 1)", "Box.w"),
    ("Box(1, 1, offset=(nan, 0))", "offset"),
    ("Polygon([(0, 0), (1, 1)])", "corners"),
    ("Polygon([(0, 0), (1, 1), (2, 2)])", "area"),
    ("Polygon([(0, 0), (9, 9), (9, 0), (0, 5)])", "cross"),
    ("[world.spawn(Position(), Body(Circle(1), layer=str(i))) for i in range(40)]", "layers"),
    # These would harm pymunk if passed straight on, and are simply allowed.
    ("put(box, Body, 'mass', 0)", None),
    ("put(floor, Body, 'mass', 5)", None),
    ("world.kill(box); world.kill(box)", None),
    ("world.remove(box, Body); world.add(box, Body(Circle(3)))", None),
    ("world.remove(box, Velocity)", None),
    ("world.clear()", None),
    ("world.add(box, AxisLock(x=True, y=True, rotation=True))", None),
    ("world.add(box, AxisLock(x=True), Position(0, 9e11))", None),
    ("world.add(box, AxisLock(x=True)); game.step(); world.kill(box)", None),
    ("world.spawn_many(5, Position(0, 0), Body(Circle(5)))", None),
    ("world.spawn(Position(), Body(Polygon([(0, 0), (.01, 0), (0, .01)], offset=(1e7, 1e7))))",
     None),
    ("world.spawn(Position(), Body(Box(.001, .001, offset=(1e7, 1e7))), AxisLock(x=True))", None),
    ("physics.sleep = False", None),
    ("physics.enclose((0, 0, 0, 0))", None),
]
for code, word in cases:
    game = Game(max_entities=100)
    world, physics = game.world, game.resource(Physics)
    physics.gravity = (0, 900)
    floor = world.spawn(Position(0, 20), Body(Box(100, 20), mass=0))
    box = world.spawn(Position(0, 0), Body(Box(20, 20)))
    top = world.spawn(Position(0, -20), Body(Box(20, 20)))
    game.step(45)
    try:
        exec(code)
        game.step(5)
        fine = word is None and all(isfinite(p.x + p.y) for _, p in world.query(Position))
    except TickworkError as error:
        fine = word is not None and word in str(error) and isfinite(world.get(top, Position).y)
    print("ok" if fine else code, flush=True)
"""


def run(source, *flags, **env):
    command = [sys.executable, *flags, "-c", source]
    done = subprocess.run(
        command, capture_output=True, encoding="utf-8", timeout=120, env={**os.environ, **env}
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_every_run_gives_the_same_bits():
    digests = (run(BRAWL, PYTHONHASHSEED="1") + run(BRAWL, PYTHONHASHSEED="2")).split()
    assert digests == digests[:1] * 4


@pytest.mark.parametrize("flags", [(), ("-O",)])
def test_no_mistake_aborts_hangs_or_poisons(flags):
    assert set(run(MISTAKES, *flags).splitlines()) == {"ok"}
