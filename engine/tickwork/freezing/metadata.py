"""What a frozen game says of its libraries: their versions and licences, and nothing else."""

import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import distribution, packages_distributions
from pathlib import Path

from tickwork.freezing.art import TableEntry

FOLDER = "licenses"

_LICENCE = re.compile(r"(?i)(licen[cs]e|copying|copyright|notice|[al]?gpl)([-_.].*)?")
_CODE = (".py", ".pyc", ".pyi", ".html", ".json")


def versions(names: Iterable[str]) -> Iterator[TableEntry]:
    """The one file that gives each version. Those beside it say where it was installed from."""
    for name in names:
        for file in distribution(name).files or ():
            if file.name in ("METADATA", "PKG-INFO") and file.parent.name.endswith("-info"):
                yield str(Path(file.parent.name, file.name)), str(file.locate()), "DATA"


def licences(modules: Iterable[str], own: Iterable[str] = ()) -> tuple[list[TableEntry], list[str]]:
    """The licence texts of Python and of the libraries with these modules, and who has none.

    The game may be installed too, and needs no text for its `own` modules.
    """
    owners = packages_distributions()
    names, games = (
        {name for module in each for name in owners.get(module.partition(".")[0], ())}
        for each in (modules, own)
    )
    # The second one's loader is the executable.
    texts = {name: _texts(name) for name in sorted(names | {"tickwork", "pyinstaller"})}
    homes = sysconfig.get_path("stdlib"), sys.base_prefix  # the second is for Windows
    texts["Python"] = {
        Path(path.name): path for home in homes if (path := Path(home, "LICENSE.txt")).is_file()
    }
    entries = [
        (str(Path(FOLDER, name, place)), str(path), "DATA")
        for name, found in texts.items()
        for place, path in found.items()
    ]
    having = {name for name in texts for place in texts[name] if place.parts[0] != "sboms"}
    return entries, [name for name in texts if name not in having | games]


def _texts(name: str) -> dict[Path, Path]:
    """A library's licence files and its lists of what is compiled into it, by their new places."""
    found = {}
    for file in distribution(name).files or ():
        parts = file.parts
        declared = parts[0].endswith(".dist-info") and parts[1:2] == ("licenses",)
        named = _LICENCE.fullmatch(file.name) and file.suffix not in _CODE and ".." not in parts
        listed = parts[0].endswith(".dist-info") and parts[1:2] == ("sboms",)
        if (declared or named or listed) and (path := Path(str(file.locate()))).is_file():
            found[Path(*parts[2 if declared else parts[0].endswith("-info") :])] = path
    return found
