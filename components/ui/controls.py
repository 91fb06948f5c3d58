"""The widgets that the player works: buttons, toggles, sliders and choices."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

from tickwork.components.ui.painter import Painter
from tickwork.components.ui.style import Style, faded, mix
from tickwork.components.ui.widget import Control, Pointer, quantity
from tickwork.components.values.names import names
from tickwork.core import checks
from tickwork.core.checks import Area, Point
from tickwork.core.errors import BadType, BadValue
from tickwork.ecs.watched import Rule, optional


def arrow(painter: Painter, at: Point, way: Point, colour: Any) -> None:
    """A small triangle that points one way."""
    (x, y), (dx, dy), half = at, way, max(3, round(painter.style.em / 4))
    x, y = round(x) - dx * (half // 2), round(y) - dy * (half // 2)
    tip = x + dx * half, y + dy * half
    painter.polygon([(x - dy * half, y - dx * half), (x + dy * half, y + dx * half), tip], colour)


@dataclass
class Button(Control):
    """Sends `Pressed`. It shows its `text`, or whatever is in its `Children`."""

    _: KW_ONLY
    shortcut: str | None = None
    """A control or an action that presses it from anywhere, such as "pad_y"."""
    flat: bool = False
    """Whether it has no background until it is hovered or focused, as in a list."""

    _rules: ClassVar[dict[str, Rule]] = {"shortcut": optional(checks.text), "flat": checks.flag}

    def measure(self, style: Style, width: float | None) -> Point:
        if not self.text:
            return style.height, style.height
        w, h = style.measure(style.translate(self.text))
        return w + 2 * style.em, max(style.height, h + style.em / 2)

    def draw(self, painter: Painter) -> None:
        style, lit = painter.style, painter.focused or painter.hovered
        down, ink = painter.held and painter.hovered, style.ink
        if image := style.theme.button_image:
            state = 3 if painter.disabled else 2 if down else int(lit)
            if lit or not self.flat:
                frame = state if state < style._measurer.frames(image) else 0
                painter.nine_slice(image, painter.area, style.theme.borders, frame=frame)
        elif painter.focused and self.text:
            ink, fill = style.paper, mix(style.accent, style.paper, 0.2 * down)
            painter.rect(painter.area, fill, radius=style.radius, shine=0 if down else 0.25)
        elif lit or not self.flat:
            fill = mix(
                style.raised, style.sunken if down else style.ink, 0.4 if down else 0.1 * lit
            )
            edge = mix(fill, style.accent, 0.6) if lit else mix(fill, style.ink, 0.14)
            painter.rect(painter.area, fill, radius=style.radius, edge=edge, shine=0.06)
        inset = min(style.em / 2, painter.width / 8)
        area = inset, style.line * down, painter.width - 2 * inset, painter.height
        painter.label(self.text, area, ink)


@dataclass
class Toggle(Control):
    """A switch, on or off."""

    _: KW_ONLY
    value: bool = False
    """Whether it is on."""

    _rules: ClassVar[dict[str, Rule]] = {"value": checks.flag}

    def measure(self, style: Style, width: float | None) -> Point:
        return style.row_size(self.text, 2 * style.em)

    def draw(self, painter: Painter) -> None:
        style, (left, top, room, height) = painter.style, painter.row(self.text)
        tall = height - 2 * round((height - 1.1 * style.em) / 2)
        wide, rim = round(1.8 * tall), max(1, round(tall / 8))
        left, top, knob = left + room - wide, top + (height - tall) // 2, tall - 2 * rim
        fill, edge = (style.accent, None) if self.value else (style.sunken, faded(style.faint, 0.6))
        painter.rect((left, top, wide, tall), fill, radius=2 * style.radius, edge=edge)
        area = left + rim + (wide - tall) * self.value, top + rim, knob, knob
        painter.rect(area, style.paper if self.value else style.faint, radius=2 * style.radius)

    def activate(self, at: Pointer | None) -> None:
        self.value = not self.value


@dataclass
class Slider(Control):
    """A number that the player drags, or steps with left and right."""

    _: KW_ONLY
    value: float = 0
    """The number."""
    low: float = 0
    """Its value at the left."""
    high: float = 1
    """Its value at the right."""
    step: float | None = None
    """What it moves by. With None a drag is smooth and a key moves it a twentieth of the way.
    If this and `low` are ints, so is the value."""

    _rules: ClassVar[dict[str, Rule]] = {
        **dict.fromkeys(("value", "low", "high"), quantity),
        "step": optional(
            lambda what, value: checks.positive(what, value) and quantity(what, value)
        ),
    }

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.low > self.high:
            raise BadValue(f"Slider.low, {self.low}, cannot be above Slider.high, {self.high}")

    def measure(self, style: Style, width: float | None) -> Point:
        return style.row_size(self.text, 9 * style.em)

    def draw(self, painter: Painter) -> None:
        style, area = painter.style, painter.row(self.text)
        (start, end), middle = self._track(style, area), area[1] + area[3] // 2
        thin, knob = max(1, round(style.em / 6)), max(2, round(0.42 * style.em))
        value, span = min(max(self.value, self.low), self.high), self.high - self.low
        x = round(start + (end - start) * (value - self.low) / span) if span > 0 else start
        track = start - knob, middle - thin, end - start + 2 * knob, 2 * thin
        edge = faded(style.faint, 0.35) if thin > 1 else None
        groove = style.sunken if edge else mix(style.paper, style.ink, 0.3)
        painter.rect(track, groove, radius=style.radius, edge=edge)
        painter.rect((*track[:2], x - track[0], 2 * thin), style.accent, radius=style.radius)
        handle = x - knob, middle - knob, 2 * knob, 2 * knob
        painter.rect(handle, style.ink, radius=2 * style.radius, shadow=style.em / 6)
        room = end + knob + style.line, area[1], area[0] + area[2] - end - knob, area[3]
        small = max(round(0.8 * style.em), min(style.em, 8))
        ink = style.ink if painter.focused else style.faint
        painter.label(self._number(value), room, ink, side=1, size=small)

    def drag(self, at: Pointer) -> None:
        area = at.style.control_area(self.text, at.width, at.height)
        start, end = self._track(at.style, area)
        if area[0] - at.style.em / 2 <= at.start[0]:  # not on the label
            self._set(self.low + (at.x - start) / max(end - start, 1) * (self.high - self.low))

    def adjust(self, step: int) -> bool:
        value = min(max(self.value, self.low), self.high)
        if self.step:  # from between two stops, as `high` may be, it goes to the next
            stops = round((value - self.low % self.step) / self.step, 6)
            stop = math.floor(stops) if step > 0 else math.ceil(stops)
            value = self.low % self.step + stop * self.step
        self._set(value + step * (self.step or (self.high - self.low) / 20))
        return True

    def _number(self, value: float) -> str:
        """The value, with enough digits to tell one step from the next."""
        fine = self.step or (self.high - self.low) / 20 or 1
        places = max(2, math.ceil(-math.log10(fine) - 1e-9))
        if (self.low, self.high) == (0, 1):
            return f"{value:.{places - 2}%}"
        return f"{round(value, places):.12g}" if round(value, places) else "0"

    def _set(self, value: float) -> None:
        if self.step and value < self.high:
            first = self.low % self.step  # not `low`, which may be too vast to count steps from
            value = first + round((value - first) / self.step) * self.step
        value = min(max(value, self.low), self.high)
        whole = type(self.step) is int and type(self.low) is int and value == int(value)
        self.value = int(value) if whole else round(float(value), 12) + 0.0

    def _track(self, style: Style, area: Area) -> tuple[float, float]:
        """The x of the knob at each end."""
        start = area[0] + round(0.42 * style.em)
        return start, max(start, area[0] + area[2] - round(2.9 * style.em))


def _options(what: str, value: Any) -> tuple[Any, ...]:
    if isinstance(value, str | set | frozenset) or not isinstance(value, Iterable):
        raise BadType(f"{what} must be a list of values, not {value!r}")
    if not (options := tuple(value)):
        raise BadValue(f"{what} cannot be empty")
    return options


@dataclass
class Choice(Control):
    """One of several values, which left and right, or a click, step through."""

    options: Sequence[Any] = ()
    """The values: strings, numbers, tuples or an enum's members."""
    _: KW_ONLY
    labels: Sequence[str] = ()
    """What the player reads for each, if not the values themselves."""
    value: Any = None
    """The chosen one. At first it is the first."""

    _rules: ClassVar[dict[str, Rule]] = {"options": _options, "labels": names}

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.value is None and None not in self.options and not self.bind:
            self.value = self.options[0]

    def measure(self, style: Style, width: float | None) -> Point:
        widest = max(style.measure(style.translate(self._label(o)))[0] for o in self.options)
        return style.row_size(self.text, max(9 * style.em, widest + 2.5 * style.em))

    def draw(self, painter: Painter) -> None:
        style, (left, top, width, height) = painter.style, painter.row(self.text)
        em, rim = style.em, round(0.2 * style.em)
        box = left, top + rim, width, height - 2 * rim
        painter.rect(box, style.sunken, radius=0.75 * style.radius)
        end = min(1.1 * em, width / 4)  # in a narrow row, the arrows make way for the value
        painter.label(self._label(self.value), (left + end, top, width - 2 * end, height))
        ink = style.accent if painter.focused or painter.hovered else style.faint
        arrow(painter, (left + round(end * 6 / 11), top + height / 2), (-1, 0), ink)
        arrow(painter, (left + width - round(end * 6 / 11), top + height / 2), (1, 0), ink)

    def activate(self, at: Pointer | None) -> None:
        back = False
        if at is not None:
            left, _, width, _ = at.style.control_area(self.text, at.width, at.height)
            back = 0 <= at.x - left < min(1.2 * at.style.em, width / 2) and at.x != at.width / 2
        self.adjust(-1 if back else 1)

    def adjust(self, step: int) -> bool:
        options = self.options
        index = options.index(self.value) + step if self.value in options else 0
        self.value = options[index % len(options)]
        return True

    def _label(self, value: Any) -> str:
        if value in self.options and (index := self.options.index(value)) < len(self.labels):
            return self.labels[index]
        return str(getattr(value, "name", value))
