"""The sprites and texts that a widget holds.

They are measured when they come or go, and the size is saved, so that one that is animated does
not push the layout about.
"""

import functools

from tickwork.components import Animation, Attached, Emitter, Sprite, Stroke, Text
from tickwork.components.ui.style import Style
from tickwork.content.text.model import anchor_of
from tickwork.core.checks import Point
from tickwork.ecs.table import Table
from tickwork.systems.ui.node import Node


@functools.lru_cache(maxsize=256)
def shows_something(types: frozenset[type]) -> bool:
    """Whether a widget's own entity has something else that is drawn at its `Position`."""
    return not types.isdisjoint((Sprite, Text, Animation, Emitter, Stroke))


def content_size(table: Table, node: Node, children: list[int]) -> Point:
    """The size that a widget must have to hold these about its centre."""
    if not children:
        return 0, 0
    if (saved := node.widgets[0].content)[:2] == (children[-1], len(children)) and len(saved) == 4:
        return saved[2], saved[3]
    across = down = 0.0
    for child in children:
        link = table.fetch(child, Attached)
        for (w, h), (x, y) in _boxes(table, child, node.style):
            across = max(across, abs(link.x - x * w), abs(link.x + (1 - x) * w))
            down = max(down, abs(link.y - y * h), abs(link.y + (1 - y) * h))
    width, height = (2 * round(min(half, 8192) + 0.49 + node.padding) for half in (across, down))
    return width, height


def remember_content(node: Node, children: list[int]) -> None:
    """Save the size that they were found to have."""
    now = (children[-1], len(children), *node.content) if children else ()
    if node.widgets[0].content != now:
        node.widgets[0].content = now


def _boxes(table: Table, entity: int, style: Style) -> list[tuple[Point, Point]]:
    """The size and the anchor of what an entity shows."""
    found, measurer = [], style._measurer
    if sprite := table.find(entity, Sprite):
        (w, h), (x, y) = measurer.image(sprite.image, sprite.frame), sprite.stretch
        found.append(((w * x * sprite.scale, h * y * sprite.scale), measurer.anchor(sprite)))
    if text := table.find(entity, Text):
        found.append((measurer.entity_text(text), anchor_of(text)))
    return found
