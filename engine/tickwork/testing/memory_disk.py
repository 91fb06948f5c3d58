"""Saves that are kept in memory, for a game that a program plays."""

from pathlib import Path

from tickwork.state import files
from tickwork.state.disk import Disk
from tickwork.state.schema import SaveError

Saved = dict[str, tuple[files.Label, bytes]]
"""Each save's label and state, by its file's name."""


def memory_disk(saved: Saved) -> Disk:
    """A disk whose files are the entries of `saved`, whatever folder the game names."""

    def read(path: Path) -> bytes:
        if path.name not in saved:
            raise SaveError("No such file or directory")
        return saved[path.name][1]

    def write(path: Path, label: files.Label, state: bytes, make_folder: bool) -> None:
        saved[path.name] = label, state

    def remove(path: Path) -> None:
        saved.pop(path.name, None)

    def scan(folder: Path) -> list[files.SaveFile]:
        slots = sorted(name for name in saved if name.endswith(files.SUFFIX))
        return [files.SaveFile(name.removesuffix(files.SUFFIX), saved[name][0]) for name in slots]

    return Disk(
        read=read,
        write=write,
        remove=remove,
        scan=scan,
        exists=lambda path: path.name in saved,
        hints=lambda folder: [each.name for each in scan(folder)],
    )
