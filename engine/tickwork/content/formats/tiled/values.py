"""Numbers, flags, colours and custom properties, from text or from JSON."""

import re
from pathlib import Path
from typing import Any

from tickwork.components.values.colour import RGBA
from tickwork.content.formats.model import Reference
from tickwork.content.formats.tiled.markup import Node
from tickwork.content.source import Source, path_from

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


def properties(node: Node, folder: Path, source: Source) -> dict[str, Any]:
    """A node's custom properties. Those that name files are from `folder`, and need not exist."""
    listed = node.get("properties") or []
    if isinstance(listed, dict):  # JSON before 1.2
        types = node.get("propertytypes") or {}
        listed = [{"name": k, "value": v, "type": types.get(k)} for k, v in listed.items()]
    found = {}
    for each in listed:
        with source.at(f"property {each['name']!r}"):
            found[words(each, "name")] = _value(each, folder, source)
    return found


def _value(node: Node, folder: Path, source: Source) -> Any:
    value = node.get("value")
    match node.get("type"):
        case "int":
            return int(float(value) if isinstance(value, str) and "." in value else value or 0)
        case "float":
            return float(value or 0)
        case "bool":
            return flag(node, "value")
        case "color":
            return colour(node, "value")
        case "file":
            return path_from(folder, name) if (name := words(node, "value")) else None
        case "object":
            return Reference(target) if (target := int(value or 0)) else None
        case "class" if "members" in node:
            return properties({"properties": node["members"]}, folder, source)
    # In JSON, the members of a class have no types, and the items of a list have.
    if isinstance(value, dict):
        return properties({"properties": value}, folder, source)
    if isinstance(value, list):
        items = (v if isinstance(v, dict) and "value" in v else {"value": v} for v in value)
        with source.at(""):
            return [_value(item, folder, source) for item in items]
    return value
