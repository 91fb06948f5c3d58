"""Loops compiled by Numba, for the `fast` extra.

Each has a NumPy twin beside the code that calls it, and the two must agree bit for bit. Nothing
here imports Numba until `Kernels.load`, because that takes half a second.
"""

import importlib
import importlib.util
from typing import Any

from tickwork.ecs.errors import Refused


def available() -> bool:
    """Whether Numba is installed."""
    return importlib.util.find_spec("numba") is not None


class Kernels:
    """Holds the compiled loops once they are loaded; until then `compiled` is None."""

    def __init__(self) -> None:
        self.compiled: Any = None

    def load(self) -> None:
        """Compile every loop, or read it from the disk cache, so that none compiles in play."""
        try:
            self.compiled = importlib.import_module("tickwork.kernels.compiled")
        except ImportError as error:
            raise Refused(
                f"the compiled renderer needs Numba, from the `fast` extra ({error})"
            ) from None
