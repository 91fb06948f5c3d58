"""Telling an installed library's modules from a game's own."""

import functools
import sys
from pathlib import Path, PurePath

INSTALLED = frozenset({"site-packages", "dist-packages"})
LIST = "tickwork/libraries.txt"
"""Where a frozen game names its libraries, since their paths no longer show what they are."""


def is_library(module: str, file: str) -> bool:
    """Whether a module, loaded from a file, is Python's or an installed package's."""
    package = module.partition(".")[0]
    if package in sys.stdlib_module_names:
        return True
    if bundle := getattr(sys, "_MEIPASS", None):
        return package in _listed(bundle)
    return not INSTALLED.isdisjoint(PurePath(file).parts)


@functools.cache
def _listed(bundle: str) -> frozenset[str]:
    return frozenset(Path(bundle, LIST).read_text(encoding="utf-8").split())
