"""A middling player, for the benchmark, the tests and tuning. It presses keys like anyone else."""

import numpy as np
from pygame import Vector2

from tickwork import Game, Input, Navigation, Position, Random, Time, World

from .combat import Foe, Hazard
from .foes import Warden, dens, summon
from .heroes import SEATS, WAYS, Hero
from .hud import way_on
from .layout import Plan
from .loot import Dealing, Heart
from .quest import RING, Beacon, Portal
from .run import Run

FAVOURITES = "Fork", "Storm", "Wisp", "Might", "Haste", "Lens", "Pyre"
STEPS = np.array([Vector2(1, 0).rotate(angle) for angle in range(0, 360, 45)])
REACTION_TICKS = 15


def veteran(depth: int, players: int) -> Run:
    """A run as it might be on reaching that floor."""
    perks = dict.fromkeys(FAVOURITES, depth) if depth else {}
    return Run(players, depth, 1 + sum(perks.values()), 0, 400 * depth**2, 110 * depth, perks)


def join_battle(game: Game) -> None:
    """Put the heroes at a beacon, with the floor's whole crowd closing in."""
    world, run = game.world, game.resource(Run)
    _, beacon, middle = next(world.query(Beacon, Position))
    beacon.charge = 0.3
    for _, player, at in world.query(Hero, Position):
        at.teleport(middle.x - 30 + 60 * player.seat, middle.y + 20)
    world.kill([entity for entity, _ in world.query(Foe)])
    spots = dens(world, game.resource(Plan), 130, 400)
    summon(world, run, game.resource(Random), run.hall.crowd, spots)


def hold(keys: Input, action: str, down: bool) -> None:
    (keys.press if down else keys.release)(action)


def goal(world: World, navigation: Navigation, player: Hero, at: Vector2, run: Run) -> Vector2:
    for _, _, heart in world.query(Heart, Position):
        if player.hearts < run.hearts and at.distance_to(heart.xy) < RING:
            return heart.xy
    for _, _, warden in world.query(Warden, Position):
        path = navigation.path(at, warden.xy) or [at, at]
        return path[1] if len(path) > 2 or at.distance_to(warden.xy) > 130 else at
    path = way_on(world, navigation, at) or [at]
    if at.distance_to(path[-1]) < RING / 2 and not world.count(Portal):
        return at + (at - path[-1]).rotate(90)
    return next((corner for corner in path if at.distance_to(corner) > 12), path[-1])


def fight(
    world: World, keys: Input, navigation: Navigation, plan: Plan, run: Run, time: Time
) -> None:
    """Take whichever of eight steps nears the goal and keeps clear of danger."""
    if time.tick % REACTION_TICKS:
        return
    with world.columns(Position, Hazard) as (p,):
        dangers = np.column_stack([p.x, p.y])
    for _, player, at in world.query(Hero, Position):
        name, ahead = SEATS[player.seat].name, np.array(at.xy) + 18 * STEPS
        wish = goal(world, navigation, player, at.xy, run) - at.xy
        fear = np.exp(-np.linalg.norm(ahead[:, None] - dangers, axis=2) / 12).sum(axis=1)
        merit = STEPS @ np.array(wish) / (wish.length() + 1) - 9 * fear
        x, y = STEPS[(merit - 9 * ~plan.is_open(*ahead.T)).argmax()]
        for way, lean in zip(WAYS, (-x, x, -y, y), strict=True):
            hold(keys, f"{name}_{way}", bool(lean > 0.5))
        far = np.linalg.norm(dangers - np.array(at.xy), axis=1)
        # The second of an action's controls is the pad's, which leaves the aiming to the game.
        fire, beam, dash = (keys.bindings[f"{name}_{each}"][1] for each in ("fire", "beam", "dash"))
        hold(keys, fire, bool((far < 220).any()))
        charged = player.energy > (0 if player.beaming else 0.8)
        hold(keys, beam, charged and bool((far < 130).sum() > 5))
        hold(keys, dash, bool((far < 20).any()) and time.tick % (2 * REACTION_TICKS) == 0)


def pick_card(world: World, keys: Input, time: Time) -> None:
    """Take the first card."""
    hold(keys, "enter", not world.count(Dealing) and time.tick % 2 == 0)
