"""Users' data comes back as it was, or is refused by name."""

from collections import Counter, OrderedDict, defaultdict, deque
from dataclasses import dataclass, fields, is_dataclass
from enum import Enum, Flag, IntEnum, StrEnum
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
import pygame
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tickwork import Children, Game, Position, SaveError, World

Suit, Rank = Enum("Suit", "CUPS COINS"), IntEnum("Rank", "LOW HIGH")
Word, Wall = StrEnum("Word", "YES NO"), Flag("Wall", {"N": 1, "E": 2, "FAR": 1 << 70})


class Tag: ...


class Cell(NamedTuple):
    x: Any
    y: Any = 0


@dataclass
class Holder:
    value: Any = None


@dataclass(frozen=True, slots=True)
class Sealed:
    value: Any


def described(value):
    """The value with the exact type of everything in it."""
    if is_dataclass(value):
        inside = [described(getattr(value, field.name)) for field in fields(value)]
    elif isinstance(value, dict):
        inside = list(map(described, value.items()))
    elif isinstance(value, set | frozenset):
        inside = sorted(repr(described(each)) for each in value)
    elif isinstance(value, list | tuple | deque):
        inside = getattr(value, "maxlen", None), list(map(described, value))
    elif isinstance(value, np.ndarray):
        inside = value.dtype, value.shape, value.tolist(), value.flags.writeable
    elif isinstance(value, pygame.Vector2):
        inside = tuple(value)
    else:
        inside = None if isinstance(value, Tag) else repr(value)
    return type(value), inside


members = st.sampled_from([*Suit, *Rank, *Word, Wall(0), Wall.N | Wall.E, Wall.FAR])
numbers = st.integers() | st.integers(-(2**80), 2**80) | st.floats(allow_nan=False)
atoms = st.none() | st.booleans() | numbers | st.text() | st.binary() | members
keys = atoms | st.tuples(atoms, atoms) | st.frozensets(atoms, max_size=3) | atoms.map(Sealed)
finite = st.floats(allow_nan=False, allow_infinity=False)
others = [Tag(), float("nan"), pygame.Rect(1, 2, 3, 4), pygame.FRect(0.1, 2, 3, 4)]
others += [pygame.Color(1, 2, 3, 4), np.eye(2, dtype="f4"), np.zeros((0, 3), bool), np.array(7)]
data = st.recursive(
    keys | st.builds(pygame.Vector2, finite, finite) | st.sampled_from(others),
    lambda inner: st.one_of(
        *(st.lists(inner, max_size=4).map(cls) for cls in (list, tuple, deque)),
        st.lists(inner, max_size=3).map(lambda each: deque(each, 5)),
        *(st.dictionaries(keys, inner, max_size=3), st.sets(keys, max_size=4)),
        *(inner.map(cls) for cls in (Holder, Sealed, Cell)),
    ),
    max_leaves=10,
)


def build():
    game = Game(size=(8, 8), max_entities=10)
    game.register(Suit, Rank, Word, Wall, Tag, Cell, Holder, Sealed)
    return game


@settings(
    max_examples=120, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(data)
def test_data_comes_back_with_its_types(path, value):
    old, new, heard = build(), build(), []
    entity = old.world.spawn(Holder(value))
    old.add_resource(Holder(value))
    old.world.emit(Holder(value))
    old.save(path)
    new.load(path)
    assert new.checksum() == old.checksum()

    def listen(world: World):
        heard.extend(world.events(Holder))

    new.add_system(listen)
    new.step()
    found = [new.world.get(entity, Holder), new.resource(Holder), *heard]
    assert [described(each.value) for each in found] == [described(value)] * 3


class Loose:
    def __init__(self):
        self.hidden = 1


class Slotted:
    __slots__ = ("hidden",)


class Stack(list): ...


@dataclass
class Named(dict):
    name: str = ""


def endless():
    value = []
    value.append(value)
    return value


UNSAVABLE = [
    *(len, lambda: 0, (n for n in ()), object(), Tag, 1j, range(3), pygame.Surface((1, 1))),
    *(Loose(), Slotted(), Stack([1]), Named(), defaultdict(int), Counter("a"), OrderedDict(a=1)),
    *(np.array(["a"]), np.array([None]), bytearray(1), "\ud800", {"\ud800": 1}, endless()),
]


@pytest.mark.parametrize("value", UNSAVABLE, ids=lambda value: type(value).__name__)
def test_what_cannot_be_saved_names_its_field(path, value):
    game = build()
    entity = game.world.spawn(Holder())
    game.world.get(entity, Holder).value = Sealed([value])
    with pytest.raises(SaveError, match=rf"entity {entity}: Holder\.value\.value"):
        game.save(path)
    assert not list(path.parent.iterdir())


def test_a_save_that_would_not_load_does_not_replace_one_that_does(path):
    game = build()
    entity = game.world.spawn(Position(1, 2, z=float("inf")), Holder())
    game.save(path)
    good = path.read_bytes()
    game.world.get(entity, Position).x = float("nan")
    with pytest.raises(SaveError, match=r"Position\.x"):
        game.save(path)
    game.world.add(entity, Position(), Holder(bytes(33 << 20)))
    with pytest.raises(SaveError, match="limit"):
        game.save(path)
    assert path.read_bytes() == good


Held = TypeVar("Held")


@dataclass
class Stack(Generic[Held]):
    top: Held


def test_a_generic_dataclass_that_was_made_with_its_parameter(tmp_path):
    game = Game()
    game.world.spawn(Stack[int](3))
    game.add_resource(Stack[str]("ace"))
    game.save(tmp_path / "a.save")
    game.load(tmp_path / "a.save")
    assert (game.world.single(Stack)[1], game.resource(Stack)) == (Stack(3), Stack("ace"))


@pytest.mark.parametrize(
    ("value", "cause"), [(Children(Position()), "for spawning"), (np.ones(2, complex), "complex")]
)
def test_a_refusal_gives_advice_that_can_be_followed(tmp_path, value, cause):
    game = Game()
    game.add_resource(Stack(value))
    with pytest.raises(SaveError, match=cause):
        game.save(tmp_path / "a.save")
