"""The rule for TextBox."""

from tickwork.clock.time import Time
from tickwork.components import Dismissed, TextBox
from tickwork.components.gameplay.timing import SLACK
from tickwork.components.story.cutscene import is_aside
from tickwork.content.story import Story, line_of
from tickwork.ecs.events import Events
from tickwork.ecs.resources import Resources
from tickwork.ecs.table import Table
from tickwork.input.input import Input
from tickwork.systems.story.finishing import finish

ACCEPT = ("enter", "space", "pad_a")


def read_text_box(table: Table, entity: int, resources: Resources) -> None:
    """Type a box out. A press finishes the line, and the next moves on."""
    box = table.find(entity, TextBox)
    line, last = line_of(resources[Story], box)
    typing = len(line.text) / box.speed if box.speed else 0.0
    # Not in its first tick, when the press may be the one that opened it.
    pressed = box.elapsed > 0 and resources[Input].pressed(*ACCEPT, "mouse_left")
    pressed = pressed and not is_aside(table, entity)
    if pressed and box.elapsed < typing - SLACK:
        box.elapsed = typing
        return
    box.elapsed += resources[Time].real_dt
    if pressed or (box.seconds is not None and box.elapsed >= typing + box.seconds - SLACK):
        if last:
            finish(table, entity, TextBox)
            resources[Events].emit(Dismissed(entity))
        else:
            box.line, box.elapsed = box.line + 1, 0
