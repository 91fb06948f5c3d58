"""What the slain leave behind, and the cards that it buys."""

from typing import NamedTuple

import numpy as np

from tickwork import (  # isort: skip
    Animation, Audio, Bundle, Children, Circle, Fade, Game, Group, Hitbox, Lifetime, Light, Packed,
    Physics, Position, Random, Sprite, Time, World, ui,
)  # fmt: skip

from .art import FAINT, GOLD
from .combat import Harm, Health
from .effects import blast, halo, sparks, stain, veil
from .foes import BREEDS, Slain
from .heroes import Fallen, Hero, nearest_hero
from .run import SHADE, Run, moving
from .scenery import Urn


class Perk(NamedTuple):
    name: str
    ranks: int
    rules: str


PERKS = (  # in the order of their pictures
    Perk("Fork", 5, "Cast [gold]one more[/] bolt"),
    Perk("Haste", 5, "Cast [gold]22%[/] faster"),
    Perk("Might", 8, "Everything hits [gold]25%[/] harder"),
    Perk("Lens", 5, "A [gold]wider, hotter[/] beam that lasts longer"),
    Perk("Wisp", 4, "[gold]Wisps[/] circle you, and burn what they touch"),
    Perk("Storm", 5, "[gold]Lightning[/] leaps to three more foes"),
    Perk("Pyre", 4, "More of the slain [gold]explode[/]"),
    Perk("Vigour", 4, "[gold]One more heart[/], and all are healed"),
    Perk("Winged Boots", 3, "Run [gold]faster[/], and dash more often"),
    Perk("Lodestar", 3, "Draw in shards from [gold]further off[/]"),
)


class Shard(Packed):
    worth: int = 1
    speed: float = 0  # once a hero has drawn it


class Heart: ...


class Dealing: ...


def shard(x: float, y: float, worth: int) -> Bundle:
    look = Sprite("shard", scale=1 + (worth > 2)), Animation("loop")
    return Shard(worth), Position(x, y, z=SHADE), look, Lifetime(30)


def heart(x: float, y: float) -> Bundle:
    glow = Light("#ffb0b0", 50, intensity=2), Children(halo("#ff3050", 0.6, 0.6))
    return Heart(), Position(x, y), Sprite("heart"), Hitbox(Circle(12)), glow


def drop(world: World) -> None:
    for slain in world.events(Slain):  # in a hit-stop too, since an event lasts one tick
        world.spawn(shard(slain.x, slain.y, BREEDS[slain.breed].shards))


def smash(world: World, random: Random, audio: Audio) -> None:
    for urn, _, health, at in world.query(Urn, Health, Position):
        if health.points <= 0:
            x, y = at.xy
            world.kill(urn)
            world.spawn(sparks(x, y, "#c87c4c", 14))
            world.spawn(stain(x, y, "#c87c4c"))
            world.spawn(heart(x, y) if random.random() < 0.1 else shard(x, y, 3))
            audio.play("slay", pitch=1.8)


def gather(world: World, run: Run, time: Time, audio: Audio) -> None:
    with world.columns(Shard, Position) as (s, p):
        _, dx, dy, far = nearest_hero(world, p.x, p.y)
        s.speed += 700 * time.dt * ((s.speed > 0) | (far < 60 + 40 * run.rank("Lodestar")))
        share = np.minimum(s.speed * time.dt / (far + 0.01), 1)
        p.x += dx * share
        p.y += dy * share
        if (taken := far < 8).any():
            run.shards += int(s.worth[taken].sum())
            world.kill(s.entity[taken])
            audio.play("chime", pitch=1 + min(run.shards / run.next_level, 1))


def heal(world: World, physics: Physics, run: Run, audio: Audio) -> None:
    for entity, found in physics.overlaps(Hero, Heart, without=Fallen).pairs():
        if (player := world.get(entity, Hero)).hearts < run.hearts:
            player.hearts += 1
            at = world.get(found, Position)
            world.spawn(sparks(at.x, at.y, "#ff5070", 30))
            world.kill(found)
            audio.play("rise", pitch=1.5, volume=0.6)


def card(perk: Perk, rank: int) -> Bundle:
    picture = Children(
        halo("#ff9040", 1.6, 0.35), Sprite("perks", frame=PERKS.index(perk), scale=2)
    )
    pips = f"[{GOLD}]{'*' * (rank + 1)}[/][#54446c]{'*' * (perk.ranks - rank - 1)}[/]"
    return (
        ui.Button(name=perk.name),
        ui.Column(width=136, height=164, align="centre", padding=8),
        Children(
            (ui.Spacer(height=68), picture),
            ui.Label(perk.name, scale=2),
            ui.Label(perk.rules, align="centre", markup=True),
            ui.Spacer(),
            ui.Label(pips, markup=True) if rank else ui.Label("New", colour="#70ffd0"),
        ),
    )


def level_up(game: Game, world: World, run: Run, random: Random, audio: Audio) -> None:
    left = [perk for perk in PERKS if run.rank(perk.name) < perk.ranks]
    if run.shards < run.next_level or not left or run.won:
        return
    run.shards, run.level = run.shards - run.next_level, run.level + 1
    veil(table := game.room("cards"))
    cards = [card(perk, run.rank(perk.name)) for perk in random.sample(left, min(3, len(left)))]
    layout = ui.Column(anchor="centre", align="centre", gap=8)
    hand = table.spawn(layout, Group(scale=0.6), Children(
        ui.Label(f"Level {run.level}", scale=3, colour=GOLD),
        ui.Label("Choose a gift", colour=FAINT),
        (ui.Row(gap=12), Children(*cards)),
    ))  # fmt: skip
    table.spawn(Dealing(), Fade(Group, "scale", 1, entity=hand, seconds=0.45, ease="back"))
    audio.play("rise")
    game.push("cards")


def choose(game: Game, world: World, run: Run) -> None:
    if world.count(Dealing):  # that press was meant for the fight
        return
    for press in world.events(ui.Pressed)[:1]:
        run.perks[press.name] = run.rank(press.name) + 1
        floor = game.room("main")
        for _, player, at in floor.query(Hero, Position, without=Fallen):
            player.mercy = max(player.mercy, 0.6)
            player.hearts = run.hearts if press.name == "Vigour" else player.hearts
            blast(floor, at.x, at.y, "#60ffd0", 70, Harm(0, push=2400))
        game.pop()


def loot(game: Game) -> None:
    game.room("cards")
    game.add_system(drop, room="main")
    game.add_system(smash, gather, level_up, room="main", when=moving)
    game.add_system(heal, room="main", needs=Heart)
    game.add_system(choose, room="cards")
