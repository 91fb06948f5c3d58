"""`Story`: the text of items and dialogue, by name."""

import copy
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import TypeVar

from tickwork.components import Choices, TextBox, Topics
from tickwork.content.folder import Folder, PathLike, locate
from tickwork.content.story_data import Dialogue, Item, Line, Script
from tickwork.core import checks
from tickwork.core.errors import NotFound, suggest
from tickwork.ecs.resources import provided

T = TypeVar("T")


@provided()
class Story:
    """Class data from each `story.toml` and `*.story.toml` in the assets folder. It is not saved.

    The files are read when an entry is first asked for.
    """

    def __init__(self, folder: Folder) -> None:
        self._folder = folder
        self._added: list[Path] = []
        self._script: Script | None = None
        self._settled = False
        self._built: Story | None = None
        """Once a file has been added in play, the story that a new run has."""

    @property
    def items(self) -> Mapping[str, Item]:
        """Every item by name."""
        return MappingProxyType(self._entries().items)

    @property
    def dialogues(self) -> Mapping[str, Dialogue]:
        """Every dialogue entry by name."""
        return MappingProxyType(self._entries().dialogue)

    def add(self, path: PathLike) -> None:
        """Read a file of any name too, and the others again. A bad one changes nothing."""
        added = [*self._added, locate(path, also=self._folder.root)]
        built = self._built or (copy.copy(self) if self._settled else None)
        self._script, self._added, self._built = self._read(added), added, built

    def item(self, name: str) -> Item:
        """An item's `title`, `text` and `image`."""
        return self._find("item", name, self.items)

    def dialogue(self, name: str) -> Dialogue:
        """An entry's `title`, `lines`, `shows` and `hides`."""
        return self._find("dialogue", name, self.dialogues)

    def perform(self, name: str, topics: Topics) -> None:
        """Mark a topic as performed, and show and hide the topics that its entry names."""
        dialogue = self.dialogue(name)
        topics.perform(name)
        topics.show(*dialogue.shows)
        topics.hide(*dialogue.hides)

    def _entries(self) -> Script:
        if self._script is None:
            self._script = self._read(self._added)
        return self._script

    def _files(self, added: list[Path]) -> list[Path]:
        every = (path for paths in self._folder.files().values() for path in paths)
        found = {p.resolve() for p in every if f".{p.name}".lower().endswith(".story.toml")}
        return sorted(found.union(added))

    def _read(self, added: list[Path]) -> Script:
        from tickwork.content.formats.story import read_story  # most games need no reader

        return read_story(self._files(added))

    def _find(self, kind: str, name: str, entries: Mapping[str, T]) -> T:
        if checks.text(f"the name of the {kind}", name) not in entries:
            files = " or ".join(map(str, self._files(self._added)))
            where = f" in {files}" if files else ", and no story.toml in the assets folder"
            raise NotFound(f"there is no {kind} {name!r}{where}{suggest(name, entries)}")
        return entries[name]


def settle(story: Story) -> None:
    """Note that the game is built."""
    story._settled = True


def as_built(story: Story) -> Story:
    """The story that a new run of the game has: without the files that were added in play."""
    return story._built or story


def line_of(story: Story, box: TextBox) -> tuple[Line, bool]:
    """What a box is showing, and whether that is its last line."""
    if box.entry is None:
        return Line(box.speaker, box.text), True
    lines = story.dialogue(box.entry).lines
    at = min(box.line, len(lines) - 1)  # the entry may have been cut since a save
    return Line(lines[at].speaker or box.speaker, lines[at].text), at == len(lines) - 1


def labels_of(story: Story, choices: Choices) -> list[str]:
    """The options as the player reads them."""
    if choices.labels is None:
        return list(choices.options)
    find = story.item if choices.labels == "items" else story.dialogue
    return [find(option).title for option in choices.options]
