"""What becomes of a persistent value that two copies of a game have both changed."""

from dataclasses import dataclass
from enum import Flag
from math import inf
from typing import Any, NamedTuple

import pytest

from tickwork import Game, Saves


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
    ],
)
@pytest.mark.filterwarnings("ignore:.* is copied to")
def test_both_changes_stand(tmp_path, base, first, second, merged):
    def run(play=lambda kept: None):
        game = Game(size=(16, 16), renderer="sdl")
        game.resource(Saves).folder = tmp_path
        game.add_resource(kept := Kept(base), persist=True)
        game.add_system(lambda: play(kept))
        game.run(ticks=1)
        return kept.value

    def meanwhile(kept):
        file.write_bytes(theirs)
        kept.value = second

    run(lambda kept: setattr(kept, "value", first))
    theirs = (file := tmp_path / "persistent.data").read_bytes()
    file.unlink()
    assert run(meanwhile) == run() == merged
