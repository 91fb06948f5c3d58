"""The rule for Choices."""

from tickwork.components import Choices, Chosen, Dismissed
from tickwork.ecs.events import Events
from tickwork.ecs.resources import Resources
from tickwork.ecs.table import Table
from tickwork.input.input import Input
from tickwork.systems.story.finishing import finish
from tickwork.systems.story.menu_view import menu_view
from tickwork.systems.story.text_boxes import claimed
from tickwork.systems.ui.actions import play
from tickwork.systems.ui.keys import ACCEPT, BACK, DOWN, UP, step

_WHEEL = ("wheel_up",), ("wheel_down",)


def claim_for_choices(table: Table, entity: int, resources: Resources) -> None:
    """Consume the presses that they act on, and the pointer over them."""
    keys, choices = resources[Input], table.find(entity, Choices)
    over = keys.pointing and any(menu_view(table, entity).tree.at(keys.screen_pointer))
    if over or choices.grip is not None:
        keys.consume_pointer()
    if choices.pointer is not None and keys.presses:
        acted_on = *UP, *DOWN, *_WHEEL[0], *_WHEEL[1], *ACCEPT, *BACK * choices.cancel
        for name in filter(keys.pressed, acted_on):
            keys.consume(name)


def work_choices(table: Table, entity: int, resources: Resources) -> None:
    """Move the highlight, and report a choice."""
    keys, choices = claimed(resources), table.find(entity, Choices)
    view, count = menu_view(table, entity), len(choices.options)
    before, choices.pointer = choices.pointer, keys.screen_pointer
    if before is None:  # a press in its first tick may be the one that opened it
        choices.steered, choices.grip = False, None
        return
    if view.drag_bar(choices, keys):
        return
    index, under, theme = view.index, view.option_at(choices.pointer), view.tree.root.style.theme
    clicked = under is not None and keys.pressed("mouse_left")
    if under is not None and (clicked or choices.pointer != before):
        index = under
    else:
        way, fresh = step(keys, UP, DOWN, steered=choices.steered)
        choices.steered |= fresh
        # A held key stops at the end, where a press goes round.
        index = (index + way) % count if fresh else index + way
        index += step(keys, *_WHEEL, steered=False)[0]
    choices.index = index = min(max(index, 0), count - 1)
    if index != view.index:
        play(resources, theme.move_sound)
    view.show(choices)
    choices.scroll = view.first
    if clicked or keys.pressed(*ACCEPT):
        resources[Events].emit(Chosen(entity, index, choices.options[index]))
        play(resources, theme.press_sound)
    elif choices.cancel and keys.pressed(*BACK):
        resources[Events].emit(Dismissed(entity))
    else:
        return
    # It is deaf while the game answers, or a popped menu could keep an event for its next visit.
    choices.pointer = None
    if not choices.keep:
        finish(table, entity, Choices)
