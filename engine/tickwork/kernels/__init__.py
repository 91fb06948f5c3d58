"""Loops compiled by Numba, for the `fast` extra.

Each has a NumPy twin beside the code that calls it, and the two must agree bit for bit. Nothing
here imports Numba until `Kernels.load`, because that takes half a second.
"""

import importlib
import importlib.util
import os
import warnings
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from tickwork.core.errors import Refused
from tickwork.ecs.pool import Rows
from tickwork.kernels.workers import Workers

SWITCH = "TICKWORK_NUMBA"
"""An environment variable. With "0", games run as they do where Numba is not installed."""


def available() -> bool:
    """Whether Numba is installed and allowed, and in a frozen game whether the loops came too."""
    needed = "numba", "tickwork.kernels.compiled"
    return os.environ.get(SWITCH) != "0" and all(map(importlib.util.find_spec, needed))


class Kernels:
    """Holds the compiled loops once they are loaded; until then `compiled` is None."""

    def __init__(self) -> None:
        self.compiled: Any = None
        self.workers = Workers()
        self.enabled = os.environ.get(SWITCH) != "0"
        """Whether they may be loaded."""
        self.required = False
        """Whether failing to load them is an error."""

    @property
    def usable(self) -> bool:
        """Whether they are loaded, or will be by `warm_up`."""
        return self.enabled and (self.compiled is not None or available())

    def warm_up(self) -> None:
        """Load them if they can be used. Never in play, where it would stall."""
        if not self.usable:
            self.compiled, self.enabled = None, False
        elif self.compiled is None:
            try:
                self.load()
            except Refused as error:
                if self.required:
                    raise
                warnings.warn(f"{error}; going on without it", stacklevel=3)
                self.enabled = False

    @property
    def packing(self) -> Any:
        """The GPU back end's loops if the others are loaded. A game in software is spared them."""
        return self.compiled and self._packing

    @cached_property
    def _packing(self) -> Any:
        return importlib.import_module("tickwork.kernels.pack")

    def filter_rows(self, loop: Callable[..., Rows], rows: Rows, *arguments: Any) -> Rows:
        """Run a loop that takes rows and returns those it leaves; on several cores, if many."""
        left = self.workers.split(len(rows), lambda part: loop(rows[part], *arguments))
        return left[0] if len(left) == 1 else np.concatenate(left)

    def load(self) -> None:
        """Compile every loop, or read it from the disk cache, so that none compiles in play."""
        try:
            self.compiled = importlib.import_module("tickwork.kernels.compiled")
        except (ImportError, OSError) as error:  # the second if LLVM's library will not load
            raise Refused(
                f"the compiled renderer needs Numba, from the `fast` extra ({error})"
            ) from None
