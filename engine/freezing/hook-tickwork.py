"""Bundles the engine without Numba, and the game's assets."""

from typing import Any

from PyInstaller.utils.hooks import copy_metadata, logger

from tickwork.freezing import art, modules

hiddenimports = modules.needed()
excludedimports = list(modules.UNWANTED)
datas = [entry for name in modules.VERSIONED for entry in copy_metadata(name)]


def hook(api: Any) -> None:
    """Called once PyInstaller has followed the game's imports."""
    found, warnings = art.find(modules.of_the_game(api.module_graph.iter_graph()))
    for folder, place in found:
        logger.info("Tickwork: bundling %s as %s", folder, place)
    for warning in warnings:
        logger.warning("Tickwork: %s", warning)
    api.add_datas([pair for folder, place in found for pair in art.files(folder, place)])
