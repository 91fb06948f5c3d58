"""What becomes of a persistent value that two copies of a game have both changed."""

import copy
from collections import deque
from dataclasses import dataclass, field
from enum import Flag
from math import inf
from typing import Any, NamedTuple

import numpy as np
import pytest

from tickwork import Game, Inventory, Preferences, Saves, Topics


@dataclass
class Kept:
    value: Any


@dataclass(frozen=True)
class Row:
    name: str
    points: int


class Keys(NamedTuple):
    jump: str
    fire: str


class Skill(Flag):
    RUN = 1
    FLY = 2
    SWIM = 4


@dataclass
class Profile:
    coins: int = field(default=100, metadata={"merge": "sum"})
    best: int = field(default=0, metadata={"merge": "max"})
    laps: dict = field(default_factory=dict, metadata={"merge": "min"})
    speed: int = field(default=1, metadata={"merge": "latest"})


@dataclass
class Tally:
    counts: np.ndarray = field(metadata={"merge": "sum"})


ANN, BOB, CAT = Row("Ann", 9), Row("Bob", 7), Row("Cat", 1)


@pytest.mark.parametrize(
    ("base", "first", "second", "merged"),
    [
        (0, 9000, 72, 9000),
        (0, 72, 9000, 9000),
        (inf, 30.5, 41, 30.5),
        (5, 9, 2, 2),
        ("", "Ann", "Bob", "Bob"),
        ((640, 360), (1920, 360), (640, 480), (640, 480)),
        ({"a", "b"}, {"a", "b", "c"}, {"b", "d"}, {"b", "c", "d"}),
        ({"a": 1, "b": 1}, {"a": 2, "b": 1, "c": 9}, {"a": 1, "c": 3}, {"a": 2, "c": 9}),
        (Skill.RUN, Skill.RUN | Skill.FLY, Skill.SWIM, Skill.FLY | Skill.SWIM),
        ({"a": 1}, {"a": 2}, {}, {"a": 2}),
        ({}, {"l1": {"x"}}, {"l1": {"y"}}, {"l1": {"x", "y"}}),
        (["a"], ["a", "b", "c"], ["a", "c", "d"], ["a", "b", "c", "d"]),
        (["a", "b"], ["a", "b", "c"], ["b"], ["b", "c"]),
        ([0, 0, 0], [3, 0, 1], [2, 2, 0], [3, 2, 1]),
        (["w", "x"], ["up", "z"], ["i", "x"], ["i", "z"]),
        ([CAT], [ANN], [BOB], [ANN, BOB]),
        (Row("Ann", 0), Row("Ann", 7), Row("Bob", 0), BOB),
        (Keys("w", "x"), Keys("up", "x"), Keys("w", "z"), Keys("up", "z")),
        (("a",), ("a", "b"), ("a", "c"), ("a", "b", "c")),
        (deque([1, 2], 2), deque([2, 3], 2), deque([2, 4], 2), deque([3, 4], 2)),
        (np.zeros(3), np.array([3.0, 0, 1]), np.array([2.0, 2, 0]), np.array([3, 2, 1])),
        (Profile(), Profile(105), Profile(103), Profile(108)),
        (Profile(), Profile(101), Profile(101), Profile(102)),
        (Profile(), Profile(40), Profile(107), Profile(47)),
        (Profile(), Profile(20), Profile(20), Profile(0)),
        (Profile({"a": 3, "b": 1}), Profile({"a": 1, "b": 2}), Profile({}), Profile({"b": 1})),
        (Profile((1, 1)), Profile((2, 1)), Profile((3, 4)), Profile((4, 4))),
        (*(Tally(np.array([n], np.uint8)) for n in (0, 200, 200, 255)),),
        (Profile(best=5), Profile(best=9), Profile(best=2), Profile(best=9)),
        (Profile(), Profile(laps={"a": 41}), Profile(laps={"a": 50}), Profile(laps={"a": 41})),
        (Profile(), Profile(speed=3), Profile(speed=2), Profile(speed=2)),
        (Preferences(), Preferences(music=0.2), Preferences(music=0.5), Preferences(music=0.5)),
        (
            Inventory({"coin": 5, "key": 1}),
            Inventory({"coin": 7}),
            Inventory({"coin": 7, "key": 2, "map": 1}),
            Inventory({"coin": 9, "key": 1, "map": 1}),
        ),
        (Topics(["a"]), Topics(["b"]), Topics(["a", "c"]), Topics(["b", "c"])),
    ],
)
@pytest.mark.filterwarnings("ignore:.* is copied to")
def test_both_changes_stand(tmp_path, base, first, second, merged):
    def run(play=lambda kept: None):
        game = Game(size=(16, 16), renderer="sdl")
        game.resource(Saves).folder = tmp_path
        game.add_resource(kept := Kept(copy.deepcopy(base)), persist=True)
        game.add_system(lambda: play(kept))
        game.run(ticks=1)
        return kept.value

    def meanwhile(kept):
        file.write_bytes(theirs)
        kept.value = second

    run(lambda kept: setattr(kept, "value", first))
    theirs = (file := tmp_path / "persistent.data").read_bytes()
    file.unlink()
    for found in run(meanwhile), run():
        assert np.array_equal(found, merged) if type(found) is np.ndarray else found == merged


def test_a_misspelt_rule_is_refused_at_once():
    @dataclass
    class Purse:
        coins: int = field(default=0, metadata={"merge": "summ"})

    with pytest.raises(ValueError, match=r"Purse\.coins.*'sum'"):
        Game().add_resource(Kept(Purse()), persist=True)
