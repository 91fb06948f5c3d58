"""The keyboard's layout: which key is in each physical place."""

from collections.abc import Mapping
from string import ascii_lowercase, digits
from types import MappingProxyType
from typing import NamedTuple

PHYSICAL = "physical_"
"""Before the name of a key on a US keyboard, means whichever key is in that place."""

PLACES = (
    *ascii_lowercase, *digits, "minus", "equals", "left_bracket", "right_bracket", "backslash",
    "semicolon", "quote", "backquote", "comma", "period", "slash", "less",
)  # fmt: skip
"""The keys that layouts move about. "less" is the extra one beside a European left Shift."""


class Key(NamedTuple):
    """The key in one place."""

    control: str
    """Its own name; or if it has none, such as Ö, one that no other key of the layout has."""
    label: str = ""
    """What is printed on it, where its control does not say."""


Layout = Mapping[str, Key]
"""By place, the keys that differ from a US keyboard's."""

US: Layout = MappingProxyType({})
