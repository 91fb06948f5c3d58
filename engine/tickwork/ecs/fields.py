"""The kinds of field a packed component can have, beyond a plain float or bool."""

import ctypes
import math
from collections.abc import Collection, Sequence
from typing import Any, ClassVar, Generic, Self, TypeVar, overload

import numpy as np

from tickwork.core import checks
from tickwork.core.ids import BuiltId
from tickwork.ecs.interning import Interned, find, intern, text_of

Read = TypeVar("Read")
Write = TypeVar("Write")


class Field(Generic[Read, Write]):
    """A field that validates and converts what is written to it.

    Its bytes are the hidden ctypes field `_name`. Without a default (`...`) it is required.
    """

    ctype: Any = ctypes.c_double
    in_columns: ClassVar[bool] = True
    """Whether the stored numbers mean something to a user of `world.columns`."""
    limits: tuple[float, float] | None = -math.inf, math.inf
    """The least and the most that its column may hold. None if no range tells what is valid."""
    holds_ids = False
    """Whether its numbers are entities. A game's own field shows that by being given one."""

    def __init__(self, default: Any = ...) -> None:
        self.default = default
        self.label = ""
        self.slot: Any = None

    def encode(self, value: Any) -> Any:
        """What ctypes should store for `value`."""
        raise NotImplementedError

    def decode(self, stored: Any) -> Any:
        """What the user reads back."""
        return stored

    @overload
    def __get__(self, instance: None, owner: type) -> Self: ...
    @overload
    def __get__(self, instance: object, owner: type) -> Read: ...
    def __get__(self, instance: object, owner: type) -> Any:
        return self if instance is None else self.decode(self.slot.__get__(instance))

    def __set__(self, instance: object, value: Write) -> None:
        self.slot.__set__(instance, self.encode(value))


class Number(Field[float, float]):
    """A finite float within limits."""

    def __init__(self, default: Any = ..., *, low: float = -math.inf, high: float = math.inf):
        super().__init__(default)
        self.limits = self.low, self.high = low, high

    def encode(self, value: Any) -> float:
        return checks.number(self.label, value, low=self.low, high=self.high)


class Whole(Field[int, int]):
    """A 64-bit integer. ctypes alone would wrap one that does not fit."""

    ctype = ctypes.c_int64

    def encode(self, value: Any) -> int:
        if type(value) is BuiltId:
            self.holds_ids = True
        return checks.whole(self.label, value)


class Entity(Whole):
    """Another entity's id."""

    holds_ids = True


class OptionalEntity(Field[int | None, int | None]):
    """Another entity's id, or None, which a column holds as 0."""

    ctype = ctypes.c_int64
    holds_ids = True

    def encode(self, value: Any) -> int:
        return 0 if value is None else checks.whole(self.label, value)

    def decode(self, stored: int) -> int | None:
        return stored or None


class Index(Field[int, int]):
    """A count from 0, in 32 bits."""

    ctype = ctypes.c_int32
    limits = 0, math.inf

    def encode(self, value: Any) -> int:
        return checks.whole(self.label, value, low=0, high=2**31 - 1)


class Name(Field[str, str]):
    """Interned text, which may be limited to a few options."""

    ctype = ctypes.c_int32
    in_columns = False

    def __init__(self, default: Any = ..., *, options: Collection[str] = ()) -> None:
        super().__init__(default)
        self.options = options

    def interned(self, value: Any) -> Interned:
        """The checked text. Its code means that text only while the result is held."""
        if self.options:
            return intern(checks.choice(self.label, value, self.options))
        return (type(value) is str and find(value)) or intern(self._checked(value))

    def _checked(self, value: Any) -> str:
        return checks.text(self.label, value)

    def encode(self, value: Any) -> int:
        return self.interned(value).code

    def __set__(self, instance: Any, value: str) -> None:
        text = self.interned(value)
        self.slot.__set__(instance, text.code)
        if (live := instance._b_base_) is None:
            instance._hold_texts()
        elif text.code not in live.texts:
            live.texts.add_new(text)

    def decode(self, stored: int) -> str:
        return text_of(stored)


class Pair(Field[checks.Point, Sequence[float]]):
    """Two finite floats; a column of them has the shape (n, 2)."""

    ctype: Any = ctypes.c_double * 2

    def encode(self, value: Any) -> checks.Point:
        return checks.point(self.label, value)

    def decode(self, stored: Any) -> checks.Point:
        return stored[0], stored[1]


class Factors(Pair):
    """Two factors from 0 to a million, kept to 7 digits so that a crowd's records stay small."""

    ctype = ctypes.c_float * 2
    limits = 0, 1e6

    def encode(self, value: Any) -> checks.Point:
        x, y = (checks.number(self.label, n, low=0, high=1e6) for n in super().encode(value))
        return x, y

    def decode(self, stored: Any) -> checks.Point:
        # The shortest digits that mean these bits, so that 1.1 reads back as 1.1.
        return float(str(np.float32(stored[0]))), float(str(np.float32(stored[1])))


class Choice(Field[str, str]):
    """One of a few words, stored as its place among them. So new ones go last."""

    ctype = ctypes.c_uint8
    in_columns = False

    def __init__(self, *options: str) -> None:
        super().__init__(options[0])
        self.options = options

    def encode(self, value: Any) -> int:
        return self.options.index(checks.choice(self.label, value, self.options))

    def decode(self, stored: int) -> str:
        return self.options[min(stored, len(self.options) - 1)]  # a load refuses any beyond
