"""The rule for Choices."""

from tickwork.components import BoxStyle, Choices, Chosen, Dismissed
from tickwork.content.asset_store import AssetStore
from tickwork.content.story import Story, labels_of
from tickwork.ecs.events import Events
from tickwork.ecs.resources import Resources
from tickwork.ecs.table import Table
from tickwork.input.input import Input
from tickwork.plugin.protocols import GameLike
from tickwork.render.text.box_layout import lay_out_menu
from tickwork.systems.story.finishing import finish
from tickwork.systems.story.text_boxes import ACCEPT

UP = ("up", "w", "pad_up", "pad_stick_up")
DOWN = ("down", "s", "pad_down", "pad_stick_down")
BACK = ("escape", "pad_b", "mouse_right")


def work_choices(table: Table, entity: int, resources: Resources, style: BoxStyle) -> None:
    """Move the highlight, and report a choice."""
    keys, choices = resources[Input], table.find(entity, Choices)
    labels = labels_of(resources[Story], choices)
    before, choices.pointer = choices.pointer, keys.screen_pointer
    if before is None:  # a press in its first tick may be the one that opened it
        choices.steered = False
        return
    menu = resources[AssetStore], choices, labels, style, resources[GameLike].size
    _, rows, index = lay_out_menu(*menu)
    under = next((n for n, row in rows.items() if row.collidepoint(choices.pointer)), None)
    clicked = under is not None and keys.pressed("mouse_left")
    if under is not None and (clicked or choices.pointer != before):
        index = under
    else:
        if keys.pressed(*DOWN, *UP):
            choices.steered = True
            index = (index + keys.pressed(*DOWN) - keys.pressed(*UP)) % len(labels)
        elif choices.steered:  # a held key stops at the end, where a press goes round
            index += keys.repeated(*DOWN) - keys.repeated(*UP)
        index += keys.pressed("wheel_down") - keys.pressed("wheel_up")
    choices.index = index = min(max(index, 0), len(labels) - 1)
    choices.scroll = min(lay_out_menu(*menu).rows)
    if clicked or keys.pressed(*ACCEPT):
        resources[Events].emit(Chosen(entity, index, choices.options[index]))
    elif choices.cancel and keys.pressed(*BACK):
        resources[Events].emit(Dismissed(entity))
    else:
        return
    # It is deaf while the game answers, or a popped menu could keep an event for its next visit.
    choices.pointer = None
    if not choices.keep:
        finish(table, entity, Choices)
