"""Checking the files that a command will write, so that it overwrites nothing else."""

import os
import stat
import tempfile
from argparse import Namespace
from collections.abc import Iterable
from contextlib import suppress
from itertools import combinations
from pathlib import Path

from tickwork.app.game import Game
from tickwork.content.asset_store import AssetStore
from tickwork.content.folder import walk
from tickwork.core.atomic import AtomicFile
from tickwork.core.errors import BadValue, Refused
from tickwork.state import files

_STARTS = {".png": b"\x89PNG", ".gif": b"GIF8"}


def checked(option: str, path: Path, suffix: str = ".png") -> Path:
    """The path in full, if a picture can go there. Ask before the work that would be lost."""
    if path.suffix.lower() != suffix:
        raise BadValue(f"{option} needs a name that ends in {suffix}, not {str(path)!r}")
    if not os.path.isdir(path.parent):
        raise BadValue(f"{option}: there is no folder {str(path.parent)!r}")
    if os.path.isdir(path) or not os.access(path if os.path.exists(path) else path.parent, os.W_OK):
        raise Refused(f"{option}: {path} cannot be written")
    if _is_of_another_kind(path, suffix):
        raise Refused(f"{option} would overwrite {path}, which is not a {suffix[1:].upper()}")
    return path.absolute()  # the game may change folder


def checked_gif(options: Namespace) -> Path | None:
    """The path of `--gif` in full, if there is one and it will do."""
    if (path := options.gif) is None:
        if options.gif_shrink:
            raise BadValue("--gif-shrink needs --gif FILE")
        return None
    full = checked("--gif", path, ".gif")
    try:
        target = Path(os.path.realpath(full))
        with suppress(FileNotFoundError):
            if not stat.S_ISREG(target.stat().st_mode):
                raise OSError("it is not a file")
        # It is written beside its place. Where Windows denies that, `tempfile` tries for hours.
        with AtomicFile(target):
            pass
    except OSError as error:
        raise Refused(f"--gif: {path} cannot be written: {error.strerror or error}") from None
    return full


def checked_recording(path: Path) -> Path:
    """The path of `--record` in full. `record` itself looks at what is there."""
    if path.suffix.lower() in (".py", files.SUFFIX):  # as from `run --record game.py other.py`
        raise BadValue(f"--record names the file to write, which cannot be {path.name}")
    return path.absolute()


def check_apart(outputs: dict[str, Path | None]) -> None:
    """Raise if two options name one file."""
    named = [(option, path) for option, path in outputs.items() if path]
    for (one, path), (other, twin) in combinations(named, 2):
        if _same(path, twin):
            raise BadValue(f"{one} and {other} both name {path.name}")


def spare_inputs(inputs: Iterable[Path], *outputs: Path | None) -> None:
    """Raise if an output would take the place of a file that the command reads."""
    present = [path for path in outputs if path and os.path.exists(path)]
    for source in inputs if present else ():
        if any(_same(path, source) for path in present):
            raise Refused(f"the picture would overwrite {source}, which is read to make it")


def spare_assets(game: Game, *outputs: Path | None) -> None:
    """Raise if an output is a file that a game has loaded, or may yet load from its folder."""
    asset_store = game.resource(AssetStore)
    spare_inputs(read_by(asset_store), *outputs)
    present, root = [path for path in outputs if path and path.exists()], asset_store.folder.root
    if present and root:
        # The walk finds the files that a link leads to, and the other test those that are hidden.
        hit = [asset for asset, _ in walk(root) if any(_same(asset, path) for path in present)]
        for path in hit or (path for path in present if path.resolve().is_relative_to(root)):
            raise Refused(f"the picture would overwrite {path}, which is one of the game's assets")


def read_by(asset_store: AssetStore) -> list[Path]:
    """Every file that its assets came from."""
    return [path for origin in asset_store.origins.values() for path in origin.files]


def unnamed_picture(name: str) -> Path:
    """Where a picture goes that nobody named: here, unless that cannot be written."""
    folder = Path.cwd() if os.access(".", os.W_OK) else Path(tempfile.mkdtemp())
    return checked("the picture", folder / f"tickwork-{name}.png")


def _same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


def _is_of_another_kind(path: Path, suffix: str) -> bool:
    """By its first bytes, if it has any, and by its name once links are followed."""
    if not os.path.isfile(path):
        return False
    with suppress(OSError), open(path, "rb") as file:
        if (start := file.read(4)) and start != _STARTS[suffix]:
            return True
    return path.resolve().suffix.lower() != suffix
