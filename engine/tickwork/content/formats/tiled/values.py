"""Numbers, flags and colours, from text or from JSON."""

import re

from tickwork.components.values.colour import RGBA
from tickwork.content.formats.tiled.markup import Node

_LARGEST = 2**32


def number(node: Node, key: str, default: float | None = None) -> float:
    """A finite number, which must be there unless it has a default."""
    value = node[key] if default is None else node.get(key, default)
    try:
        if abs(result := float(value)) <= _LARGEST:
            return result
    except (TypeError, ValueError):
        pass
    raise ValueError(f"{key} should be a number within {_LARGEST:,} of 0, not {value!r:.40}")


def whole(node: Node, key: str, default: int | None = None, *, low: int = -_LARGEST) -> int:
    """A whole number."""
    value = number(node, key, default)
    if value % 1 or value < low:
        wanted = "a whole number" if value % 1 else f"at least {low}"
        raise ValueError(f"{key} should be {wanted}, not {value:g}")
    return int(value)


def flag(node: Node, key: str, default: bool = False) -> bool:
    """True or false."""
    value = node.get(key, default)
    if value not in (0, 1, "0", "1", "false", "true"):
        raise ValueError(f"{key} should be true or false, not {value!r:.40}")
    return value in (1, "1", "true")


def words(node: Node, key: str, default: str = "") -> str:
    """Text."""
    value = node.get(key) or default
    if not isinstance(value, str):
        raise ValueError(f"{key} should be text, not {value!r:.40}")
    return value


def choice(node: Node, key: str, *options: str) -> str:
    """One of some words, of which the first is the default."""
    if (value := words(node, key, options[0])) not in options:
        raise ValueError(f"{key} should be one of {', '.join(options)}, not {value!r:.40}")
    return value


def opacity(node: Node) -> float:
    """From 0 to 1."""
    return min(max(number(node, "opacity", 1), 0), 1)


def colour(node: Node, key: str) -> RGBA | None:
    """From #AARRGGBB or #RRGGBB, or None if it is not set."""
    if not (digits := words(node, key).removeprefix("#")):
        return None
    if not re.fullmatch(r"([0-9a-fA-F]{2}){3,4}", digits):
        raise ValueError(f"{key} should be a colour such as #ff8800, not {node[key]!r:.40}")
    alpha, red, green, blue = bytes.fromhex(digits.rjust(8, "f"))
    return red, green, blue, alpha
