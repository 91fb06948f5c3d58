import gc
import os
import sys
import weakref
from itertools import count
from types import SimpleNamespace

import pygame
import pytest
from editor_files import write_map, write_tileset
from scripted_window import User, post

from tickwork import Camera, Input, Position, Time
from tickwork.devtools.watch import asset_reload

GAME = """\
from dataclasses import dataclass
from tickwork import *
import probe
from parts import rules

@dataclass
class Score:
    points: int = 0

class Shot(Packed):
    power: float = 1

def play(game: Game, score: Score, time: Time):
    probe.game, probe.score, probe.Shot = game, score, Shot
    score.points += rules.STEP
    if time.tick == 1:
        game.world.spawn(Shot(5))
    pass  # each tick

def build():
    game = Game("One", size=(64, 32), renderer="sdl", max_entities=99)
    game.world.spawn(Position(4, 4), Sprite.box(4, 4, "red"))
    game.add_resource(Score())
    game.add_system(play)
    return game
"""


class Workshop(User):
    """A game's files, and the user who edits them as it runs."""

    def __init__(self, folder, cli, monkeypatch, capsys):
        super().__init__(monkeypatch)
        self.folder, self._cli, self._capsys, self._times = folder, cli, capsys, count(1)
        self.probe = SimpleNamespace()
        monkeypatch.setitem(sys.modules, "probe", self.probe)
        monkeypatch.setattr(sys, "dont_write_bytecode", False)
        monkeypatch.setattr(asset_reload, "INTERVAL", 0)
        monkeypatch.setattr("tickwork.cli.launch.display_available", lambda: True)
        monkeypatch.setattr(gc, "collect", lambda: 0)  # slow among all that the tests have made
        (folder / "parts").mkdir()
        self.write("game.py", GAME)
        self.write("parts/rules.py", "STEP = 1\n")

    def write(self, name, text):
        """Every write is dated within one second, where Python would trust its bytecode."""
        (self.folder / name).write_text(text, encoding="utf-8")
        os.utime(self.folder / name, ns=(10**18 + next(self._times) * 10**6,) * 2)

    def save(self, name, text):
        """What is said once the file is saved."""
        self.write(name, text) if text is not None else (self.folder / name).unlink()
        yield from self.wait(3)
        return self._capsys.readouterr().err

    def pace(self):
        before = self.probe.score.points
        yield
        return self.probe.score.points - before

    def watch(self, script, target="game.py"):
        def both():
            yield from self.wait(3)
            yield from script

        try:
            assert self.play(lambda: self._cli(f"run {target} --watch"), both()).status == 0
        finally:
            sys.modules.pop("parts", None)  # it has no file for the fixture to know it by


@pytest.fixture
def shop(tmp_path, cli, monkeypatch, capsys):
    return Workshop(tmp_path, cli, monkeypatch, capsys)


def edited(*changes):
    text = GAME
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


def test_a_level_spawned_in_play_follows_its_map_with_the_new_code(shop):
    def cave(x):
        things = {"type": "objectgroup", "objects": [{"id": 1, "type": "shot", "x": x}]}
        return write_map(shop.folder / "draft.json", [1], above=[things]).read_text("utf-8")

    def code(power):
        return edited(
            *("game.world.spawn(Shot(5))", "game.resource(Maps).spawn('cave', {'shot': shot})"),
            *("def build", f"def shot(x):\n    return Shot(x * {power})\n\ndef build"),
            *("max_entities", f"assets={str(shop.folder)!r}, max_entities"),
        )

    def script():
        yield from shop.save("game.py", code(10))
        yield from shop.save("cave.json", cave(3))
        assert shop.probe.game.world.single(shop.probe.Shot)[1].power == 30

    write_tileset(shop.folder / "tiles.json")
    shop.write("cave.json", cave(2))
    shop.write("game.py", code(1))
    shop.watch(script())


@pytest.mark.parametrize("target", ["game.py", "game"])
def test_new_code_takes_over_the_state_the_window_and_the_held_keys(shop, target):
    def script():
        post(pygame.KEYDOWN, key=pygame.K_a)
        yield from shop.tap("f3")
        probe, window = shop.probe, shop.window
        for step in 2, 3:
            before = probe.score.points
            assert "Reloaded" in (yield from shop.save("parts/rules.py", f"STEP = {step}\n"))
            assert probe.score.points == before + (step - 1) + 2 * step
        new = edited(
            *("points: int = 0", "points: int = 0\n    lives: int = 9"),
            *("power: float = 1", "power: float = 1\n    range: int = 7"),
            *("Position(4, 4)", "Position(30, 4)"),
        )
        yield from shop.save("game.py", new)
        game = probe.game
        assert probe.score.lives == 9 and game.world.get(2, probe.Shot) == probe.Shot(5, 7)
        assert game.world.get(1, Position).x == 4
        assert game.resource(Input).held("a") and shop.window is window
        assert "play" in (yield from shop.read())
        post(pygame.KEYUP, key=pygame.K_a)
        yield
        assert game.resource(Input).released("a")
        game.restart()
        assert game.world.get(1, Position).x == 30

    shop.watch(script(), target)


def test_each_kind_of_bad_save_keeps_the_old_code_and_a_good_one_recovers(shop):
    faults = [
        ("game.py", edited("def build():", "def build(:"), "game.py:20: SyntaxError"),
        ("game.py", edited("import probe", "1 / 0"), "game.py:3: ZeroDivisionError"),
        ("game.py", edited("import probe", "exit()"), "game.py:3: it called sys.exit"),
        ("game.py", edited('"red"', '"rde"'), "game.py:22: "),
        ("game.py", GAME[:200], "game.py:"),
        ("game.py", "", "game has no build()"),
        ("game.py", None, "FileNotFoundError"),
        ("game.py", edited("Shot", "Bolt"), "it names the type Shot"),
        ("game.py", edited("power: float = 1", "heat: int"), "it has no Shot.heat"),
        ("game.py", edited("import probe", "import probe, extra"), "No module named 'extra'"),
        ("extra.py", "1 +\n", "extra.py:1: SyntaxError"),
        ("extra.py", "1/0\n", "extra.py:1: ZeroDivisionError"),
    ]

    def script():
        game, rules = shop.probe.game, sys.modules["parts.rules"]
        shop.write("parts/rules.py", "STEP = 5\n")
        for name, text, message in faults:
            said = yield from shop.save(name, text)
            assert said.count("Kept the old code") == 1 and message in said
            assert (yield from shop.pace()) == 1
            assert shop.probe.game is game and sys.modules["parts.rules"] is rules
        assert (yield from shop.save("extra.py", "1/1\n")) == "Reloaded the code.\n"
        assert (yield from shop.pace()) == 5

    shop.watch(script())


def test_new_code_that_fails_at_once_waits_for_a_fix_and_its_damage_is_undone(shop):
    def script():
        before = shop.probe.score.points
        said = yield from shop.save("game.py", edited("pass", "score.points = -99; oops"))
        assert "Traceback" in said and "Halted: game.py:18: NameError" in said
        assert (yield from shop.pace()) == 0
        assert any("Halted" in words for words in (yield from shop.read()))
        yield from shop.save("game.py", GAME)
        assert shop.probe.score.points == before + 3

    shop.watch(script())


@pytest.mark.parametrize(
    ("old", "new"), [("", ""), ('"One"', "rewind=1"), ("Score())", "Score(), persist=True)")]
)
def test_a_later_failure_is_undone_so_that_nothing_runs_twice(shop, old, new):
    shop.write("game.py", mended := GAME.replace(old, new))

    def script():
        fault = "if time.tick == 80: game.world.spawn(Shot()); oops"
        yield from shop.save("game.py", mended.replace("pass", fault))
        yield from shop.wait(90)
        assert shop.probe.game.world.count(shop.probe.Shot) == 2
        yield from shop.save("game.py", mended)
        assert shop.probe.game.resource(Time).tick == shop.probe.score.points == 82
        assert shop.probe.game.world.count(shop.probe.Shot) == 1

    shop.watch(script())


def test_a_state_that_cannot_be_saved_is_kept_until_f10(shop):
    def script():
        shop.probe.score.stray = print
        said = yield from shop.save("parts/rules.py", "STEP = 7\n")
        assert "Score.stray cannot be saved" in said and "F10" in said
        assert (yield from shop.pace()) == 1
        yield from shop.tap("f10")
        assert shop.probe.score.points == 7

    shop.watch(script())


def test_a_new_size_title_and_tick_rate_take_effect_without_a_jump(shop):
    def script():
        elapsed = shop.probe.game.resource(Time).elapsed
        yield from shop.save("game.py", edited('"One", size=(64, 32)', '"Two", size=(99, 50)'))
        assert shop.window.pixels == (99, 50)
        assert shop.window.native.title == "Two"
        assert shop.probe.game.resource(Camera).view == (0, 0, 99, 50)
        yield from shop.save("game.py", edited('"One"', "tick_rate=600"))
        assert (yield from shop.pace()) == 10
        assert 0 < shop.probe.game.resource(Time).elapsed - elapsed < 0.15

    shop.watch(script())


def test_a_paused_game_is_reloaded_and_stays_paused(shop):
    def script():
        yield from shop.tap("f3", "f6")
        before = shop.probe.score.points
        yield from shop.save("parts/rules.py", "STEP = 7\n")
        assert shop.window.surface.get_at((4, 308)) == pygame.Color("red")
        yield from shop.tap("f7")
        assert shop.probe.score.points == before + 7

    shop.watch(script())


def test_the_builds_that_were_replaced_are_freed(shop, monkeypatch, collect=gc.collect):
    def script():
        first = weakref.ref(shop.probe.game)
        yield from shop.tap("f3")
        yield from shop.save("parts/rules.py", "STEP = 2\n")
        monkeypatch.setattr(gc, "collect", collect)
        yield from shop.save("parts/rules.py", "STEP = 3\n")
        assert first() is None

    shop.watch(script())


def test_a_package_is_reloaded_without_a_window_too(shop, cli):
    shop.write("parts/__init__.py", "")
    change = "if time.tick == 2: open(rules.__file__, 'w').write('STEP = 100')"
    shop.write("parts/main.py", edited("from parts", "from .", "pass", change))
    assert "Reloaded the code" in cli("run parts.main --watch --headless --ticks 6").err
    assert shop.probe.score.points == 204
    assert "--gif" in cli("run parts.main --watch --gif film.gif").err


def test_a_persistent_resource_is_carried_migrated_and_outlasts_f10(shop):
    persist = "game.add_resource(Score(), persist=True); saves = game.resource(Saves)"
    kept = GAME.replace("game.add_resource(Score())", f"{persist}; saves.folder = 'data'")
    renamed = kept.replace("points", "most").replace("max_entities=99", "version=2")
    migrate = "saves.migrate(1).rename_field('Score', 'points', 'most'); return game"
    shop.write("game.py", kept)

    def script():
        shop.probe.score.points = 1000
        assert "Reloaded" in (
            yield from shop.save("game.py", renamed.replace("return game", migrate))
        )
        carried = shop.probe.score
        post(pygame.KEYDOWN, key=pygame.K_F10)
        yield from shop.wait(3)
        assert shop.probe.score is not carried and shop.probe.score.most > carried.most > 1000

    shop.watch(script())


def test_a_game_that_halted_for_an_image_goes_on_when_that_arrives(shop):
    (shop.folder / "art").mkdir()
    lacking = "pass  # each tick", "time.tick > 1 and game.assets.size('owl')"
    shop.write("game.py", edited("max_entities=99", "max_entities=99, assets='art'", *lacking))

    def script():
        assert (yield from shop.pace()) == 0
        pygame.image.save(pygame.Surface((2, 2)), shop.folder / "art" / "owl.png")
        yield from shop.wait(3)
        assert (yield from shop.pace()) > 0

    shop.watch(script())


def test_code_that_lacked_an_image_is_taken_up_when_that_arrives(shop):
    (shop.folder / "art").mkdir()
    with_art = "max_entities=99", "max_entities=99, assets='art'"
    shop.write("game.py", edited(*with_art))

    def script():
        owl = edited(*with_art, "One", "Two", "return", "game.assets.size('owl'); return")
        assert "Kept the old code" in (yield from shop.save("game.py", owl))
        pygame.image.save(pygame.Surface((2, 2)), shop.folder / "art" / "owl.png")
        yield from shop.wait(3)
        assert shop.probe.game.title == "Two"

    shop.watch(script())


def test_a_plugins_namespace_and_each_rooms_resource_are_carried_across(shop):
    plugin = """game.register(Score, Shot, namespace="arcade")
    game.add_resource(Score(), per_room=True)
    game.room("cave")
    game.resource(Score, room="cave").points = 7"""
    shop.write("game.py", source := edited("game.add_resource(Score())", plugin))

    def script():
        probe, before = shop.probe, shop.probe.score.points
        assert "Reloaded" in (yield from shop.save("game.py", source.replace("= 7", "= 8")))
        assert probe.score.points == before + 3
        assert probe.game.resource(type(probe.score), room="cave").points == 7
        assert probe.game.world.count(probe.Shot) == 1

    shop.watch(script())
