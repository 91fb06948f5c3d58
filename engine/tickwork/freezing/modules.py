"""Which modules a frozen game holds."""

import pkgutil
from collections.abc import Container, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from tickwork.core.libraries import INSTALLED

UNWANTED = ("dask", "distributed", "line_profiler", "matplotlib", "psutil", "rich")
"""What only the engine's tools import. A game that imports `tickwork.testing` would bring them."""
VERSIONED = ("tickwork", "numpy", "pymunk")
"""A recording names their versions."""

_FROM_C = ("glcontext", "_moderngl")
"""What ModernGL's compiled half imports."""

_FONT = "fontpkg_inter"
"""The built-in font's package, which is asked for its files by name."""

_LEFT_OUT = (
    "__main__",
    "assets",
    "cli",
    "demos",
    "devtools",
    "freezing",
    "gym",
    "kernels",
    "testing",
)
"""Bundled only where an `import` statement leads, as to the inspector."""


def needed() -> list[str]:
    """The modules to bundle. PyInstaller would miss any that is imported by name on first use."""
    return sorted([*_modules("tickwork", Path(__file__).parents[1], _LEFT_OUT), *_FROM_C, _FONT])


def _modules(package: str, folder: Path, left_out: Container[str] = ()) -> Iterator[str]:
    yield package
    for _, name, is_package in pkgutil.iter_modules([str(folder)]):
        if name not in left_out:
            module = f"{package}.{name}"
            yield from _modules(module, folder / name) if is_package else [module]


def of_libraries(files: Mapping[str, Path]) -> list[str]:
    """The top-level names of the installed modules among these."""
    installed = (name for name, path in files.items() if INSTALLED.intersection(path.parts))
    return sorted({name.partition(".")[0] for name in installed})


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
