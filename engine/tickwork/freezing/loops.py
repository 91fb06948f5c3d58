"""Compiling the loops while a game is frozen, so that no player waits for it."""

import importlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

from tickwork.freezing.art import TableEntry
from tickwork.kernels import processors

MODULES = ("tickwork.kernels.compiled", "tickwork.kernels.pack")


def compiled(work: Path) -> list[TableEntry]:
    """The files to bundle. Numba has one target in a process, so each gets a process."""
    shutil.rmtree(work, ignore_errors=True)
    compilers = []
    for name in processors.targets():
        (work / name).mkdir(parents=True)
        env = os.environ | {"NUMBA_CPU_NAME": name, "NUMBA_CPU_FEATURES": ""}
        command = sys.executable, "-P", "-m", __name__, work / name
        compilers.append(subprocess.Popen(command, env=env))
    statuses = [compiler.wait() for compiler in compilers]
    if any(statuses):
        raise SystemExit("Tickwork: the loops did not compile; --exclude-module numba goes without")
    files = sorted(work.glob("*/*"))
    return [(str(processors.FOLDER / file.relative_to(work)), str(file), "DATA") for file in files]


if __name__ == "__main__":
    from tickwork.kernels.cache import LoopCache

    LoopCache.export_to = Path(sys.argv[1])
    for module in MODULES:
        importlib.import_module(module)
