"""Light the beacons of five dark floors, alone or with a friend: a twin-stick roguelite."""

from tickwork import Game
from tickwork.assets import ART

from . import bot
from .art import art
from .foes import foes
from .heroes import heroes
from .hud import hud
from .loot import loot
from .menus import menus
from .quest import begin, quest
from .run import HEIGHT, WIDTH, Run, Settings
from .weapons import weapons


def build(seed: int = 0) -> Game:
    game = Game(
        "Emberdeep",
        size=(WIDTH, HEIGHT),
        assets=ART / "dungeon",
        background="#0b0914",
        pixel_art=True,
        icon="amber",
        seed=seed,
    )
    game.add_resource(Run())
    game.add_resource(Settings(), persist=True)
    game.add_plugin(art, heroes, weapons, foes, loot, quest, hud, menus)
    game.enter("title")
    return game


def autoplay(seed: int = 0, *, depth: int = 3, players: int = 1) -> Game:
    """A bot at a beacon, in the thick of a fight: what `tickwork bench dungeon` times."""
    game = build(seed)
    begin(game, bot.veteran(depth, players))
    bot.join_battle(game)
    game.add_system(bot.fight, room="main")
    game.add_system(bot.pick_card, room="cards")
    return game
