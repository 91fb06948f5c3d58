"""Names that match however their accents are stored, as some file systems store them apart."""

import unicodedata
from collections.abc import Iterator, Mapping
from typing import TypeVar

T = TypeVar("T")


def composed(name: str) -> str:
    """The name in Unicode's composed form, NFC."""
    return unicodedata.normalize("NFC", name)


class ByName(Mapping[str, T]):
    """A mapping whose keys are composed, as is any key that it is asked for."""

    def __init__(self, entries: Mapping[str, T]) -> None:
        self._entries = {composed(name): value for name, value in entries.items()}

    def __getitem__(self, name: str) -> T:
        return self._entries[composed(name)]

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)
