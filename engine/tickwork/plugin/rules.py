"""The built-in rules: each has a named place in a stage, which its plugin fills."""

import sys
from collections import defaultdict
from collections.abc import Callable, Mapping
from functools import partial

from tickwork.ecs.pool import Pool
from tickwork.ecs.resources import Resources
from tickwork.ecs.table import Table
from tickwork.ecs.wiring import name_of, wire

Run = Callable[[], object]


class Around:
    """The place of a rule that runs other rules: not at all, once or several times.

    Its function takes what runs them as its first argument. Without it they run once.
    """

    def __init__(self, name: str, *inner: "str | Around") -> None:
        self.name, self.inner = name, inner


Places = tuple[str | Around, ...]


class Rules:
    """A resource. Rules are wired by annotation, as systems are, but are not in `game.systems`.

    The places are numbered in reading order, so those inside an `Around` come straight after it.
    """

    def __init__(self, order: Mapping[type, Places], resources: Resources) -> None:
        self._resources = resources
        self._places: dict[str, list[tuple[int, int]]] = defaultdict(list)
        """By name, each free place and the last one inside it, which for most is itself."""
        self._rules: dict[int, tuple[Run, tuple[type, ...], int]] = {}
        """By place: its rule, what that needs, and the last place inside it."""
        self._next: list[int] = []
        """For each place, the next that is filled. A run follows it, and so misses no new rule."""
        self.run = {
            stage: self._runner(*self._number(Around("", *places)))
            for stage, places in order.items()
        }
        """By stage, what runs its rules."""

    @property
    def unfilled(self) -> list[str]:
        """The names of the rules that no plugin has added yet."""
        return list(self._places)

    def on_first(self, *types: type) -> Callable[[Callable[[], None]], None]:
        """Decorate a function that imports and adds rules, to run once one of the types is used.

        Until then the rules must have had nothing to do, since a load may skip that moment.
        """
        return partial(self._resources[Pool].first_use.on, types)

    def on_both(self, one: type, other: type) -> Callable[[Callable[[], None]], None]:
        """As `on_first`, for once both of two types have been used."""

        def wait(load: Callable[[], None]) -> None:
            unused = {one, other}

            def note(cls: type) -> None:
                unused.remove(cls)
                if not unused:
                    load()

            for cls in one, other:
                self.on_first(cls)(partial(note, cls))

        return wait

    def add(self, *rules: Callable[..., object], needs: type | tuple[type, ...] = ()) -> None:
        """Put functions in the places that have their names. `needs` is as for a system."""
        types = needs if isinstance(needs, tuple) else (needs,)
        for rule in rules:
            if not (places := self._places.pop(name_of(rule), None)):
                raise LookupError(f"{name_of(rule)} has no free place in the order of the rules")
            for place, last in places:
                whole = rule if last == place else partial(rule, self._runner(place, last))
                self._rules[place] = wire(whole, self._resources), types, last
                self._next[:place] = [min(each, place) for each in self._next[:place]]

    def _number(self, place: str | Around) -> tuple[int, int]:
        """Number a place and those inside it. Returns its own number and the last."""
        name, inner = (place, ()) if isinstance(place, str) else (place.name, place.inner)
        own = len(self._next)
        self._next.append(sys.maxsize)
        for each in inner:
            self._number(each)
        span = own, len(self._next) - 1
        if name:
            self._places[name].append(span)
        return span

    def _runner(self, outer: int, end: int) -> Run:
        """What runs the rules inside a place."""
        rules, following, resources = self._rules, self._next, self._resources

        def run() -> None:
            place = outer
            while (place := following[place]) <= end:
                rule, needs, last = rules[place]
                if not needs or resources[Table].present(needs):
                    rule()
                    place = last  # it has seen to those inside it

        return run
