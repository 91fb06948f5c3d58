"""Finding a game's assets folders without running it."""

import ast
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from tickwork.content.folder import bundled, projects_of, walk

TableEntry = tuple[str, str, str]
"""A file for PyInstaller: its place in the bundle, its path and its kind."""

_WORKING = re.compile(
    r"""(?ix) .*\.(
        psd|psb|ai|kra|krz|xcf|ora|clip|sai2?|pdn|procreate|af(design|photo)?|pxo|pyxel|piskel|blend
        |aup3?|flp|als|rpp|mmpz?|tiled-session  # editors' own formats, which the engine cannot read
        |bak\d*|backup|old|orig|rej|tmp|sw[op]|blend\d+|rpp-bak|crash  # backups
    ) | .*~ | \#.*\# | .*-autosave\.\w+ | thumbs\.db | desktop\.ini"""
)


def find(sources: Mapping[Path, str]) -> tuple[list[tuple[Path, str]], list[str]]:
    """The folders to bundle, each with its place, and warnings of those that cannot be.

    `sources` has the game's files, each with the folder that it will be in once frozen.
    """
    found, warnings = list[tuple[Path, str]](), []
    for source, home in sources.items():
        named = set(_named(source))
        for name in sorted({"assets", *named}):
            folder, said = (source.parent / name).resolve(), f"{source.name} has assets={name!r}"
            if Path(name).anchor:
                warnings.append(f"{said}, which will not be on a player's machine")
            elif source.resolve().is_relative_to(folder):
                if name in named:  # with build/, dist/ and whatever else is lying about
                    warnings.append(f"{said}, which is the whole project: use --add-data")
            elif folder.is_dir():
                found.append((folder, bundled(Path(home, name)).as_posix()))
            elif name in named:
                warnings.append(f"{said}, and there is no {folder}")
    return list(dict.fromkeys(found)), warnings


def files(folder: Path, place: str) -> tuple[list[TableEntry], list[Path]]:
    """The files to bundle, and the working files and backups left out. Hidden ones are neither."""
    entries, left = list[TableEntry](), list[Path]()

    def enter(inner: Path) -> bool:
        if backups := _is_backups(inner):
            left.append(inner)
        return not backups

    for path, _ in walk(folder, enter):
        if _WORKING.fullmatch(path.name):
            left.append(path)
        else:
            entries.append((str(place / path.relative_to(folder)), str(path), "DATA"))
    for project in projects_of(folder / "any map"):
        if project.parent != folder:
            entries.append((str(Path(place, project.name)), str(project), "DATA"))
    return entries, left


def _is_backups(folder: Path) -> bool:
    """Whether a folder is Python's cache, or where LDtk keeps copies of a project."""
    project = folder.parent.with_name(f"{folder.parent.name}.ldtk")
    return folder.name == "__pycache__" or (folder.name == "backups" and project.is_file())


def _named(source: Path) -> Iterator[str]:
    """The folders given as `assets="art"`, or as `assets=NAME` after `NAME = "art"`."""
    nodes = list(ast.walk(ast.parse(source.read_bytes())))
    values: dict[str, ast.expr | None] = {}
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, value):
                values[name] = value
    for node in nodes:
        if isinstance(node, ast.keyword) and node.arg == "assets":
            path = _path(node.value, values)
            if path is not None:
                yield path


def _path(node: ast.expr | None, values: Mapping[str, ast.expr | None]) -> str | None:
    """What an expression names, from its file's folder, if it is in one of the usual forms."""
    match node:
        case ast.Constant(str(text)):
            return text
        case ast.Name(name):
            return _path(values.get(name), {k: v for k, v in values.items() if k != name})
        case ast.Attribute(file, "parent") if ast.unparse(file).endswith(
            ("Path(__file__)", "Path(__file__).resolve()")
        ):
            return "."
        case ast.Call(ast.Name("Path"), [argument]):
            return _path(argument, values)
        case ast.BinOp(left, ast.Div(), right):
            start, end = _path(left, values), _path(right, values)
            return None if start is None or end is None else Path(start, end).as_posix()
    return None
