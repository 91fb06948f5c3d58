from collections import deque, namedtuple
from dataclasses import dataclass
from enum import Enum

import numpy as np
import pygame
import pytest

from tickwork import Body, Box, Packed
from tickwork.devtools.inspector.formatting import describe


class Heat(Packed):
    degrees: float = 1 / 3
    source: str = "sun"


@dataclass(slots=True)
class Holder:
    value: object


class Tag: ...


class Touchy:
    def __init__(self):
        self._count = 1

    @property
    def next(self):
        self._count += 1

    def __repr__(self):
        raise RuntimeError


class Broken(int):
    def __repr__(self):
        raise RuntimeError


Mood = Enum("Mood", "CALM")


@pytest.mark.parametrize(
    ("component", "lines"),
    [
        (Heat(), [("degrees", "0.333"), ("source", "'sun'")]),
        (Tag(), []),
        (Touchy(), [("_count", "1")]),
        (Mood.CALM, [("", "Mood.CALM")]),
        (namedtuple("Cell", "x y")(1, 2.0), [("x", "1"), ("y", "2")]),
        (Holder(Touchy()), [("value", "Touchy(_count=1)")]),
        (Holder([Broken(), 1e-9]), [("value", "[<unreadable: RuntimeError>, 1e-09]")]),
        (Holder({"a": pygame.Vector2(1, 2)}), [("value", "{'a': Vector2(1, 2)}")]),
        (Holder(np.zeros((900, 800), "u1")), [("value", "900 by 800 array of uint8")]),
    ],
)
def test_each_kind_of_component(component, lines):
    assert describe(component) == lines


def test_the_engines_own_show_their_public_fields_in_order():
    lines = describe(Body(Box(2, 3)))
    assert lines[0] == ("shape", "Box(w=2, h=3, offset=(0, 0))")
    assert not any(name.startswith("_") for name, _ in lines)


@pytest.mark.parametrize("kind", [list, set, deque, dict.fromkeys])
def test_a_huge_collection_gives_its_size_and_its_start(kind):
    ((_, text),) = describe(Holder(kind(range(100_000))))
    assert text.startswith("100,000 items: ") and len(text) < 150


def test_a_value_that_contains_itself_ends():
    loop = Holder([])
    loop.value += [loop] * 50
    ((_, text),) = describe(loop)
    assert "Holder(value=[Holder(" in text and len(text) < 200
