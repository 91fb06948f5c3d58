"""pygame's own hook, without its font: that is under the GPL, and the engine does not use it."""

# Above that of pygame's own, since only one hook runs for a module.
# $PyInstaller-Hook-Priority: 2

import re
import runpy
from importlib.resources import files
from typing import Any

from PyInstaller.utils.hooks import logger

from tickwork.freezing import modules

_pygames = runpy.run_path(str(files("pygame") / "__pyinstaller" / "hook-pygame.py"))
_fonts = [entry for entry in _pygames["datas"] if entry[0].endswith(".ttf")]
_USES_IT = re.compile(rb"Font\(\s*(None|\)|size=)|SysFont|get_default_font")

datas = [entry for entry in _pygames["datas"] if entry not in _fonts]
binaries = _pygames.get("binaries", [])
hiddenimports = _pygames.get("hiddenimports", [])


def hook(api: Any) -> None:
    """Keep the font for a game that asks pygame for it, or has not been written with Tickwork."""
    sources = modules.of_the_game(api.module_graph.iter_graph())
    asking = [path for path in sources if _USES_IT.search(path.read_bytes())]
    if asking or not sources:
        api.add_datas(_fonts)
    for path in asking:
        logger.warning("Tickwork: bundling pygame's font, which is under the GPL, for %s", path)
