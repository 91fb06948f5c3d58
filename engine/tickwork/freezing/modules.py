"""Which modules a frozen game holds."""

import importlib.util
from collections.abc import Iterable
from pathlib import Path
from typing import Any

UNWANTED = ("numba", "llvmlite")
VERSIONED = ("tickwork", "numpy", "pymunk")
"""A recording names their versions."""

_APART = ("assets", "components", "demos", "systems")
"""Subpackages that are beside the engine's folder in an editable install, not inside it."""
_LEFT_OUT = ("__main__", "assets", "cli", "demos", "freezing", "testing")
"""Bundled only if the game itself imports them."""
_PLAIN_KERNELS = ("workers", "layout")
"""The others are Numba's loops."""


def sources() -> dict[str, Path]:
    """The file of each of the engine's modules."""
    found = {}
    for package in ("tickwork", *(f"tickwork.{name}" for name in _APART)):
        spec = importlib.util.find_spec(package)
        assert spec and spec.origin
        folder = Path(spec.origin).parent
        for path in folder.rglob("*.py"):
            parts = path.relative_to(folder).with_suffix("").parts
            if all(part.isidentifier() for part in parts):
                found[".".join([package, *parts]).removesuffix(".__init__")] = path
    return found


def needed() -> list[str]:
    """The modules to bundle. Many are imported by name on first use, which PyInstaller misses."""

    def wanted(name: str) -> bool:
        part, _, rest = name.partition(".")[2].partition(".")
        return rest in ("", *_PLAIN_KERNELS) if part == "kernels" else part not in _LEFT_OUT

    return sorted(filter(wanted, sources()))


def of_the_game(nodes: Iterable[Any]) -> dict[Path, str]:
    """The sources in PyInstaller's graph that use the engine, each with its folder once frozen."""
    found = {}
    for node in nodes:
        kind, parts = type(node).__name__, str(node.identifier).split(".")
        if kind not in ("Script", "SourceModule", "Package"):
            continue
        if kind != "Script" and parts[0] == "tickwork":
            continue
        path = Path(node.filename)
        if path.is_file() and b"tickwork" in path.read_bytes():
            package = {"Script": [], "SourceModule": parts[:-1], "Package": parts}[kind]
            found[path] = "/".join(package)
    return found
