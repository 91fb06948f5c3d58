"""Widgets that show a resource's field, and write it."""

from copy import deepcopy
from typing import Any

from tickwork.components.ui import Changed, Slider, Widget
from tickwork.core.errors import BadField, NotFound, TickworkError, blame, suggest
from tickwork.ecs.naming import PREFIX, display_name, name_of
from tickwork.state.annotations import hints_of
from tickwork.systems.ui.screen import Screen

_ATOMS = frozenset({int, float, str, bool, type(None)})


def pull(screen: Screen) -> None:
    """Give each bound widget its field's value."""
    owners: dict[object, Any] = {}
    for entity, widget in screen.forest.bound:
        kind, field = widget.bind or ("", "")
        try:
            if (owner := owners.get(kind)) is None:
                owner = owners[kind] = _resource(screen, str(kind))
            if (value := getattr(owner, field, owners)) is owners:
                hint = suggest(field, (name for name in dir(owner) if name[0] != "_"))
                raise BadField(f"{display_name(type(owner))} has no field {field!r} to bind{hint}")
            if (shown := widget.value) != value or type(shown) is not type(value):  # type: ignore[attr-defined]
                _show(widget, value, f"{display_name(type(owner))}.{field}")
                if type(shown) is not type(widget.value):  # type: ignore[attr-defined]
                    widget._mark()  # 1 and 1.0 are equal, but do not read alike
            if type(value) is int and isinstance(widget, Slider) and widget.step is None:
                _keep_whole(widget, type(owner), field)
        except TickworkError as error:
            raise blame(error, entity) from None


def _show(widget: Any, value: Any, source: str) -> None:
    try:
        widget.value = _own(value)
    except TickworkError as error:
        raise type(error)(f"{error}, which is what it found in {source}") from None


def _keep_whole(slider: Slider, owner: Any, field: str) -> None:
    """A slider must not put 3.5 in a field that is declared as an int."""
    declared = hints_of(owner).get(field) is int
    if declared and slider.high - slider.low > 1 and slider.low == int(slider.low):
        slider.low, slider.step = int(slider.low), 1


def change(screen: Screen, entity: int, widget: Any, value: Any) -> None:
    """Set a widget's value for the player."""
    before, widget.value = widget.value, value
    report(screen, entity, widget, before)


def value_of(widget: Widget) -> Any:
    """A copy of a widget's value, if it has one, for `report`."""
    return _own(getattr(widget, "value", None))


def report(screen: Screen, entity: int, widget: Widget, before: Any) -> None:
    """If the player has changed a widget's value, write the bound field and send `Changed`."""
    if (value := value_of(widget)) != before:
        widget._mark()
        if widget.bind:
            setattr(_resource(screen, str(widget.bind[0])), widget.bind[1], _own(value))
        screen.room.events.emit(Changed(entity, screen.nodes[entity].name, value))


def _own(value: Any) -> Any:
    return value if type(value) in _ATOMS else deepcopy(value)


def _resource(screen: Screen, kind: str) -> Any:
    """The resource of this name, or else the only one that derives from it."""
    own, shared, key = screen.room.resources, screen.resources, f"bind {kind}"
    cls: Any = screen.memo.get(key)
    if cls not in shared:
        found = [cls for cls in shared if name_of(cls) == kind]
        found = found or [cls for cls in shared if kind in map(name_of, cls.__mro__)]
        if len(found) != 1:
            raise NotFound(
                f"a widget is bound to {kind.removeprefix(PREFIX)}, and there is no such "
                "resource: add one with game.add_resource(...)"
            )
        cls = screen.memo[key] = found[0]
    return own[cls] if cls in own else shared[cls]
