"""Bundles the engine and its compiled loops, the game's assets, and the licences."""

import os
import time
from pathlib import Path
from typing import Any

from PyInstaller.config import CONF
from PyInstaller.lib.modulegraph.modulegraph import ExcludedModule
from PyInstaller.utils.hooks import collect_data_files, logger

from tickwork import kernels
from tickwork.assets import ART
from tickwork.core import libraries
from tickwork.freezing import art, loops, metadata, modules

hiddenimports = modules.needed()
datas = collect_data_files("tickwork.render.gpu")  # the shaders
datas += collect_data_files("fontpkg_inter", includes=["files/*.ttf"])
excludedimports = list(modules.UNWANTED)


def hook(api: Any) -> None:
    """Called once PyInstaller has followed the game's imports."""
    graph = api.module_graph
    sources = modules.of_the_game(graph.iter_graph())
    for name in hiddenimports:  # now, so that the libraries which these import are known
        graph.import_hook(name, api.module)
    _add_loops(api)
    _leave_out_readline(graph, sources)
    _add_assets(api, sources)
    files = {node.identifier: Path(node.filename) for node in graph.iter_graph() if node.filename}
    texts, lacking = metadata.licences(files, [name for name in files if files[name] in sources])
    for name in lacking:
        logger.warning("Tickwork: %s comes with no licence text, so add one yourself", name)
    api.add_datas([*texts, *metadata.versions(modules.VERSIONED), _library_list(files)])


def _add_loops(api: Any) -> None:
    if not kernels.available() or "numba" in api.analysis.excludes:
        logger.info("Tickwork: bundling no compiled loops, since Numba is missing or left out")
        return
    logger.info("Tickwork: compiling the loops; --exclude-module numba goes without them")
    for name in loops.MODULES:
        api.module_graph.import_hook(name, api.module)
    api.add_datas(loops.compiled(Path(CONF["workpath"], "tickwork-loops")))


def _add_assets(api: Any, sources: dict[Path, str]) -> None:
    found, warnings = art.find(sources)
    if api.module_graph.find_node("tickwork.assets"):  # the game borrows the demos' art
        found += [(f, f"tickwork/assets/{f.name}") for f in ART.glob("[!_.]*") if f.is_dir()]
    for folder, place in found:
        logger.info("Tickwork: bundling %s as %s", folder, place)
        entries, left = art.files(folder, place)
        api.add_datas(entries)
        for path in left:
            logger.info("Tickwork: leaving out %s, a working file or a backup", path)
    for warning in warnings:
        logger.warning("Tickwork: %s", warning)


def _leave_out_readline(graph: Any, sources: dict[Path, str]) -> None:
    """It is under the GPL, and only the likes of pdb try it, unless the game itself does."""
    node = graph.find_node("readline")
    if node is None:
        graph.lazynodes["readline"] = None
    elif not any(Path(each.filename or "") in sources for each in graph.incoming(node) if each):
        node.__class__ = ExcludedModule  # `excludedimports` reaches only the engine's own imports


def _library_list(files: dict[str, Path]) -> art.TableEntry:
    """The file that keeps a save from naming a library's types, as their paths do elsewhere."""
    path = Path(CONF["workpath"], "tickwork-libraries.txt")
    path.write_text("\n".join(modules.of_libraries(files)), encoding="utf-8")
    # Dated ahead, or PyInstaller would reuse this build's list of files, and miss new art.
    os.utime(path, (ahead := time.time() + 365 * 86_400, ahead))
    return libraries.LIST, str(path), "DATA"
