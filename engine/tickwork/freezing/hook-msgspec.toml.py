"""It needs tomli only before Python 3.11. PyInstaller would take setuptools' copy, and the rest."""

excludedimports = ["tomli"]
