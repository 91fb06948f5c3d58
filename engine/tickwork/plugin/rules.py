"""The built-in rules: each has a named place in a stage, which its plugin fills."""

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


class _Group:
    """Rules in order. A place keeps its index, so one that is filled during a run is not missed."""

    def __init__(self, size: int, first_filled: Callable[[Run], None] | None) -> None:
        self.calls: list[Run | None] = [None] * size
        self.first_filled = first_filled

    def fill(self, index: int, call: Run) -> None:
        self.calls[index] = call
        if self.first_filled:
            self.first_filled(self.run)
            self.first_filled = None

    def run(self) -> None:
        for call in filter(None, self.calls):
            call()


class Rules:
    """A resource. Rules are wired by annotation, as systems are, but are not in `game.systems`."""

    def __init__(self, order: Mapping[type, Places], resources: Resources) -> None:
        self._resources = resources
        self._places: dict[str, list[tuple[_Group, int, _Group | None]]] = defaultdict(list)
        self.run = {stage: self._group(places, None).run for stage, places in order.items()}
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
            for group, index, inner in places:
                call = wire(partial(rule, inner.run) if inner else rule, self._resources)
                if inner:
                    inner.first_filled = None
                if types:
                    call = partial(self._if_present, types, call, inner.run if inner else None)
                group.fill(index, call)

    def _if_present(self, types: tuple[type, ...], call: Run, otherwise: Run | None) -> None:
        if self._resources[Table].present(types):
            call()
        elif otherwise:
            otherwise()

    def _group(self, places: Places, first_filled: Callable[[Run], None] | None) -> _Group:
        group = _Group(len(places), first_filled)
        for index, place in enumerate(places):
            if isinstance(place, str):
                self._places[place].append((group, index, None))
            else:
                inner = self._group(place.inner, partial(group.fill, index))
                self._places[place.name].append((group, index, inner))
        return group
