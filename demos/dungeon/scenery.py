"""From a plan to what is seen: tiles, torches, pools and litter."""

import numpy as np

from tickwork import (  # isort: skip
    Animation, Bundle, Children, Circle, Effect, Emitter, Hitbox, Light, Lighting, Position,
    ScreenEffect, Shadow, Sprite, Tilemap, World,
)  # fmt: skip

from .combat import Health
from .effects import Bloom, embers, halo
from .layout import Mask, Numbers, Plan, beside, centres, edges
from .run import DECALS, PAVING, SHADE, SPARKS, TILE, WALLS, Hall

SPAN = 8  # tiles before the paving repeats
FACES, TOPS = 1 + SPAN * SPAN, 1 + SPAN * SPAN + SPAN  # the first tile of each


class Urn: ...


def torch(x: float, y: float, phase: float) -> Bundle:
    glow = Position(0, -2, z=SPARKS), halo("#ff8030", 0.8, 0.4), embers(3, 2)
    look = Sprite("torch"), Animation("loop", elapsed=phase)
    return (
        Position(x, y - 2),
        look,
        Light("#ffb060", 110, intensity=1.5, offset=(0, 13)),
        Children(glow),
    )


def pool(x: float, y: float, hall: Hall) -> Bundle:
    mist = Emitter(rate=5, radius=22, speed=(4, 12), angle=-90, life=(1, 2.5), size=1)
    mist.colour, mist.additive = (hall.glow, hall.glow, hall.glow + "00"), True
    look = Sprite("pool", tint=hall.glow, flip_x=x % 2 > 0, flip_y=y % 2 > 0), Animation("loop")
    return Position(x, y, z=DECALS), look, Light(hall.glow, 100, intensity=1.1), mist


def growth(x: float, y: float, hall: Hall) -> Bundle:
    look = Sprite("glowing", frame=hall.growth, tint=hall.glow, anchor=(0.5, 0.7))
    glow = Position(0, -6, z=SPARKS), halo(hall.glow, 0.8, 0.22)
    return Position(x, y), look, Light(hall.glow, 80, intensity=1.4), Children(glow)


def urn(x: float, y: float) -> Bundle:
    look = Sprite("urn", anchor=(0.5, 0.7)), Shadow(), Effect("flash", amount=0)
    return Urn(), Health(0.01), Position(x, y), look, Hitbox(Circle(7))


def furnish(
    world: World, lighting: Lighting, plan: Plan, hall: Hall, random: np.random.Generator
) -> None:
    lighting.ambient, lighting.ambient_colour = 0.52, hall.dusk
    world.spawn(Bloom(), ScreenEffect("bloom"))
    world.spawn(ScreenEffect("vignette", amount=0.6))

    row, column = np.indices(plan.open.shape)
    face = ~plan.open & beside(plan.open, 0, 1)
    paving = plan.open * (1 + row % SPAN * SPAN + column % SPAN)
    walls = ~plan.open * np.where(face, FACES + column % SPAN, TOPS + edges(plan.open | face))
    shade = plan.open * (edges(~plan.open) > 0) * (1 + edges(~plan.open))
    for z, grid, sheet in (PAVING, paving, hall.sheet), (SHADE, shade, "shade"):
        world.spawn(Position(z=z), Tilemap(grid, tile_size=TILE, sheet=sheet, solid_from=None))
    solid = Tilemap(walls, tile_size=TILE, sheet=hall.sheet, layer="wall", blocks_light=True)
    world.spawn(Position(z=WALLS), solid)

    def some(cells: Mask, share: float) -> Numbers:
        spots = centres(cells & (random.random(cells.shape) < share))
        return spots + random.integers(-4, 5, spots.shape)

    long_wall = face & beside(face, -1, 0) & beside(face, 1, 0)
    for x, y in centres(long_wall & (column % 6 == 0)):
        world.spawn(torch(x, y, random.random()))
    for x, y in centres(long_wall & (column % 6 == 3)):
        world.spawn(Position(x, y, z=WALLS), Sprite("banner"))

    clear = plan.open.copy()  # of the middles of rooms, where beacons go
    for x, y in plan.rooms:
        clear &= np.hypot((column + 0.5) * TILE - x, (row + 0.5) * TILE - y) > 110
    by_wall = clear & (edges(~plan.open) > 0)
    for x, y in some(clear & ~by_wall & (row % 2 == 0) & (column % 4 == 0), 0.13):
        if plan.is_open(np.array([x - 38, x + 38]), np.array([y, y])).all():
            world.spawn(pool(x, y, hall))
    for x, y in some(by_wall & ((row + column) % 3 == 0), 0.16):
        world.spawn(growth(x, y, hall))
    for x, y in some(by_wall & ((row + column) % 3 == 1), 0.2):
        world.spawn(urn(x, y))
    for x, y in some(plan.open, 0.07):
        world.spawn(Position(x, y, z=DECALS), Sprite("litter", frame=int(random.integers(6))))
