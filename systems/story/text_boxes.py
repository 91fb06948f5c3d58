"""The rule for TextBox."""

from tickwork.clock.time import Time
from tickwork.components import Dismissed, TextBox
from tickwork.components.gameplay.timing import SLACK
from tickwork.components.story.cutscene import is_aside
from tickwork.content.story import Story, line_of
from tickwork.ecs.events import Events
from tickwork.ecs.resources import Resources
from tickwork.ecs.table import Table
from tickwork.input.controls import Controls
from tickwork.input.input import Input
from tickwork.systems.story.finishing import finish
from tickwork.systems.story.text_box_view import text_box_view
from tickwork.systems.ui.keys import ACCEPT

_ONWARD = *ACCEPT, "mouse_left"


class Covered:
    """Whether a dialog had the input as this tick began."""

    at_start = False


def claim_for_text_box(table: Table, entity: int, resources: Resources) -> None:
    """Consume the press that it acts on, and the pointer over it."""
    keys: Input = resources[Input]
    for name in filter(keys.pressed, _ONWARD) if _listens(table, entity) else ():
        keys.consume(name)
    over = keys.pointing and any(text_box_view(table, entity).tree.at(keys.screen_pointer))
    if over and not is_aside(table, entity):
        keys.consume_pointer()


def claimed(resources: Resources) -> Input:
    """The input with what a box consumed, unless a field that is being edited has every key."""
    keys: Input = resources[Input]
    return keys if resources[Controls].text_consumed else keys.raw


def _listens(table: Table, entity: int) -> bool:
    """Not in its first tick, when a press may be the one that opened it."""
    deaf = table.cache(Covered).at_start or is_aside(table, entity)
    return table.fetch(entity, TextBox).elapsed > 0 and not deaf


def read_text_box(table: Table, entity: int, resources: Resources) -> None:
    """Type a box out. A press finishes the page, and the next moves on."""
    box, page = table.find(entity, TextBox), text_box_view(table, entity).page
    last = line_of(resources[Story], box)[1]
    typing = (page.end - page.start) / box.speed if box.speed else 0.0
    pressed = _listens(table, entity) and claimed(resources).pressed(*_ONWARD)
    if pressed and box.elapsed < typing - SLACK:
        box.elapsed = typing
        return
    box.elapsed += resources[Time].real_dt
    if pressed or (box.seconds is not None and box.elapsed >= typing + box.seconds - SLACK):
        if not page.last:
            box.page, box.elapsed = box.page + 1, 0
        elif last:
            finish(table, entity, TextBox)
            resources[Events].emit(Dismissed(entity))
        else:
            box.line, box.page, box.elapsed = box.line + 1, 0, 0
