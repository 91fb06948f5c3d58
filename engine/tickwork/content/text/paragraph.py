"""One paragraph: divided into runs, shaped, and broken into lines."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from tickwork.components.values.markup import ICON, Span
from tickwork.content.fonts.face import Face, Shaped
from tickwork.content.fonts.outline import script_of
from tickwork.content.text import segments
from tickwork.content.text.model import Cluster, Glyph

_CONTROLS = re.compile("[\0-\x08\n-\x1f\x7f-\x9f]")
_SPACES = " \t\u3000"
_TAB = 4
"""Spaces."""
_SOFT_HYPHEN = "\xad"
_SLACK = 1e-6


class Run(NamedTuple):
    """Characters that are shaped together."""

    start: int
    end: int
    face: Face
    size: int
    level: int
    script: str | None


class Row(NamedTuple):
    """A line that has no place yet."""

    start: int
    end: int
    width: float
    glyphs: list[Glyph]
    clusters: list[Cluster]


class Paragraph:
    """Text without a newline, which starts at `offset` in the whole."""

    def __init__(
        self,
        text: str,
        spans: Sequence[Span],
        offset: int,
        size: int,
        choose: Callable[[str, Span], Face],
    ) -> None:
        self._written, self._spans, self._offset = text, spans, offset
        self._text = _CONTROLS.sub("\u2060", text).replace("\t", " ")  # a control takes no room
        self._graphemes = segments.graphemes(self._text)
        self.level, levels = segments.bidi_levels(self._text)
        self._runs = self._itemise(levels, size, choose)
        self._starts = [run.start for run in self._runs]
        self._shapes = [self._shape(run, self._text) for run in self._runs]

    def _itemise(
        self, levels: list[int], size: int, choose: Callable[[str, Span], Face]
    ) -> list[Run]:
        text, spans = self._text, self._spans
        script = next(filter(None, map(script_of, text)), None)
        found: list[tuple[int, tuple[Face, int, int, str | None]]] = []
        for start, end in pairwise(self._graphemes):
            span, script = spans[start], script_of(text[start]) or script
            kind = choose(text[start:end], span), span.size or size, levels[start], script
            if not found or kind != found[-1][1]:
                found.append((start, kind))
        ends = [start for start, _ in found[1:]] + [len(text)]
        return [Run(start, end, *kind) for (start, kind), end in zip(found, ends, strict=False)]

    def _shape(self, run: Run, text: str, shift: int = 0) -> list[Shaped]:
        """`text` starts at `shift` in the paragraph."""
        rtl, written = bool(run.level & 1), self._written
        shaped = run.face.shape(text, run.start - shift, run.end - shift, run.size, rtl, run.script)
        if shift or "\t" in written[run.start : run.end]:
            return [
                (glyph, at + shift, advance * (_TAB if written[at + shift] == "\t" else 1), x, y)
                for glyph, at, advance, x, y in shaped
            ]
        return shaped

    def rows(self, width: float | None) -> list[Row]:
        """Its lines, each as long as fits. A word too long for a line is broken."""
        length = len(self._text)
        whole = sum(each[2] for shaped in self._shapes for each in shaped)
        if width is None or whole <= width + _SLACK:
            return [self._row(0, length, length, self._runs, self._shapes)]
        return list(self._wrap(width))

    def _wrap(self, width: float) -> Iterator[Row]:
        text, advances = self._text, [0.0] * len(self._text)
        for shaped in self._shapes:
            for _, at, advance, _, _ in shaped:
                advances[at] += advance
        reach = list(accumulate((max(each, 0) for each in advances), initial=0.0))
        # An icon breaks as a letter does, so that it stays with a number that it touches.
        breaks, start = segments.line_breaks(text.replace(ICON, "a")), 0
        while start < len(text):
            most = bisect_right(reach, reach[start] + width + _SLACK, start) - 1
            row = self._wrapped(start, end := self._end(start, most, breaks))
            # A hyphen, or a letter's final form, may be what does not fit.
            while row.width > width + _SLACK:
                most = start + len(text[start:end].rstrip(_SPACES)) - 1
                if (earlier := self._end(start, most, breaks)) >= end:
                    break
                row = self._wrapped(start, end := earlier)
            yield row
            start = end

    def _end(self, start: int, most: int, breaks: list[int]) -> int:
        """Where a line ends, if only spaces may go further than `most`."""
        graphemes, most = self._graphemes, self._past_spaces(max(most, start))
        if (end := breaks[bisect_right(breaks, most) - 1]) > start:
            return end
        least = graphemes[bisect_right(graphemes, start)]
        return self._past_spaces(max(graphemes[bisect_right(graphemes, most) - 1], least))

    def _past_spaces(self, at: int) -> int:
        while at < len(self._text) and self._text[at] in _SPACES:
            at += 1
        return at

    def _wrapped(self, start: int, end: int) -> Row:
        """Shaped again, since letters neither join nor kern across a break."""
        text = self._text[start:end].rstrip(_SPACES)
        if text.endswith(_SOFT_HYPHEN) and end < len(self._text):
            text = text[:-1] + "-"
        inked, text = start + len(text), text + self._text[start + len(text) : end]
        runs = []
        for run in self._runs[
            bisect_right(self._starts, start) - 1 : bisect_left(self._starts, end)
        ]:
            first, last = max(run.start, start), min(run.end, end)
            if first < inked:
                runs.append(run._replace(start=first, end=min(last, inked)))
            if last > inked:  # spaces at the end go the paragraph's way
                runs.append(run._replace(start=max(first, inked), end=last, level=self.level))
        return self._row(start, inked, end, runs, [self._shape(run, text, start) for run in runs])

    def _row(
        self, start: int, inked: int, end: int, runs: list[Run], shapes: list[list[Shaped]]
    ) -> Row:
        """The characters from `inked` on hang outside its width."""
        offset, spans, glyphs, clusters = self._offset, self._spans, list[Glyph](), list[Cluster]()
        hanging = sum(
            each[2]
            for run, shaped in zip(runs, shapes, strict=True)
            if run.start >= inked
            for each in shaped
        )
        x = -hanging if self.level & 1 else 0.0
        for n in segments.visual_order([run.level for run in runs]):
            run, rtl = runs[n], bool(runs[n].level & 1)
            lefts: dict[int, float] = {}
            for number, at, advance, dx, dy in shapes[n]:
                lefts.setdefault(at, x)
                glyph = run.face, number, run.size, x + dx, dy, at + offset, spans[at].colour
                glyphs.append(Glyph(*glyph))
                x += advance
            ends = dict(pairwise([*sorted(lefts), run.end]))
            clusters += [
                Cluster(at + offset, ends[at] + offset, left, right, rtl)
                for at, (left, right) in zip(lefts, pairwise([*lefts.values(), x]), strict=True)
            ]
        return Row(
            start + offset, end + offset, x - (0 if self.level & 1 else hanging), glyphs, clusters
        )
