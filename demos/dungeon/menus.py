"""The title, pausing, options, saving, and the end of a run with its table of records."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from tickwork import (  # isort: skip
    EVERY_ROOM, Animation, Audio, Bundle, Camera, Children, Game, Input, Lifetime, Lighting,
    Overlay, Position, Random, RoomEntered, SaveError, SaveFailed, Saves, ScreenEffect, Shadow,
    Sprite, Time, World, ui,
)  # fmt: skip

from .art import FAINT, GOLD
from .effects import Bloom, embers, veil
from .heroes import SEATS, WAYS
from .layout import Plan
from .loot import PERKS
from .quest import beacon, begin, set_alight
from .run import HALLS, SLOT, SPARKS, TILE, WIDTH, Run, Settings
from .scenery import furnish


class Record(NamedTuple):
    score: int
    name: str
    place: str


@dataclass
class Records:
    best: list[Record] = field(default_factory=list)


def pressed(world: World) -> str | None:
    return next((press.name for press in world.events(ui.Pressed)), None)


def build_title(game: Game) -> None:
    world, (row, column) = game.room("title"), np.indices((17, 29))
    dx, dy, x, y = abs(column - 14), abs(row - 10), 14.5 * TILE, 9 * TILE
    pillars = (dx == 8) & np.isin(row, (7, 8))
    plan = Plan((dx <= 12) & (dy <= 5) & (dx + dy <= 15) & ~pillars, [(x, y), (x, y + 80)])
    furnish(world, game.resource(Lighting, room="title"), plan, HALLS[0], np.random.default_rng(5))
    camera = game.resource(Camera, room="title")
    camera.x, camera.y = x, y - 26
    set_alight(world, world.spawn(beacon(x, y)))
    for seat, side in zip(SEATS, (-1, 1), strict=True):
        look = Sprite(seat.name, flip_x=side > 0), Animation("idle"), Shadow()
        world.spawn(Position(x + 38 * side, y + 2), look)
    world.spawn(Position(x, y, z=SPARKS), embers(25, 320))
    world.spawn(Position(WIDTH // 2, 40), Sprite("logo"), Overlay())


def table(records: Records) -> Bundle:
    cells = []
    for score, name, place in records.best:
        cells += [ui.Label("{}", value=name), ui.Label(place, colour=FAINT)]
        cells.append(ui.Label(f"{score:,}", colour=GOLD, align="right"))
    return ui.Grid(3, anchor="bottom_right", gap=6), ui.Panel(), Children(*cells)


def resume_button(summary: str) -> Bundle:
    lines = Children(ui.Label("Continue"), ui.Label("{}", value=summary, colour=FAINT))
    return ui.Button(name="Continue"), ui.Column(align="centre", padding=5, gap=0), lines


def show_title(game: Game, saves: Saves, records: Records, audio: Audio) -> None:
    """Every way back to the title is a restart, so this sees the slot and records as they are."""
    world = game.room("title")
    saved = [slot for slot in saves.slots() if slot.name == SLOT and not slot.problem]
    world.spawn(ui.Column(anchor="bottom", gap=2, focus=True), Children(
        *(resume_button(slot.summary) for slot in saved),
        *map(ui.Button, ("New run", "Two players", "Options", "Quit")),
    ))  # fmt: skip
    if records.best:
        world.spawn(table(records))
    audio.play_music("descent", fade=1)


def title(game: Game, world: World, saves: Saves, random: Random, time: Time) -> None:
    match name := pressed(world):
        case "New run" | "Two players" if SLOT in saves:
            go = "Start alone" if name == "New run" else "Start together"
            world.spawn(ui.dialog("This takes the place of your saved run.", "Back", go))
        case "New run" | "Start alone" | "Two players" | "Start together":
            random.seed(random.getrandbits(32) + time.tick)  # so that no two runs are alike
            begin(game, Run(players=1 if name in ("New run", "Start alone") else 2))
        case "Continue":
            try:
                saves.load(SLOT)
            except SaveError as error:
                world.emit(SaveFailed(str(error)))
        case "Options":
            game.push("options")
        case "Quit":
            game.quit()


def pause(game: Game, keys: Input, run: Run) -> None:
    if not keys.pressed("pause"):
        return
    veil(world := game.room("pause"))
    column = ui.Column(align="centre", gap=0)
    perks = [
        (column, Children(ui.Image("perks", frame=n), ui.Label(str(rank))))
        for n, perk in enumerate(PERKS)
        if (rank := run.rank(perk.name))
    ]
    world.spawn(ui.Column(anchor="centre"), ui.Panel(), Children(
        ui.Label("Paused", scale=2, colour=GOLD, align="centre"),
        ui.Label(run.summary, colour=FAINT, align="centre"),
        (ui.Row(justify="centre"), Children(*perks)),
        *map(ui.Button, ("Resume", "Options", "Save and quit")),
    ))  # fmt: skip
    game.push("pause")


def paused(game: Game, world: World, keys: Input, saves: Saves, run: Run) -> None:
    match "Resume" if keys.pressed("pause", "pad_b") else pressed(world):
        case "Resume":
            game.pop()
        case "Options":
            game.push("options")
        case "Save and quit":
            ui.focus(world, "Resume")  # the focus is saved too
            saves.save(SLOT, summary=run.summary)
            game.restart()  # which a save that fails calls off


def autosave(saves: Saves, run: Run) -> None:
    if run.players:
        saves.save(SLOT, summary=run.summary)


def score(run: Run) -> int:
    return run.kills + 500 * run.depth + run.won * max(6000 - 3 * int(run.seconds), 2000)


def show_end(world: World, saves: Saves, run: Run, audio: Audio) -> None:
    if not world.events(RoomEntered):
        return
    veil(world)
    verdict = ("The deep is lit", GOLD) if run.won else ("The dark takes you", "#ff6078")
    world.spawn(ui.Column(anchor="centre", gap=6), ui.Panel(), Children(
        ui.Label(verdict[0], scale=2, colour=verdict[1], align="centre"),
        ui.Label(f"{run.summary}\n{run.kills:,} slain", colour=FAINT, align="centre"),
        ui.Label(f"{score(run):,}", scale=3, align="centre"),
        ui.Field("Your name", limit=12, placeholder="Nobody", bind=(Settings, "name")),
        ui.Button("Done"),
    ))  # fmt: skip
    audio.play("rise", pitch=1 if run.won else 0.5)
    run.players = 0
    if SLOT in saves:
        saves.delete(SLOT)


def sign(game: Game, world: World, run: Run, settings: Settings, records: Records) -> None:
    if pressed(world) == "Done" or world.events(ui.Submitted):
        place = "Victory" if run.won else f"Floor {run.depth + 1}"
        record = Record(score(run), settings.name.strip() or "Nobody", place)
        records.best = sorted([*records.best, record], reverse=True)[:5]
        game.restart(seed=game.resource(Random).getrandbits(32))


def apologise(world: World) -> None:
    for failure in world.events(SaveFailed):
        note = ui.Label("{}", value=failure.problem, width=400, anchor="top")
        world.spawn(note, ui.Panel(), Lifetime(6))


def follow_settings(game: Game, settings: Settings) -> None:
    for room in "title", "main":
        for _, _, effect in game.room(room).query(Bloom, ScreenEffect):
            effect.amount = float(settings.bloom)


def menus(game: Game) -> None:
    game.resource(Input).bind("pause", "escape", "pad_start")
    game.add_resource(Records(), persist=True)
    build_title(game)
    actions = {
        f"{seat.name}_{action}": f"{seat.name.title()}: {action}"
        for seat in SEATS
        for action in ("fire", "beam", "dash", *WAYS)
    }
    shake = ui.Toggle("Screen shake", bind=(Settings, "shake"))
    bloom = ui.Toggle("Bloom", bind=(Settings, "bloom"))
    game.room("options").spawn(ui.options(shake, bloom, actions=actions))
    game.on_start(show_title)
    game.add_system(title, room="title")
    game.add_system(pause, room="main")
    game.add_system(paused, room="pause")
    game.add_system(show_end, sign, room="end")
    game.add_system(apologise, follow_settings, room=EVERY_ROOM)
    game.on_quit(autosave)
