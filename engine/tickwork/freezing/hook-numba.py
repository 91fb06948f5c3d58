"""PyInstaller's own hook for Numba, without the libraries that Numba uses only if it finds them."""

# Above that of PyInstaller's own, since only one hook runs for a module.
# $PyInstaller-Hook-Priority: 2

import runpy
from importlib.resources import files

_theirs = runpy.run_path(str(files("_pyinstaller_hooks_contrib") / "stdhooks" / "hook-numba.py"))
_OPTIONAL = "cloudpickle", "coverage", "jinja2", "psutil", "pygments", "setuptools", "yaml"

hiddenimports = _theirs.get("hiddenimports", [])
excludedimports = [*_theirs.get("excludedimports", []), *_OPTIONAL]
