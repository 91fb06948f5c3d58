"""What is shown over the fight: hearts, bars, the minimap, the compass and announcements."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from pygame import Vector2

from tickwork import (  # isort: skip
    Attached, Bundle, Children, Fade, Game, Group, Input, Lifetime, Navigation, Overlay,
    PhysicsSolve, Position, Sprite, Text, Tilemap, Time, World,
)  # fmt: skip

from .art import FAINT, FONT, GOLD, LARGE, SMALL
from .combat import Foe, Health
from .foes import Warden
from .heroes import SEATS, Fallen, Hero, Seat
from .layout import Plan
from .quest import BEACONS, RING, Announced, Beacon, Lit, Portal
from .run import HEIGHT, SPARKS, TILE, WIDTH, Run

CELL = 1  # pixels of the minimap for each tile
UNSEEN, SEEN, FOE = 1, 2, 3  # its tiles

Side = Literal["left", "centre", "right"]


@dataclass
class Readout:
    """A text that follows the game."""

    what: str
    hero: int | None = None


@dataclass
class Gauge:
    """A bar that follows the game."""

    what: str
    hero: int | None = None


@dataclass
class Marker:
    """An entity's dot on the minimap."""

    entity: int


class Marked: ...


class Banner: ...


class Minimap: ...


@dataclass
class Compass:
    hero: int


def words(text: str = "", colour: str = "white", align: Side = "left", size: int = SMALL) -> Text:
    return Text(text, font=FONT, size=size, colour=colour, align=align, outline=1, markup=True)


def bar(gauge: Gauge, x: float, y: float, width: int, height: int, colour: str) -> Bundle:
    fill = Position(1, 1), Sprite.box(width, height, colour, anchor=(0, 0)), gauge
    well = Sprite.box(width + 2, height + 2, "#120c1e", anchor=(0, 0))
    return Position(x, y), Group(), well, Children(fill)


def minimap(plan: Plan, players: int) -> Bundle:
    rows, columns = plan.open.shape
    left = WIDTH - CELL * columns - 2 if players == 1 else (WIDTH - CELL * columns) // 2
    chart = Tilemap(plan.open * UNSEEN, tile_size=CELL, sheet="chart", solid_from=None)
    back = Sprite.box(CELL * columns, CELL * rows, "#0a0614", alpha=0.75, anchor=(0, 0))
    place = Position(left, HEIGHT - CELL * rows - 2, z=1)
    return place, Overlay(), Group(), back, Children((Position(), Minimap(), chart))


def set_up(world: World, run: Run, plan: Plan) -> None:
    """Each new floor starts without a display."""
    if world.count(Minimap):
        return
    middle = WIDTH // 2
    parts: list[Bundle] = [
        bar(Gauge("level"), -1, -1, WIDTH, 3, "#48f0c0"),
        (Position(middle, 8), words(colour=GOLD, align="centre"), Readout("task")),
        (Position(6, HEIGHT - 14), words(colour=FAINT), Readout("tally")),
        bar(Gauge("warden"), middle - 101, 22, 200, 4, "#ff50c8"),
    ]
    for entity, player in world.query(Hero):
        x = WIDTH - 6 if player.seat else 6
        hearts = words(align="right" if player.seat else "left")
        parts += [
            (Position(x, 8), hearts, Readout("hearts", entity)),
            bar(Gauge("energy", entity), x - 50 * player.seat, 21, 48, 3, player.colour),
        ]
        arrow = Sprite("arrow", tint=player.colour, anchor=(-2.6, 0.5))
        world.spawn(Compass(entity), Position(z=SPARKS), arrow)
    if run.players == 2:
        parts.insert(0, (Position(middle, HEIGHT / 2), Sprite.box(2, HEIGHT, "#05040a")))
    world.spawn(Position(), Overlay(), Group(), Children(*parts))
    world.spawn(minimap(plan, run.players))


def task(world: World) -> str:
    if world.count(Warden):
        return "The Warden"
    if world.count(Portal):
        return "Enter the portal"
    if any(beacon.charge for _, beacon in world.query(Beacon, without=Lit)):
        return "Hold the ring!"
    return f"Light the beacons: {world.count(Lit)} of {BEACONS}"


def read_out(world: World, run: Run) -> None:
    for _, readout, text in world.query(Readout, Text):
        if readout.hero is None:
            tally = f"[white]Level {run.level}[/]   {run.clock}"
            text.text = task(world) if readout.what == "task" else tally
        elif (fallen := world.try_get(readout.hero, Fallen)) and run.players == 2:
            text.text = f"Back in {max(fallen.seconds, 0):.0f}"
        else:
            left = world.get(readout.hero, Hero).hearts
            text.text = "[icon=heart,0]" * left + "[icon=heart,1]" * (run.hearts - left)
    for _, gauge, fill, held in world.query(Gauge, Sprite, Attached):
        if gauge.hero is not None:
            full = world.get(gauge.hero, Hero).energy
        elif gauge.what == "level":
            full = min(run.shards / run.next_level, 1)
        else:
            full = sum(max(h.points, 0) / w.health for _, w, h in world.query(Warden, Health))
            world.get(held.parent, Group).visible = full > 0
        fill.stretch = full, 1


def chart(world: World, plan: Plan, time: Time) -> None:
    if time.tick % 6:
        return
    _, _, tiles = world.single(Minimap, Tilemap)
    grid, (row, column) = np.minimum(tiles.grid, SEEN), np.indices(plan.open.shape)
    for _, _, at in world.query(Hero, Position):
        grid[plan.open & (np.hypot(column - at.x / TILE, row - at.y / TILE) < 9)] = SEEN
    with world.columns(Position, Foe) as (p, _):
        cells = (p.y // TILE).astype(int), (p.x // TILE).astype(int)
    grid[cells] = np.where(grid[cells] == SEEN, FOE, grid[cells])
    tiles.grid = grid


def mark(world: World) -> None:
    sheet, _ = world.single(Minimap)
    for kind, radius, z in (Beacon, 2.5, 0), (Portal, 3, 0), (Hero, 1.5, 1):
        for entity, _ in world.query(kind, without=Marked):
            world.add(entity, Marked())
            world.add(sheet, Children((Marker(entity), Position(z=z), Sprite.disc(radius))))
    for _, marker, held, dot in world.query(Marker, Attached, Sprite):
        if world.alive(marker.entity):
            held.x, held.y = world.get(marker.entity, Position).xy * CELL / TILE
            if world.has(marker.entity, Beacon):
                dot.tint = "#ffa030" if world.has(marker.entity, Lit) else "#70c0ff"


def way_on(world: World, navigation: Navigation, start: Vector2) -> list[Vector2]:
    """The path to the portal, or to the nearest beacon that is not lit."""
    goals = [at.xy for _, _, at in world.query(Beacon, Position, without=Lit)]
    goals += [at.xy for _, _, at in world.query(Portal, Position)]
    if not goals:
        return []
    return navigation.path(start, min(goals, key=lambda goal: goal.distance_to(start))) or []


def point_the_way(world: World, navigation: Navigation, time: Time) -> None:
    for _, compass, at, arrow in world.query(Compass, Position, Sprite):
        at.xy = here = world.get(compass.hero, Position).xy
        if time.tick % 10 == 0:
            path = way_on(world, navigation, here)
            arrow.visible = bool(path) and path[-1].distance_to(here) > RING
            if arrow.visible:
                corner = next(each for each in path if each.distance_to(here) > TILE)
                at.angle = (corner - here).as_polar()[1]


def hints(keys: Input, seat: Seat) -> str:
    labels = {each: keys.label(f"{seat.name}_{each}") for each in ("fire", "beam", "dash")}
    if keys.device == "pad":
        labels = {"move": "Left stick", "aim": "Right stick"} | labels
    else:
        ways = (keys.label(f"{seat.name}_{way}") for way in ("up", "left", "down", "right"))
        labels = {"move": " ".join(ways)} | labels
    return "     ".join(f"[{seat.colour}]{Text.escape(labels[each])}[/] {each}" for each in labels)


def announce(world: World, keys: Input, run: Run) -> None:
    for news in world.events(Announced):
        seconds, lines = (
            3,
            [
                (Position(), words(news.title, GOLD, "centre", LARGE)),
                (Position(0, 24), words(news.line, align="centre")),
            ],
        )
        if not run.depth:
            seconds, help_ = 7, "\n".join(hints(keys, seat) for seat in SEATS[: run.players])
            lines.append((Position(0, 190), words(help_, align="centre")))
        world.kill([entity for entity, _ in world.query(Banner)])
        place = Banner(), Position(WIDTH // 2, 62), Overlay()
        banner = world.spawn(place, Group(), Lifetime(seconds), Children(*lines))
        world.spawn(Fade(Group, "alpha", 0, entity=banner, seconds=0.5, delay=seconds - 0.5))


def hud(game: Game) -> None:
    game.add_system(set_up, read_out, chart, mark, announce, room="main")
    game.add_system(point_the_way, room="main", after=PhysicsSolve)
