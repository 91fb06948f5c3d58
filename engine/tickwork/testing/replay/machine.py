"""The platform and library versions that a recording's checksums depend on."""

import platform
from importlib import metadata
from typing import Any

import numpy as np


def describe() -> str:
    """The system, its processor and the libraries, separated by commas."""

    def version(package: str) -> str:
        try:
            return f"{package} {metadata.version(package)}"
        except metadata.PackageNotFoundError:  # a frozen game
            return package

    packages = ", ".join(map(version, ("tickwork", "numpy", "pymunk")))
    # NumPy picks its trigonometry by the processor, and the last bits differ.
    config: Any = np.show_config(mode="dicts")
    simd = config.get("SIMD Extensions", {}).get("found", [])[-1:]
    return f"{' '.join([platform.system(), platform.machine(), *simd])}, {packages}"
