"""Bundles the engine without Numba, and the game's assets."""

import os
import time
from pathlib import Path
from typing import Any

from PyInstaller.config import CONF
from PyInstaller.utils.hooks import copy_metadata, logger

from tickwork.assets import ART
from tickwork.freezing import art, modules

hiddenimports = modules.needed()
excludedimports = list(modules.UNWANTED)
datas = [entry for name in modules.VERSIONED for entry in copy_metadata(name)]


def hook(api: Any) -> None:
    """Called once PyInstaller has followed the game's imports."""
    found, warnings = art.find(modules.of_the_game(api.module_graph.iter_graph()))
    if api.module_graph.find_node("tickwork.assets"):  # the game borrows the demos' art
        found += [(f, f"tickwork/assets/{f.name}") for f in ART.glob("[!_.]*") if f.is_dir()]
    for folder, place in found:
        logger.info("Tickwork: bundling %s as %s", folder, place)
    for warning in warnings:
        logger.warning("Tickwork: %s", warning)
    api.add_datas([entry for folder, place in found for entry in art.files(folder, place)])
    api.add_datas([_never_cached()])


def _never_cached() -> tuple[str, str, str]:
    """A file dated ahead. PyInstaller would otherwise reuse this build's list, and miss new art."""
    (path := Path(CONF["workpath"], "tickwork.stamp")).touch()
    os.utime(path, (ahead := time.time() + 365 * 86_400, ahead))
    return f"tickwork/{path.name}", str(path), "DATA"
