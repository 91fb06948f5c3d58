"""The files of a new project: the template, under the project's own names."""

import importlib.util
import json
import keyword
import re
import sys
import unicodedata
from importlib import metadata
from pathlib import Path
from string import Template

_TEMPLATE = Path(__file__).parents[1] / "template"

_RESERVED = re.compile(
    r"tests?|build|dist|venv|conftest|con|prn|aux|nul|(com|lpt)\d"  # folders, and Windows's devices
    r"|tickwork|pygame|pip|setuptools|wheel|numba|llvmlite|pyinstaller"  # may be installed later
    r"|py|pytest|pluggy|iniconfig|packaging|colorama"
)


def package_name(folder: str) -> str:
    """A name to import the game by, which hides no other module and replaces no other package."""
    letters = (c for c in unicodedata.normalize("NFKD", folder) if not unicodedata.combining(c))
    name = "_".join(re.findall(r"[a-z0-9]+", "".join(letters).casefold()))[:60].strip("_")
    name = f"game_{name}" if name[:1].isdigit() else name or "my_game"
    while _taken(name):
        name += "_game"
    return name


def _taken(name: str) -> bool:
    if keyword.iskeyword(name) or name in sys.stdlib_module_names or _RESERVED.fullmatch(name):
        return True
    try:
        needs = metadata.requires(name) or ()
    except metadata.PackageNotFoundError:
        spec = importlib.util.find_spec(name)
        return bool(spec and spec.origin)  # a bare folder, such as the project's own, has none
    return not any(re.match(r"tickwork\b", need) for need in needs)  # an earlier try at this game


def title_of(folder: str) -> str:
    """What to call the game in its window and README."""
    words = "".join(c if c.isprintable() and c not in "_-" else " " for c in folder).split()
    return " ".join(word[0].upper() + word[1:] for word in words) or "My Game"


def files(title: str, package: str, requirement: str | None) -> dict[Path, bytes]:
    """Each file's contents, by its path in the project."""
    if requirement:
        engine = ["# Tickwork is on no package index, so this says where it came from."]
        engine.append(f"{json.dumps(requirement)},")
    else:
        engine = [
            "# Tickwork is on no package index, and its bare name could fetch a stranger's code.",
            "# Say where yours is, as a folder, a wheel or a git+https address:",
            '# "tickwork @ file:///path/to/tickwork",',
        ]
    words = {
        "title": title,
        "package": package,
        "name": package.replace("_", "-"),
        "engine": "\n".join(f"    {line}" for line in engine),
    }
    quoted = json.dumps(title, ensure_ascii=False)
    texts = {
        "pyproject.toml": Template(_text("pyproject.toml.in")).substitute(words),
        "README.md": Template(_text("README.md.in")).substitute(words),
        ".gitignore": _text("gitignore.in"),
        f"{package}/__init__.py": "",
        f"{package}/game.py": _text("game.py").replace('"Star Hop"', quoted),
        "tests/test_game.py": _text("test_game.py").replace("tickwork.cli.template", package),
    }
    assets = sorted((_TEMPLATE / "assets").glob("[!.]*"))
    return {Path(name): text.encode() for name, text in texts.items()} | {
        Path(package, "assets", path.name): path.read_bytes() for path in assets
    }


def _text(name: str) -> str:
    return (_TEMPLATE / name).read_text(encoding="utf-8")
