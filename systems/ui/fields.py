"""The rules for `Field`: keys and pads before the other widgets have them, and the mouse after."""

from functools import partial

from tickwork.clock.time import Time
from tickwork.components.ui import Field, Submitted
from tickwork.components.ui.field import at_rest, shown_text, text_area
from tickwork.content.asset_store import AssetStore
from tickwork.content.text import carets
from tickwork.content.text.layout import lay_out
from tickwork.content.text.model import Layout, Style
from tickwork.ecs.table import Table
from tickwork.input.input import Input
from tickwork.input.keystrokes import Keystroke
from tickwork.systems.ui.actions import move_focus
from tickwork.systems.ui.binding import change, pull
from tickwork.systems.ui.editing import Line, one_line
from tickwork.systems.ui.navigation import (
    by_direction,
    by_tab,
    give_focus,
    in_menu,
    settle_focus,
    usable,
)
from tickwork.systems.ui.node import Node
from tickwork.systems.ui.screen import Screen, screen_of

_BLINK, _DOUBLE_CLICK = 0.5, 0.4  # seconds
_PAD = {way: (f"pad_{way}", f"pad_stick_{way}") for way in ("left", "right", "up", "down")}


def type_in_fields(table: Table, keys: Input) -> None:
    """Give the keyboard and the pad to the field that has the focus."""
    screen = screen_of(table)
    if not (found := _focused(screen)):
        return
    node, field = found
    strokes = () if field.passing else (keys.raw if field.editing else keys).keystrokes
    if not field.editing:
        if not (strokes := _from_first_letter(strokes)):
            return
        pull(screen)
        _begin(field)
    elif strokes or keys.raw.presses:
        pull(screen)
    line = _line(screen, node, field)
    ending = _type(line, field, strokes, keys) or _turn(line, keys)
    _keep(screen, node, field, line)
    keys.consume_keyboard()
    if ending:
        _end(screen, node, field, ending)


def place_carets(table: Table, keys: Input, time: Time) -> None:
    """Give the mouse to that field, and work out where its caret and selection are drawn."""
    screen, raw = screen_of(table), keys.raw
    if not (found := _focused(screen)):
        return
    node, field = found
    x, field.touch, pressed = field.touch, None, raw.pressed("mouse_left")
    if x is not None:
        _click(screen, node, field, x, pressed=pressed, shift=raw.held("shift"))
    elif pressed and field.editing:
        _end(screen, node, field, Keystroke("escape"))
    if field.editing:
        # Not through the field's own setter, which would have it drawn again in every tick.
        vars(field)["idle"] += time.real_dt
        _show(screen, node, field, keys)
    elif not field.passing:
        field.passing = raw.held("w", "a", "s", "d") and screen.focus.steered
        _ = keys.typed  # so that the system's text input is on for the first letter


def _focused(screen: Screen) -> tuple[Node, Field] | None:
    """The field with the focus, once each has caught up with it and with its own `editing`."""
    table, focus = screen.table, screen.focus
    for entity in table.select(Field).ids.tolist():
        field, node = table.fetch(entity, Field), screen.nodes.get(entity)
        if field.editing and not field.begun and node and usable(screen, node):
            settle_focus(screen)
            give_focus(screen, node)
            _begin(field)
        elif field.begun and not (field.editing and node and _has_focus(screen, node)):
            _stop(field)
        if field.passing and entity != focus.entity:
            field.passing = False
    node = screen.nodes.get(focus.entity)
    if node and isinstance(node.control, Field) and _has_focus(screen, node):
        return node, node.control
    return None


def _has_focus(screen: Screen, node: Node) -> bool:
    return node.entity == screen.focus.entity and usable(screen, node)


def _begin(field: Field) -> None:
    field.editing, field.begun, field.passing, field.idle = True, True, False, 0
    field.caret = field.mark = len(field.value)


def _stop(field: Field) -> None:
    field.editing = field.begun = field.clicked = False
    field.caret = field.mark = 0
    field.scroll = field.idle = 0
    field.composing, field.caret_x, field.touch, field.spans = "", None, None, ()


def _end(screen: Screen, node: Node, field: Field, stroke: Keystroke) -> None:
    """Act on a key that leaves the field. On a HUD only Enter and Escape do."""
    menu = in_menu(screen, node)
    if not (menu or stroke.key in ("enter", "escape")):
        return
    _stop(field)
    screen.focus.keyed = menu
    if not menu:
        give_focus(screen, None)
    if stroke.key == "enter":
        screen.room.events.emit(Submitted(node.entity, node.name, field.value))
    elif stroke.key == "tab":
        move_focus(screen, by_tab(screen, node, -1 if stroke.shift else 1))
    elif stroke.key != "escape":
        way = 0, -1 if stroke.key == "up" else 1
        move_focus(screen, by_direction(screen, node, way, wrap=False) or node)


def _from_first_letter(strokes: tuple[Keystroke, ...]) -> tuple[Keystroke, ...]:
    """Typing at a field begins to edit it. A space alone does so by accepting it."""
    for at, stroke in enumerate(strokes):
        if stroke.text.strip() or stroke.key in ("backspace", "select_all"):
            return strokes[at:]
    return ()


def _type(
    line: Line, field: Field, strokes: tuple[Keystroke, ...], keys: Input
) -> Keystroke | None:
    """Edit, as far as a key that leaves the field, and return that."""
    for stroke in strokes:
        if stroke.key == "compose":
            field.composing = one_line(stroke.text)
            if field.composing:
                line.replace("")
        elif field.composing and stroke.key != "text":
            continue  # the input method's own, which some systems pass on
        elif stroke.key in ("enter", "escape", "tab", "up", "down"):
            return stroke
        else:
            if stroke.key in ("copy", "cut") and line.selected:
                keys.set_clipboard(line.selected)
            field.composing = ""
            line.strike(stroke)
    return None


def _turn(line: Line, keys: Input) -> Keystroke | None:
    """Edit with a pad, as on an arcade cabinet."""
    if keys.device != "pad":
        return None
    edits = (
        (_PAD["up"], partial(line.turn, 1)),
        (_PAD["down"], partial(line.turn, -1)),
        (_PAD["left"], partial(line.strike, Keystroke("left"))),
        (_PAD["right"], line.extend),
        (("pad_x",), partial(line.strike, Keystroke("backspace"))),
    )
    for names, edit in edits:
        if keys.raw.repeated(*names):
            keys.consume(*names)
            edit()
    for name, key in ("pad_a", "enter"), ("pad_b", "escape"):
        if keys.pressed(name):
            keys.consume(name)
            return Keystroke(key)
    return None


def _click(
    screen: Screen, node: Node, field: Field, x: float, *, pressed: bool, shift: bool
) -> None:
    """A press places the caret, a second one there selects a word, and a drag selects."""
    width, height = node.face_area[2:]
    left, _, room, _ = text_area(field, node.style, width, height)
    if began := not field.editing:
        _begin(field)
        field.scroll = at_rest(field.value, node.style, room)
    start, line = screen.focus.start[0], _line(screen, node, field)
    if field.composing or not (pressed or abs(x - start) > 2 or (line.selected and field.clicked)):
        return
    index = carets.index_at(line.lay_out(line.text), x - left + field.scroll, 0)
    if not pressed:
        if not screen.focus.held:
            return
        line.move(index, select=True)
    elif x == width / 2 or (began and x < left - node.style.em / 2):
        line.move(len(line.text))  # the very middle is `Script.use`, and before that is the label
    elif field.clicked and field.idle < _DOUBLE_CLICK and index == line.caret == line.mark:
        line.select_word()
        _keep(screen, node, field, line)
        return
    else:
        line.move(index, select=shift and not began)
    _keep(screen, node, field, line)
    field.clicked, field.idle = True, 0


def _line(screen: Screen, node: Node, field: Field) -> Line:
    return Line(field.value, field.caret, field.mark, field.limit, partial(_lay_out, screen, node))


def _keep(screen: Screen, node: Node, field: Field, line: Line) -> None:
    if (line.text, line.caret, line.mark) != (field.value, field.caret, field.mark):
        field.caret, field.mark, field.idle, field.clicked = line.caret, line.mark, 0, False
        change(screen, node.entity, field, line.text)


def _lay_out(screen: Screen, node: Node, text: str) -> Layout:
    return lay_out(screen.resources[AssetStore], text, Style(node.style.theme.font, node.style.em))


def _show(screen: Screen, node: Node, field: Field, keys: Input) -> None:
    """Scroll to the caret, and tell the input method where that is."""
    _keep(screen, node, field, _line(screen, node, field))
    layout, end = _lay_out(screen, node, shown_text(field)), field.caret + len(field.composing)
    (width, height), x = node.face_area[2:], carets.caret(layout, end)[0]
    left, _, room, _ = text_area(field, node.style, width, height)
    field.scroll = max(min(max(field.scroll, x - room), x, layout.width - room), 0)
    if layout.width < room:
        field.scroll = at_rest(layout.text, node.style, room)
    field.caret_x = x if field.idle % (2 * _BLINK) < _BLINK else None
    areas = carets.selection(layout, field.mark, end) if field.mark != end else ()
    field.spans = tuple((area[0], area[0] + area[2]) for area in areas)
    caret = node.inset + left + x - field.scroll, 0, 1, node.size[1]
    keys.typing_at(screen.rect(node.entity, caret))
