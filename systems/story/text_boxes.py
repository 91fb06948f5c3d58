"""The rule for TextBox."""

from tickwork.clock.time import Time
from tickwork.components import BoxStyle, Dismissed, TextBox
from tickwork.components.gameplay.timing import SLACK
from tickwork.components.story.cutscene import is_aside
from tickwork.content.asset_store import AssetStore
from tickwork.content.story import Story, line_of
from tickwork.ecs.events import Events
from tickwork.ecs.resources import Resources
from tickwork.ecs.table import Table
from tickwork.input.input import Input
from tickwork.plugin.protocols import GameLike
from tickwork.render.text.box_layout import lay_out_box
from tickwork.systems.story.finishing import finish

ACCEPT = ("enter", "space", "pad_a")


def read_text_box(table: Table, entity: int, resources: Resources, style: BoxStyle) -> None:
    """Type a box out. A press finishes the page, and the next moves on."""
    box = table.find(entity, TextBox)
    line, last = line_of(resources[Story], box)
    screen = resources[GameLike].size
    page = lay_out_box(resources[AssetStore], box, line.text, style, screen).page
    typing = (page.end - page.start) / box.speed if box.speed else 0.0
    # Not in its first tick, when the press may be the one that opened it.
    pressed = box.elapsed > 0 and resources[Input].pressed(*ACCEPT, "mouse_left")
    pressed = pressed and not is_aside(table, entity)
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
