"""Which types a save may name."""

import os
import subprocess
import sys
from dataclasses import dataclass
from enum import Enum
from http import HTTPStatus
from types import ModuleType

import pytest

from tickwork import Game, SaveError, TickworkError

WINDOWLESS = {"SDL_VIDEODRIVER": "dummy"}
Metal = Enum("Metal", "TIN GOLD")


@dataclass
class Coin:
    metal: Metal


@dataclass
class Purse:
    coins: "list[Coin] | None" = None


@dataclass
class Reply:
    status: HTTPStatus


def test_annotations_bring_their_types_along(path):
    old, new = Game(), Game()
    entity = old.world.spawn(Purse([Coin(Metal.GOLD)]))
    old.save(path)
    new.world.spawn(Purse())
    new.load(path)
    assert new.world.get(entity, Purse) == Purse([Coin(Metal.GOLD)])


GAME = """
import enum, sys
from dataclasses import dataclass, field
from tickwork import Game, Saves
from things import Chest

@dataclass
class Unlocks:
    skins: list = field(default_factory=list)

class Skin(enum.Enum):
    GOLD = 1

game = Game(size=(8, 8), renderer="sdl")
game.resource(Saves).folder = "slots"
game.add_resource(Unlocks(), persist=True)

def play(game: Game, unlocks: Unlocks):
    if sys.argv[1] == "first":
        game.world.spawn(Chest(Chest.Lid(3)))
        unlocks.skins.append(Skin.GOLD)
        game.save("game.save")
    else:
        game.load("game.save")

game.add_system(play)
game.run(ticks=1)
assert game.world.single(Chest)[1] == Chest(Chest.Lid(3))
assert game.resource(Unlocks).skins == [Skin.GOLD]
"""
THINGS = """
from dataclasses import dataclass

@dataclass
class Chest:
    lid: object

    @dataclass
    class Lid:
        hinges: int
"""


def test_types_that_first_appear_in_play_load_in_a_new_process(tmp_path):
    (tmp_path / "game.py").write_text(GAME, "utf-8")
    (tmp_path / "things.py").write_text(THINGS, "utf-8")
    for run in "first", "second":
        command = [sys.executable, "-W", "error::UserWarning", "game.py", run]
        subprocess.run(command, cwd=tmp_path, check=True, env=os.environ | WINDOWLESS)


@pytest.fixture
def module(monkeypatch):
    """Makes an imported module that defines a Gem."""

    def module(name, folder="game"):
        made = ModuleType(name)
        made.__file__ = f"{folder}/{name}.py"
        monkeypatch.setitem(sys.modules, name, made)
        exec("class Gem: ...", vars(made))
        return made

    return module


def played(path):
    game = Game(renderer="sdl")
    game.step()
    game.save(path)
    return game


def refused_to_save(game, path, cause):
    before = path.read_bytes()
    with pytest.raises(SaveError, match=cause):
        game.save(path)
    assert path.read_bytes() == before


@pytest.mark.parametrize("where", ["entity", "event", "snapshot"])
def test_a_class_in_a_function_is_refused_until_it_is_registered(path, where):
    class Local: ...

    game = played(path)
    if where == "event":
        game.world.emit(Local())
    else:
        entity = game.world.spawn(Local())
    if where == "snapshot":
        game.world.spawn(Purse([game.world.snapshot(Local)]))
        game.world.remove(entity, Local)
    refused_to_save(game, path, "Local.*function")
    game.register(Local)
    game.save(path)


def test_a_type_from_a_module_that_is_imported_in_play_is_refused(path, module):
    game = played(path)
    game.world.spawn(module("late").Gem())
    refused_to_save(game, path, "Gem.*late")


def test_a_librarys_class_is_neither_saved_unasked_nor_made_by_a_file(path, module, refused):
    gem = module("library", "venv/site-packages").Gem
    game = played(path)
    game.world.spawn(gem())
    refused_to_save(game, path, "Gem.*register")
    game.register(gem)
    game.save(path)
    refused(Game(renderer="sdl"), "Gem")


def test_a_librarys_enum_comes_with_the_annotation_that_names_it(path):
    game = played(path)
    game.add_resource(Reply(HTTPStatus.OK))
    game.save(path)
    (game := Game()).load(path)
    assert game.resource(Reply).status is HTTPStatus.OK


def test_a_name_in_two_modules_is_told_apart_until_its_class_moves(
    path, module, monkeypatch, refused
):
    one, other, home = module("one"), module("other"), module("home")
    game = played(path)
    entity = game.world.spawn(home.Gem())
    game.save(path)
    monkeypatch.setitem(globals(), "one", one)
    (game := Game()).load(path)
    assert game.world.has(entity, home.Gem)

    monkeypatch.delitem(sys.modules, "home")
    (game := Game()).load(path)
    assert game.world.has(entity, one.Gem) and "home" not in sys.modules

    monkeypatch.setitem(globals(), "other", other)
    refused(Game(renderer="sdl"), "one.Gem and other.Gem")


def test_two_types_cannot_share_a_name():
    with pytest.raises(TickworkError, match="two types are called Coin"):
        Game().register(Coin, type("Coin", (), {}))
