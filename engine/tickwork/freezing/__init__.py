"""What PyInstaller needs to freeze a game. It finds this by the `pyinstaller40` entry point."""

from pathlib import Path


def hook_folders() -> list[str]:
    """The folders that hold the engine's hooks."""
    return [str(Path(__file__).parent)]
