"""The disk cache of compiled loops, which never stops a game.

Numba's own raises on a damaged file or a full disk, runs damaged machine code, does not notice a
change in a file that a loop imports, and probes its folder with `TemporaryFile`.
"""

import functools
import hashlib
import os
import pickle
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
import platformdirs
from numba.core import caching, compiler, serialize

from tickwork.core import atomic
from tickwork.kernels import processors

_DIGEST = hashlib.sha256().digest_size
_KEPT = 8
"""Files of one loop in a folder: for other processors, Pythons and versions."""


class LoopCache(caching.NullCache):  # type: ignore[misc]
    """One loop's machine code, after its checksum. Whatever goes wrong, the loop is compiled."""

    export_to: Path | None = None
    """A folder that gets a copy of every loop, for a frozen game to carry."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._module = function.__module__
        self._name = f"{self._module.rpartition('.')[2]}.{function.__name__}"

    def load_overload(self, signature: Any, context: Any) -> Any:
        """The loop from the first whole file that has it, or else None."""
        context.refresh()
        name = self._file_name(signature, context)
        shipped = [folder / self._name for folder in processors.shipped_folders()]
        for path in *shipped, *(folder / name for folder in _folders()):
            with suppress(Exception):
                data = path.read_bytes()
                if hashlib.sha256(data[_DIGEST:]).digest() == data[:_DIGEST]:
                    loop = compiler.CompileResult._rebuild(context, *pickle.loads(data[_DIGEST:]))
                    self._export(data)
                    return loop
        return None

    def save_overload(self, signature: Any, loop: Any) -> None:
        """Keep the loop in the first folder that will take it."""
        if loop.library.has_dynamic_globals:  # addresses, which hold for this process only
            return
        code = serialize.dumps(loop._replace(type_annotation=None)._reduce())
        self._export(data := hashlib.sha256(code).digest() + code)
        for folder in _folders():
            with suppress(OSError):
                folder.mkdir(parents=True, exist_ok=True)
                atomic.write(folder / self._file_name(signature, loop.target_context), data)
                for old in sorted(folder.glob(f"{self._name}-*.loop"), key=_age)[_KEPT:]:
                    old.unlink()
                return

    def _export(self, data: bytes) -> None:
        if self.export_to:
            (self.export_to / self._name).write_bytes(data)

    def _file_name(self, signature: Any, context: Any) -> str:
        """It changes with all that the machine code depends on."""
        tools = sys.version, numba.__version__, numba.config.BOUNDSCHECK, str(numba.config.OPT)
        key = tools, context.codegen().magic_tuple(), str(signature), _stamp(self._module)
        return f"{self._name}-{hashlib.sha256(ascii(key).encode('ascii')).hexdigest()[:20]}.loop"


def _folders() -> list[Path]:
    """Where Numba is told to keep its cache, or else beside the code, or else with the user's."""
    if numba.config.CACHE_DIR:
        return [Path(numba.config.CACHE_DIR, "tickwork")]
    beside = [] if getattr(sys, "frozen", False) else [Path(__file__).with_name("__pycache__")]
    return [*beside, platformdirs.user_cache_path("tickwork", appauthor=False) / "loops"]


def _age(path: Path) -> float:
    return -path.stat().st_mtime


@functools.cache
def _stamp(name: str) -> str:
    """A hash of a module, of the loops' modules that it imports, and of the numbers they import."""
    module = sys.modules[name]
    try:
        text = Path(str(module.__file__)).read_text(encoding="utf-8")
    except (OSError, ValueError):  # frozen, or installed without its source
        return str(os.stat(sys.executable).st_mtime_ns)
    imported = re.findall(r"^from (tickwork\.kernels\.\w+) import", text, re.MULTILINE)
    numbers = [item for item in vars(module).items() if type(item[1]) in (int, float)]
    parts = text, numbers, [_stamp(other) for other in imported]
    return hashlib.sha256(ascii(parts).encode("ascii")).hexdigest()
