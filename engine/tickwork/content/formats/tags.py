"""Turning Aseprite's tags into animations."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tickwork.content.names import composed
from tickwork.content.sheet import Frames
from tickwork.content.source import Source
from tickwork.core.errors import suggest

DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")
"""In the order in which Aseprite's own files number them."""
MOST_STEPS = 250_000
"""Of all the tags of one sheet, with their repeats written out."""


@dataclass(frozen=True)
class Tag:
    """A named range of frames, both ends included."""

    name: str
    first: int
    last: int
    direction: str
    repeats: int
    """Passes through the range, where each way of a ping-pong is one; 0 is for ever."""


def animate(tags: Iterable[Tag], seconds: Sequence[float], source: Source) -> dict[str, Frames]:
    """An animation for each tag. A name used again becomes "run 2", "run 3" and so on."""
    animations: dict[str, Frames] = {}
    uses: Counter[str] = Counter()
    steps = 0
    for tag in tags:
        with source.at(f"tag {tag.name!r}"):
            if tag.direction not in DIRECTIONS:
                hint = suggest(tag.direction, DIRECTIONS)
                raise source.error(f"there is no direction {tag.direction!r}{hint}")
            if not 0 <= tag.first <= tag.last or tag.repeats < 0:
                raise source.error(
                    f"it cannot run from frame {tag.first} to {tag.last}, {tag.repeats} times"
                )
            # An export of only some frames still lists every tag.
            if tag.last >= len(seconds):
                source.warn(f"the part of a tag beyond the last frame, {len(seconds) - 1},")
            span = list(range(tag.first, min(tag.last + 1, len(seconds))))
            if not span:
                continue
            steps += len(span) * max(tag.repeats, 1)
            if steps > MOST_STEPS:
                raise source.error(f"the tags play over the limit of {MOST_STEPS:,} frames")
            name = stem = composed(tag.name) or "Tag"
            while name in animations:
                uses[stem] += 1
                name = f"{stem} {uses[stem] + 1}"
            order = _order(span, tag)
            animations[name] = Frames(
                order, seconds=[seconds[frame] for frame in order], loop=not tag.repeats
            )
    return animations


def _order(span: list[int], tag: Tag) -> list[int]:
    if tag.direction.endswith("reverse"):
        span = span[::-1]
    if not tag.direction.startswith("pingpong") or len(span) == 1:
        return span * max(tag.repeats, 1)
    # The frame at which it turns shows once.
    lap = span + span[-2:0:-1]
    if not tag.repeats:
        return lap
    return [lap[step % len(lap)] for step in range(1 + tag.repeats * (len(span) - 1))]
