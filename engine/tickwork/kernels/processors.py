"""The processors that a frozen game's loops are compiled for, since the player's is unknown."""

import functools
import platform
import sys
from pathlib import Path

FOLDER = "tickwork/loops"
"""In a frozen game, with a folder for each processor."""

_V3 = "avx avx2 bmi bmi2 cx16 f16c fma lzcnt movbe popcnt sahf sse3 sse4.1 sse4.2 ssse3 xsave"
_X86 = {"x86-64-v3": _V3.split(), "x86-64": []}


def targets() -> dict[str, list[str]]:
    """LLVM's names for them, the fastest first, each with the features that it needs."""
    return _X86 if platform.machine().lower() in ("x86_64", "amd64") else {"generic": []}


@functools.cache
def shipped_folders() -> list[Path]:
    """The folders of loops that came with a frozen game and will run here, the fastest first."""
    if not (bundle := getattr(sys, "_MEIPASS", None)):
        return []
    from llvmlite import binding

    try:
        has = binding.get_host_cpu_features()
    except RuntimeError:  # LLVM cannot tell, on some systems
        has = {}
    fitting = (name for name, needs in targets().items() if all(map(has.get, needs)))
    return [Path(bundle, FOLDER, name) for name in fitting]
