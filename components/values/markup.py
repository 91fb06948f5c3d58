"""Markup: tags in square brackets that style parts of a text."""

import functools
import re
from collections.abc import Callable
from typing import NamedTuple

import pygame

from tickwork.components.values.colour import RGBA, rgba
from tickwork.core.errors import BadValue, suggest

ICON = "\ufffc"
"""The character that an inline image stands in for."""

_TOKEN = re.compile(r"\[\[|\[([^\[\]]*)\]|\[")
_SHORT = {"b": "bold", "i": "italic", "color": "colour"}
_TAGS = "bold", "italic", "size=", "colour=", "icon="


class Span(NamedTuple):
    """How a part of a text differs from the whole."""

    colour: RGBA | None = None
    bold: bool = False
    italic: bool = False
    size: int | None = None
    icon: tuple[str, int] | None = None
    """An image's name and frame."""


def escape(text: str) -> str:
    """Markup that shows exactly this text."""
    return text.replace("[", "[[")


@functools.lru_cache(maxsize=256)
def parse(markup: str) -> tuple[tuple[str, Span], ...]:
    """The parts of a text, each with its span. A tag that is not closed lasts to the end."""
    parts, opened, at = [], [("", Span())], 0
    for token in _TOKEN.finditer(markup):
        span = opened[-1][1]
        parts.append((markup[at : token.start()], span))
        at = token.end()
        try:
            if token[0] == "[[":
                parts.append(("[", span))
            elif token[1] is None:
                raise BadValue("it has no ]")
            elif token[1].startswith("/"):
                _close(opened, token[1][1:])
            elif (tag := _open(token[1], span))[1].icon:
                parts.append((ICON, tag[1]))
            else:
                opened.append(tag)
        except BadValue as error:
            shown = markup[token.start() : token.start() + 20] if token[1] is None else token[0]
            raise BadValue(
                f"bad markup tag {shown[:60]!r} at character {token.start()}: {error} "
                "(a plain bracket is written [[, as Text.escape does)"
            ) from None
    parts.append((markup[at:], opened[-1][1]))
    return tuple(part for part in parts if part[0])


def with_icons(markup: str, rename: Callable[[str], str]) -> str:
    """The same markup, with each inline image under its new name."""

    def renamed(token: re.Match[str]) -> str:
        if token[1] and _name(token[1]) == "icon" and (icon := parse(token[0])[0][1].icon):
            return token[0] if (new := rename(icon[0])) == icon[0] else f"[icon={new},{icon[1]}]"
        return token[0]

    return _TOKEN.sub(renamed, markup)


def _name(written: str) -> str:
    name = written.partition("=")[0].strip().lower()
    return _SHORT.get(name, name)


def _open(tag: str, span: Span) -> tuple[str, Span]:
    name, value = _name(tag), tag.partition("=")[2].strip()
    if name == "bold" and not value:
        return name, span._replace(bold=True)
    if name == "italic" and not value:
        return name, span._replace(italic=True)
    if name == "size":
        if not re.fullmatch("[0-9]{1,4}", value) or not 1 <= int(value) <= 1024:
            raise BadValue("a size is a whole number from 1 to 1024, as in [size=24]")
        return name, span._replace(size=int(value))
    if name == "icon":
        if not (found := re.fullmatch(r"(.+?)(?:, *([0-9]{1,9}))?", value)):
            raise BadValue("it needs an image's name, as in [icon=sword] or [icon=items,3]")
        return name, span._replace(icon=(found[1], int(found[2] or 0)))
    colours = pygame.colordict.THECOLORS
    if name == "colour" or (not value and (name in colours or name.startswith("#"))):
        return name, span._replace(colour=rgba("a colour", value or name))
    hint = suggest(name, [*_TAGS, *colours])
    raise BadValue(f"it is not a colour, or one of {', '.join(_TAGS)}{hint}")


def _close(opened: list[tuple[str, Span]], tag: str) -> None:
    if len(opened) == 1:
        raise BadValue("no tag is open")
    if tag and _name(tag) != opened[-1][0]:
        raise BadValue(f"the tag to close next is [{opened[-1][0]}]")
    opened.pop()
