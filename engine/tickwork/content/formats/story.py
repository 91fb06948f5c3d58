"""Story files: items and dialogue in TOML."""

from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from tickwork.content.source import BadFile, Source
from tickwork.content.story_data import Dialogue, Item, Line, Script
from tickwork.core.errors import suggest


def read_story(paths: Iterable[Path]) -> Script:
    """The entries of some files, which may refer to each other's but not repeat them."""
    script, source = Script({}, {}), Source()
    homes: dict[tuple[str, str], Path] = {}
    for path in paths:
        with source.reading(path) as data:
            for section, entries in _table(source, source.toml(data), Script._fields).items():
                with source.at(section):
                    entries = _table(source, entries)
                for name, entry in entries.items():
                    with source.at(f"{section}.{name}"):
                        if (home := homes.setdefault((section, name), path)) != path:
                            raise source.error(f"it is also in {home}")
                        if section == "items":
                            script.items[name] = _item(source, name, entry)
                        else:
                            script.dialogue[name] = _dialogue(source, name, entry)
    for name, dialogue in script.dialogue.items():
        for topic in (*dialogue.shows, *dialogue.hides):
            if topic not in script.dialogue:
                raise BadFile(
                    f"{homes['dialogue', name]}, dialogue.{name}: "
                    f"there is no dialogue {topic!r}{suggest(topic, script.dialogue)}"
                )
    return script


def _table(source: Source, value: Any, keys: Collection[str] | None = None) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise source.error(f"it must be a table, under a [heading], not {value!r}")
    for key in value:
        if keys is not None and key not in keys:
            raise source.error(f"it cannot have {key!r}{suggest(key, keys)}")
    return value


def _text(source: Source, what: str, value: Any) -> str:
    if not isinstance(value, str):
        raise source.error(f"{what} must be text in quotes, not {value!r}")
    return value.strip()


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _item(source: Source, name: str, entry: Any) -> Item:
    entry = _table(source, entry, Item.__match_args__)
    fields = {key: _text(source, key, value) for key, value in entry.items()}
    return Item(fields.get("title", name), fields.get("text", ""), fields.get("image"))


def _dialogue(source: Source, name: str, entry: Any) -> Dialogue:
    entry = _table(
        source, entry if isinstance(entry, dict) else {"lines": entry}, Dialogue.__match_args__
    )
    lines = [_line(source, n, line) for n, line in enumerate(_list(entry.get("lines", [])), 1)]
    if not lines:
        raise source.error("it has no lines")
    shows, hides = (
        tuple(_text(source, f"each of {key}", topic) for topic in _list(entry.get(key, [])))
        for key in ("shows", "hides")
    )
    return Dialogue(_text(source, "title", entry.get("title", name)), tuple(lines), shows, hides)


def _line(source: Source, number: int, line: Any) -> Line:
    if not isinstance(line, dict):
        return Line("", _text(source, f"its line {number}", line))
    if len(line) != 1:
        raise source.error(f'its line {number} must have one speaker, as {{ Ada = "Hello." }} does')
    ((speaker, text),) = line.items()
    return Line(speaker, _text(source, f"its line {number}", text))
