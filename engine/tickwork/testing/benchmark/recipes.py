"""A game as the command line names it, and running that in a process of its own."""

import gc
import importlib.machinery
import importlib.util
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any

from tickwork.core.errors import BadValue, NotFound, Refused, TickworkError
from tickwork.devtools import loading
from tickwork.testing.benchmark import remote, revisions
from tickwork.testing.benchmark.results import Result
from tickwork.testing.benchmark.subjects import Ending, Local, Subject


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """How to build a game and play it."""

    name: str
    target: str
    """A demo, a module or a file."""
    function: str | None = None
    """By default `build`, or a demo's `autoplay` if it has one."""
    settings: Mapping[str, str] = field(default_factory=dict)
    seed: int | None = None
    count: int | None = None
    renderer: str | None = None
    draw: bool = True
    replay: Path | None = None
    output: Path | None = None
    """A picture that the command will write, which must not be one of the game's assets."""
    copy: "Copy | None" = None

    def subject(self, module: ModuleType) -> Local:
        """The game, in this process."""
        plays_itself = self.target in loading.demo_names() and hasattr(module, "autoplay")
        build = partial(
            loading.build,
            module,
            function=self.function or ("autoplay" if plays_itself and not self.replay else "build"),
            settings=self.settings,
            seed=self.seed,
            count=self.count,
            renderer=self.renderer,
        )
        return Local(build, self.name, draw=self.draw, replay=self.replay, output=self.output)


@dataclass(frozen=True)
class Copy:
    """A revision's files. As an import hook, it takes the working tree's modules from them."""

    tree: Path
    folder: Path

    def place(self, path: str | Path) -> Path:
        """The copy's version of a path. One outside the tree, or an installed one, stays."""
        path = Path(path).resolve()
        prefix = Path(sys.prefix).resolve()
        installed = path.is_relative_to(prefix) and not self.tree.is_relative_to(prefix)
        if installed or "site-packages" in path.parts or not path.is_relative_to(self.tree):
            return path
        return self.folder / path.relative_to(self.tree)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        """An editable install would otherwise lead the old game to today's modules."""
        others = (each.find_spec(name, None) for each in sys.meta_path if each is not self)
        if path is not None or not (spec := next(filter(None, others), None)):
            return None
        for source in spec.submodule_search_locations or [spec.origin or ""]:
            if os.path.isabs(source) and (old := self.place(source)) != Path(source).resolve():
                if found := importlib.machinery.PathFinder.find_spec(name, [str(old.parent)]):
                    return found
                raise ModuleNotFoundError(f"{name} is not in that revision", name=name)
        return None


@contextmanager
def at_revision(recipe: Recipe, revision: str) -> Iterator[Recipe]:
    """The same game, from a temporary copy of its whole repository at a git revision."""
    source = _source(recipe.target)
    tree = revisions.root_of(source.parent)
    commit = revisions.commit_of(tree, revision)
    with TemporaryDirectory(prefix="tickwork-", ignore_cleanup_errors=True) as folder:
        copy = Copy(tree, Path(folder, tree.name).resolve())
        revisions.export(tree, commit, copy.folder)
        if copy.place(source) == source or not copy.place(source).exists():
            raise NotFound(f"--against: {revision} has no {source.relative_to(tree).as_posix()}")
        copy.place(Path.cwd()).mkdir(parents=True, exist_ok=True)
        target = str(copy.place(source)) if loading.is_file(recipe.target) else recipe.target
        yield replace(recipe, name=f"{recipe.name} at {revision}", target=target, copy=copy)


def _source(target: str) -> Path:
    """A game's file, or its package. Nothing is imported, which would write to the tree."""
    if target in loading.demo_names():
        raise BadValue(f"--against needs your game's file or module, and {target} is a demo")
    if loading.is_file(target):
        return loading.existing(Path(target))
    name = target.partition(".")[0]
    here = importlib.machinery.PathFinder.find_spec(name, [os.getcwd()])
    spec = here or importlib.util.find_spec(name)
    if name == "tickwork" or not spec or not (spec.has_location or spec.submodule_search_locations):
        raise NotFound(f"--against: there is no file or module of yours called {target!r}")
    return Path(spec.origin or next(iter(spec.submodule_search_locations or ()))).resolve()


@contextmanager
def apart(recipe: Recipe) -> Iterator[Subject]:
    """A game in a process of its own, so that it shares no modules and no memory with another."""
    # -B: importing the game must leave no __pycache__ in the working tree.
    with remote.Remote(["-B", "-c", f"from {__name__} import serve; serve()"]) as process:
        yield _Proxy(recipe, process)


class _Proxy:
    def __init__(self, recipe: Recipe, process: remote.Remote) -> None:
        self.name, self._recipe, self._process = recipe.name, recipe, process

    def start(self) -> int | None:
        length: int | None = self._call("start", self._recipe)
        return length

    def play(self, ticks: int) -> list[float]:
        seconds: list[float] = self._call("play", ticks)
        return seconds

    def warmed_up(self) -> None:
        self._call("warmed_up")

    def ending(self) -> Ending:
        ending: Ending = self._call("ending")
        return ending

    def finish(self, ticks: int) -> Result:
        result: Result = self._call("finish", ticks)
        return result

    def _call(self, method: str, *arguments: object) -> Any:
        try:
            return self._process.call(method, *arguments)
        except ChildProcessError as error:
            raise Refused(f"{self.name} crashed: {error}") from None
        except TickworkError as error:
            error.add_note(f"in {self.name}")
            raise


def serve() -> None:
    """The other process."""
    subject: Local | None = None

    def answer(method: str, *arguments: Any) -> object:
        nonlocal subject
        try:
            if method == "start":
                subject = subject or _open(*arguments)
                gc.unfreeze()
                gc.collect()  # or the last run's game would be freed on this one's clock
                return subject.start()
            if method == "warmed_up":
                gc.freeze()  # as `game.run` does
            return getattr(subject, method)(*arguments)
        except TickworkError as error:
            for line in loading.users_lines(error)[-1:]:  # a traceback cannot be sent
                error.add_note(line)
            return error

    remote.serve(answer)


def _open(recipe: Recipe) -> Local:
    if copy := recipe.copy:
        sys.path[:] = [str(copy.place(each)) for each in sys.path]
        sys.meta_path.insert(0, copy)
        os.chdir(copy.place(Path.cwd()))
    return recipe.subject(loading.load_any(recipe.target))
