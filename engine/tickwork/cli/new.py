"""Start a project: a small game with its assets and tests."""

import os
import shlex
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Mapping
from contextlib import ExitStack, suppress
from pathlib import Path

from tickwork.core.errors import BadValue, Refused


def declare(parser: ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.add_argument("folder", metavar="DIR", help="made if need be; no file is overwritten")


def execute(options: Namespace) -> int:
    """Carry out the command."""
    from tickwork.cli.scaffold import origin, project  # no other command needs their imports

    if not options.folder:
        raise BadValue("the folder's name is empty; for the current folder, write .")
    given = Path(os.path.expanduser(options.folder))
    # `missing/../game` is no reason to make `missing`.
    folder = Path(os.path.realpath(given)) if ".." in given.parts else given
    name = Path(os.path.abspath(folder)).name
    title, package, engine = project.title_of(name), project.package_name(name), origin.find()
    files = project.files(title, package, engine.requirement)
    _create({folder / path: data for path, data in files.items()})

    steps = [] if os.path.samefile(folder, os.curdir) else [f"cd {_quoted(folder)}"]
    steps.append(f"tickwork run {package}.game")
    print(f"Made {title}. To play it:\n")
    print("".join(f"    {step}\n" for step in steps))
    print(f"The game is {Path(package, 'game.py')}. To test it:\n")
    print("    pip install pytest\n    pytest")
    if engine.caveat:
        advice = "See" if engine.requirement else "Add it to"
        print(f"\n{engine.caveat}\n{advice} `dependencies` in pyproject.toml.")
    return 0


def _create(files: Mapping[Path, bytes]) -> None:
    """Write all of the files or none, and replace nothing."""
    folders = sorted({parent for path in files for parent in path.parents})
    if clashes := [
        *(f"{p} is not a folder" for p in folders if os.path.lexists(p) and not os.path.isdir(p)),
        *(f"{path} already exists" for path in files if os.path.lexists(path)),
    ]:
        more = f", and so do {len(clashes) - 3} more" if len(clashes) > 4 else ""
        raise Refused(f"nothing was written: {', '.join(clashes[: 3 if more else 4])}{more}")
    with ExitStack() as undo:
        try:
            for path in folders:
                if not os.path.isdir(path):
                    path.mkdir()
                    undo.callback(_attempt, path.rmdir)
            for path, data in files.items():
                with open(path, "xb") as file:  # "x", in case it has appeared since the check
                    undo.callback(_attempt, path.unlink)
                    file.write(data)
        except OSError as error:
            raise Refused(
                f"nothing was written: {path} cannot be made: {error.strerror or error}"
            ) from None
        undo.pop_all()


def _attempt(remove: Callable[[], None]) -> None:
    with suppress(OSError):
        remove()


def _quoted(folder: Path) -> str:
    text = os.path.join(os.curdir, folder) if str(folder).startswith("-") else str(folder)
    return f'"{text}"' if os.name == "nt" else shlex.quote(text)
