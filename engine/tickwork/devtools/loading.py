"""From a name on the command line to a built game."""

import ast
import functools
import importlib
import importlib.util
import inspect
import os
import pkgutil
import sys
import sysconfig
import traceback
from collections.abc import Mapping
from pathlib import Path
from types import CodeType, ModuleType

from tickwork.app.game import Game
from tickwork.core.errors import BadType, BadValue, NotFound, near_miss, suggest

_DEMOS = "tickwork.demos"
_WORDS = {"true": True, "false": False, "none": None}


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
    if is_file(target):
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


def split(game: str) -> tuple[str, str | None]:
    """The two parts of `game.py:function`. The second may be left out."""
    target, _, function = game.rpartition(":")
    named = target and function.isidentifier()  # a Windows path has a colon too
    return (target, function) if named else (game, None)


def is_file(target: str) -> bool:
    """Whether a game's name is that of a file, rather than of a module."""
    return target.endswith(".py") or not all(part.isidentifier() for part in target.split("."))


def existing(given: Path) -> Path:
    """A game's file in full, if it is there."""
    if not os.path.isfile(given):
        hint = suggest(given.name, _scripts(given.parent))
        raise NotFound(f"there is no file {str(given)!r}{hint}")
    return given.resolve()


def _load_file(given: Path) -> ModuleType:
    path = existing(given)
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
    function: str = "build",
    settings: Mapping[str, str] | None = None,
    seed: int | None = None,
    count: int | None = None,
    renderer: str | None = None,
) -> Game:
    """Call a module's `build`. `settings` are more arguments, as they were typed."""
    name, make = name_of(module), getattr(module, function, None)
    if not callable(make):
        advice = "; a game is a module with `def build() -> Game`"
        if function != "build":
            own = inspect.getmembers(module, inspect.isfunction)
            advice = suggest(function, (n for n, f in own if f.__module__ == module.__name__))
        raise NotFound(f"{name} has no {function}(){advice}")
    signature = inspect.signature(make)
    arguments: dict[str, object] = {
        key: _value(key, text, signature) for key, text in (settings or {}).items()
    }
    arguments |= {k: v for k, v in {"seed": seed, "count": count}.items() if v is not None}
    for key, value in arguments.items():
        try:
            signature.bind_partial(**{key: value})
        except TypeError:
            hint = (
                near_miss(key, signature.parameters) or f"; write `def {function}({key}={value!r})`"
            )
            raise BadValue(f"{name}'s {function} takes no {key}{hint}") from None
    try:
        signature.bind(**arguments)
    except TypeError as error:
        raise BadType(f"{name}'s {function} is {error}; give it a default") from None
    game = make(**arguments)
    if not isinstance(game, Game):
        raise BadType(f"{name}'s {function}() must return a Game, not {game!r}")
    if renderer is not None:
        game.renderer = renderer
    return game


def _value(key: str, text: str, signature: inspect.Signature) -> object:
    """What was typed, as the kind of value that the parameter's default is."""
    default = signature.parameters[key].default if key in signature.parameters else None
    if isinstance(default, str):
        return text
    try:
        value = _WORDS[text.lower()] if text.lower() in _WORDS else ast.literal_eval(text)
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        value = text
    if isinstance(default, int | float) and not isinstance(value, int | float | None):
        kind = "true or false" if isinstance(default, bool) else "a number"
        raise BadValue(f"--set: {key} takes {kind}, not {text!r}")
    return value


def is_users(code: CodeType, scope: Mapping[str, object]) -> bool:
    """Whether some code, with these globals, is a game's: not a library's or the engine's."""
    module = str(scope.get("__name__", ""))
    if module.startswith("tickwork."):
        return module.startswith(_DEMOS)
    return not code.co_filename.startswith(("<", *_libraries()))


def users_lines(error: BaseException) -> list[str]:
    """The game's own places in a traceback, outermost first."""
    return [
        f"{Path(frame.f_code.co_filename).name}:{line}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if is_users(frame.f_code, frame.f_globals)
    ]


@functools.cache
def _libraries() -> list[str]:
    return [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
