"""Finding a game's own modules, detecting changes, and importing them again."""

import importlib
import importlib.util
import os
import sys
import sysconfig
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from types import ModuleType

from tickwork.content.folder import Stamp, stamp
from tickwork.core.errors import BadValue

_DEMOS = "tickwork.demos"


class GameModules:
    """The game's module, and those that it imports from its folder or from its package."""

    def __init__(self, module: ModuleType) -> None:
        file = getattr(module, "__file__", None) or ""
        if not file.endswith(".py"):
            raise BadValue(f"--watch needs the source of {module.__name__}, which has no .py file")
        self._name, self._file = module.__name__, Path(file).absolute()
        demo = self._name.startswith(f"{_DEMOS}.")
        self._package = _DEMOS if demo else self._name.partition(".")[0]
        depth = 0 if demo else self._name.count(".") + hasattr(module, "__path__")
        self._root = self._file.parents[depth].resolve()
        self._libraries = [
            Path(sysconfig.get_path(name)).resolve() for name in ("stdlib", "purelib", "platlib")
        ]
        self._verdicts: dict[str, bool] = {}
        self._stamps: dict[Path, Stamp] = {self._file: stamp(self._file)}
        self._moving: dict[Path, Stamp] | None = None
        self._imported = 0
        self._note_imports()

    def modules(self) -> dict[str, ModuleType]:
        """Those that are imported now, by name."""
        return {name: m for name, m in sys.modules.copy().items() if self._is_own(name, m)}

    def changed(self) -> bool:
        """Whether a file has changed, and then been still for one look: editors write in steps."""
        if len(sys.modules) != self._imported:  # a system may import as it runs
            self._note_imports()
        now, before = {path: stamp(path) for path in self._stamps}, self._moving
        self._moving = None if now == self._stamps else now
        return now == before != self._stamps

    @contextmanager
    def reimported(self) -> Iterator[ModuleType]:
        """The game's module, imported again. If the block raises, the old modules are put back."""
        old, search = self.modules(), list(sys.path)
        # Stamped before the reading, so that a write during it is seen at the next look.
        self._stamps = {path: stamp(path) for path in self._stamps}
        for path in self._stamps:
            _drop_bytecode(path)
        for name in old:
            del sys.modules[name]
        importlib.invalidate_caches()
        try:
            yield self._import()
        except BaseException as error:
            self._watch_failed_imports(error)
            for name in self.modules():
                del sys.modules[name]
            sys.modules.update(old)
            sys.path[:] = search
            raise
        sys.path[:] = dict.fromkeys(sys.path)  # a game that adds to it does so at each import
        self._stamps = {path: self._stamps.get(path) or stamp(path) for path in self._files()}

    def place_of(self, error: BaseException) -> str | None:
        """The file and line of the game's own code that an error came from."""
        places = [f"{os.path.relpath(f, self._root)}:{line}" for f, line in self._places(error)]
        return places[-1] if places else None

    def _import(self) -> ModuleType:
        if "." in self._name:
            return importlib.import_module(self._name)
        spec = importlib.util.spec_from_file_location(self._name, self._file)
        assert spec and spec.loader
        module = sys.modules[self._name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

    def _files(self) -> set[Path]:
        files = (vars(module).get("__file__") for module in self.modules().values())
        return {self._file, *(Path(file).absolute() for file in files if file)}

    def _note_imports(self) -> None:
        self._imported = len(sys.modules)
        self._stamps = {path: stamp(path) for path in self._files()} | self._stamps

    def _watch_failed_imports(self, error: BaseException) -> None:
        """It may be in a module that never finished importing, or that is not yet written."""
        files = self._files() | {Path(file).absolute() for file, _ in self._places(error)}
        if isinstance(error, ModuleNotFoundError) and error.name:
            for folder in {self._root, *map(Path, filter(self._is_inside, sys.path))}:
                missing = folder.joinpath(*error.name.split("."))
                files |= {missing, missing.with_suffix(".py")}
        self._stamps = {path: stamp(path) for path in files} | self._stamps

    def _places(self, error: BaseException) -> list[tuple[str, int]]:
        places = [
            (frame.f_code.co_filename, line)
            for frame, line in traceback.walk_tb(error.__traceback__)
            if not self._is_engines(frame.f_globals.get("__name__", ""))
        ]
        if isinstance(error, SyntaxError) and error.filename:
            places.append((error.filename, error.lineno or 1))
        return [place for place in places if self._is_inside(place[0])]

    def _is_engines(self, name: str) -> bool:
        return name.partition(".")[0] in ("tickwork", "__main__") and not self._in_package(name)

    def _in_package(self, name: str) -> bool:
        return f"{name}.".startswith(f"{self._package}.")

    def _is_own(self, name: str, module: object) -> bool:
        if not issubclass(type(module), ModuleType):  # isinstance believes cffi's stand-ins
            return False
        own = object.__getattribute__(module, "__dict__")  # getattr would wake a lazy module
        file = own.get("__file__")
        if file and not str(file).endswith(".py"):  # a compiled one cannot be imported twice
            return False
        if self._is_engines(name) or own.get("__name__") == "__main__":
            return False
        places = [file] if file else own.get("__path__", ())
        return self._in_package(name) or any(map(self._is_inside, places))

    def _is_inside(self, place: str) -> bool:
        """Whether a path is in the game's folder, and not in an environment that is kept there."""
        if place not in self._verdicts:
            path = Path(place).resolve()
            self._verdicts[place] = (
                not place.startswith("<")
                and path.is_relative_to(self._root)
                and not any(map(path.is_relative_to, self._libraries))
                and "site-packages" not in path.parts
            )
        return self._verdicts[place]


def _drop_bytecode(source: Path) -> None:
    """Python trusts it if the source has the same length and is from the same second."""
    with suppress(OSError):
        os.unlink(importlib.util.cache_from_source(str(source)))
