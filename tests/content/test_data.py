import enum
import json
import os
from dataclasses import dataclass, field

import pygame
import pytest

from tickwork import Game, TickworkError, Velocity
from tickwork.devtools.watch.asset_reload import AssetWatcher


class Element(enum.Enum):
    FIRE = "fire"


@dataclass
class Drop:
    item: str
    chance: float = 1


@dataclass
class Enemy:
    health: int
    element: Element | None = None
    drops: list[Drop] = field(default_factory=list)
    colour: pygame.Color = field(default_factory=lambda: pygame.Color("white"))
    speed: Velocity = field(default_factory=Velocity)


TOML = """
[rat]
health = 1

[bat]
health = 3
element = "fire"
colour = "red"
speed = { x = 2 }
drops = [{ item = "épée" }, { item = "coin", chance = 0.5 }]

[cat]
health = 9
"""


def assets(folder, text, name="enemies.toml", encoding="utf-8"):
    (folder / name).write_text(text, encoding=encoding)
    return Game(assets=folder).assets


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["enemies.toml", "enemies.JSON"])
def test_a_file_as_plain_data_and_as_dataclasses(tmp_path, name, encoding):
    import tomllib

    text = TOML if "toml" in name else json.dumps(tomllib.loads(TOML), ensure_ascii=False)
    found = assets(tmp_path, text, name, encoding)
    assert found.data("enemies") == tomllib.loads(TOML)
    bat = found.data("enemies", dict[str, Enemy])["bat"]
    drops = [Drop("épée"), Drop("coin", 0.5)]
    assert bat == Enemy(3, Element.FIRE, drops, pygame.Color("red"), Velocity(2, 0))
    assert found.data("enemies", Enemy, key="bat") == bat
    assert found.data("enemies", key="dog", default=None) is None


def test_each_caller_has_a_copy(tmp_path):
    found = assets(tmp_path, TOML)
    found.data("enemies")["bat"]["drops"].clear()
    found.data("enemies", dict, key="bat")["drops"].clear()
    assert len(found.data("enemies", key="bat")["drops"]) == 2


@pytest.mark.parametrize("key", [None, "bat"])
@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("health = 3", "helth = 3", ", bat: .*'helth'; did you mean 'health'"),
        ("chance", "chanse", r", bat\.drops\[1\]: .*'chanse'; did you mean 'chance'"),
        ("0.5", '"half"', r", bat\.drops\[1\]\.chance: expected `float`, got `str`"),
        ("health = 3", "", ", bat: .*missing .*health"),
        ("health = 3", "health = 3.5", r", bat\.health: expected `int`"),
        ('"fire"', '"ice"', r", bat\.element: .*'ice'"),
        ('"red"', '"rde"', r", bat\.colour: "),
        ("x = 2", "z = 2", r", bat\.speed: .*'z'"),
        ("health = 3", "health 3", ", bat: .*line 6"),
    ],
)
def test_a_mistake_names_the_file_and_the_key(tmp_path, old, new, words, key):
    found = assets(tmp_path, TOML.replace(old, new))
    with pytest.raises(TickworkError, match=rf"enemies\.toml{words}"):
        found.data("enemies", Enemy if key else dict[str, Enemy], key=key)


def test_the_key_is_found_in_tables_within_tables(tmp_path):
    text = json.dumps({a: {b: "x" if a + b in ("bd", "ca") else 1 for b in "abcde"} for a in "abc"})
    with pytest.raises(TickworkError, match=r"a\.json, b\.d: "):
        assets(tmp_path, text, "a.json").data("a", dict[str, dict[str, int]])


def test_names(tmp_path):
    (tmp_path / "enemies.json").write_text('{"frames": {}, "meta": {}}', encoding="utf-8")
    (tmp_path / "twice.json").write_text('{"a": 1, "b": 2, "b": 3}', encoding="utf-8")
    found = assets(tmp_path, TOML)
    assert "bat" in found.data("enemies")  # and not the sheet of that name
    for name, options, words in [
        ("enemys", {}, "did you mean 'enemies'"),
        ("enemies.toml", {}, "not a path"),
        ("enemies", {"key": "bats"}, "did you mean 'bat'"),
        ("enemies", {"kind": "bat"}, "key="),
        ("twice", {}, r"twice\.json: .*'b' twice"),
    ]:
        with pytest.raises(TickworkError, match=words):
            found.data(name, **options)
    (other := Game().assets).add_data("foes", tmp_path / "enemies.toml")
    assert other.data("foes", key="rat") == {"health": 1}


def test_watching_reloads_a_file_unless_it_no_longer_fits(tmp_path):
    (path := tmp_path / "enemies.toml").write_text(TOML, encoding="utf-8")
    game, said = Game(assets=tmp_path), []
    watcher = AssetWatcher(game, said.append)
    assert game.assets.data("enemies", Enemy, key="cat").health == 9
    for stamp, (line, health) in enumerate([("health = 7", 7), ("helth = 5", 7), ("health=4", 4)]):
        path.write_text(TOML.replace("health = 9", line), encoding="utf-8")
        os.utime(path, (stamp, stamp))
        for _ in range(3):
            watcher.look()
        assert game.assets.data("enemies", Enemy, key="cat").health == health
    assert len(said) == 3 and "'helth'" in said[1]


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.json", '{"bat": 1,\n}', "comma after the last"),
        ("a.json", "[1, ]", "comma after the last"),
        ("a.json", '{"bat": 1, // weak\n"ogre": 9}', "no comments"),
        ("a.json", "{'bat': 1}", "straight quotes"),
        ("a.json", '{"bat":\xa01}', "no-break space"),
        ("a.json", "\n", "is empty"),
        ("a.toml", "bat =\xa01", "no-break space"),
    ],
)
def test_a_slip_of_typing_is_named(tmp_path, name, text, cause):
    (tmp_path / name).write_text(text, encoding="utf-8")
    with pytest.raises(TickworkError, match=f"{name}.*{cause}"):
        Game(assets=tmp_path).assets.data("a")


def test_a_class_keeps_its_capital_in_a_message(tmp_path):
    (tmp_path / "bat.toml").write_text("z = 1", encoding="utf-8")
    with pytest.raises(TickworkError, match="Velocity has no field 'z'"):
        Game(assets=tmp_path).assets.data("bat", Velocity)
