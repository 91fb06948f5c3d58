"""Showing a long text a few lines at a time."""

from typing import NamedTuple

from tickwork.content.text.model import Layout, Line


class Page(NamedTuple):
    """Some lines of a layout."""

    lines: list[Line]
    start: int
    end: int
    last: bool
    """Whether nothing follows it."""


def page_of(layout: Layout, number: int, rows: int) -> Page:
    """A page of at most `rows` lines, or the last if the text has fewer pages."""
    count, inked = len(layout.lines), len(layout.text.rstrip())
    while count > 1 and layout.lines[count - 1].start >= inked:
        count -= 1  # or blank lines at the end could make a page
    first = min(number, (count - 1) // rows) * rows
    lines, last = layout.lines[first : min(first + rows, count)], first + rows >= count
    return Page(lines, lines[0].start, len(layout.text) if last else lines[-1].end, last)
