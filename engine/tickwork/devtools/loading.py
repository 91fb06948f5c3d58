"""From a name on the command line to a built game."""

import importlib
import importlib.util
import inspect
import os
import pkgutil
import sys
from pathlib import Path
from types import ModuleType

from tickwork.app.game import Game
from tickwork.core.errors import BadType, BadValue, NotFound, suggest

_DEMOS = "tickwork.demos"


def demo_names() -> list[str]:
    """The demos, in alphabetical order."""
    folders = importlib.import_module(_DEMOS).__path__
    names = (module.name for module in pkgutil.iter_modules(folders))
    return sorted(name for name in names if not name.startswith("_"))


def load_demo(name: str) -> ModuleType:
    """Import a demo."""
    if name not in demo_names():
        raise NotFound(f"there is no demo {name!r}{suggest(name, demo_names())}")
    return importlib.import_module(f"{_DEMOS}.{name}")


def load_any(target: str) -> ModuleType:
    """Import a demo, a file or a module."""
    return load_demo(target) if target in demo_names() else load(target)


def load(target: str) -> ModuleType:
    """Import a Python file, or a module from the current folder or the path."""
    if target.endswith(".py") or not all(part.isidentifier() for part in target.split(".")):
        return _load_file(Path(target))
    sys.path.insert(0, os.getcwd())
    try:
        return importlib.import_module(target)
    except ModuleNotFoundError as error:
        if not f"{target}.".startswith(f"{error.name}."):
            raise  # the game is there, and something that it imports is not
    if target in demo_names():
        raise NotFound(f"there is no module {target!r}; for the demo, use `tickwork demo {target}`")
    hint = suggest(target, [*demo_names(), *_scripts(Path())])
    raise NotFound(f"there is no file or module {target!r}{hint}")


def _load_file(given: Path) -> ModuleType:
    if not os.path.isfile(given):
        hint = suggest(given.name, _scripts(given.parent))
        raise NotFound(f"there is no file {str(given)!r}{hint}")
    path = given.resolve()
    # Under its own name where that is free, so that a sibling which imports it gets this copy.
    name = path.stem
    if name in sys.modules or not name.isidentifier():
        name = "__game__"
    spec = importlib.util.spec_from_file_location(name, path)
    if spec is None or spec.loader is None:
        raise BadValue(f"{given} is not a Python file")
    sys.path.insert(0, str(path.parent))
    module = sys.modules[name] = importlib.util.module_from_spec(spec)  # dataclasses look there
    spec.loader.exec_module(module)
    return module


def _scripts(folder: Path) -> list[str]:
    return [path.name for path in folder.glob("*.py")] if os.path.isdir(folder) else []


def name_of(module: ModuleType) -> str:
    """What to call a game in reports and file names."""
    if module.__name__ == "__game__":
        return Path(module.__file__ or "game").stem
    return module.__name__.rpartition(".")[2]


def build(
    module: ModuleType,
    *,
    seed: int | None = None,
    count: int | None = None,
    renderer: str | None = None,
) -> Game:
    """Call a module's `build`."""
    name, function = name_of(module), getattr(module, "build", None)
    if not callable(function):
        raise NotFound(f"{name} has no build(); a game is a module with `def build() -> Game`")
    signature, arguments = inspect.signature(function), {}
    for option, key, value, usual in (
        ("--seed", "seed", seed, 0),
        ("--sweep", "count", count, 1000),
    ):
        if value is not None:
            arguments[key] = value
            try:
                signature.bind_partial(**arguments)
            except TypeError:
                raise BadValue(
                    f"{option} needs `def build({key}={usual})`, and {name}'s build takes no {key}"
                ) from None
    try:
        signature.bind(**arguments)
    except TypeError as error:
        raise BadType(f"{name}'s build is {error}; give it a default") from None
    game = function(**arguments)
    if not isinstance(game, Game):
        raise BadType(f"{name}'s build() must return a Game, not {game!r}")
    if renderer is not None:
        game.renderer = renderer
    return game
