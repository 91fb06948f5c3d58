"""Shows PyInstaller an editable install, whose folders are not laid out as a package."""

import shutil
from pathlib import Path
from typing import Any

from PyInstaller.config import CONF

from tickwork.freezing import modules


def pre_find_module_path(api: Any) -> None:
    """Called before PyInstaller looks for the engine."""
    sources = modules.sources()
    if sources["tickwork"].parent.name == "tickwork":
        return
    copy = Path(CONF["workpath"], "editable")
    shutil.rmtree(copy, ignore_errors=True)
    for name, source in sources.items():
        package = name if source.stem == "__init__" else name.rpartition(".")[0]
        folder = copy.joinpath(*package.split("."))
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy2(source, folder)
    api.search_dirs = [str(copy)]
