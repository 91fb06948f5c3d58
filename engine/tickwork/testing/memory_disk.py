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


def overlay_disk() -> Disk:
    """A disk that reads the real saves, but keeps every change to itself."""
    changed: dict[Path, bytes | None] = {}
    summaries: dict[Path, str] = {}

    def write(path: Path, label: files.Label, state: bytes, _: bool) -> None:
        changed[path], summaries[path] = state, label.summary

    def read(path: Path) -> bytes:
        state = changed[path] if path in changed else files.read(path)
        if state is None:
            raise SaveError("it has been deleted")
        return state

    def scan(folder: Path) -> list[files.SaveFile]:
        found = {each.name: each for each in files.scan(folder)}
        for path, state in changed.items():
            if path.parent == folder and path.suffix == files.SUFFIX:
                found.pop(path.stem, None)
                if state is not None:
                    label = files.Label(summary=summaries[path])
                    found[path.stem] = files.SaveFile(path.stem, label)
        return [found[name] for name in sorted(found)]

    def names(folder: Path) -> list[str]:
        return [found.name for found in scan(folder)]

    return Disk(
        read,
        write,
        lambda path: changed.update({path: None}),
        scan,
        lambda path: changed[path] is not None if path in changed else files.exists(path),
        names,
    )
