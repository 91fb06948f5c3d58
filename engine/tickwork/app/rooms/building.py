"""What a room's `World` is while `build` fills it, so that play pays nothing for marked ids."""

from collections.abc import Callable, Iterator
from typing import Any, TypeVar

from tickwork.core.ids import BuiltId
from tickwork.ecs.queries import Without
from tickwork.ecs.world import World

T = TypeVar("T")


class BuildingWorld(World):
    """Every id that it gives out is a `BuiltId`."""

    def spawn(self, *bundle: object) -> int:
        return BuiltId(super().spawn(*bundle))

    def children(self, entity: int) -> list[int]:
        return list(map(BuiltId, super().children(entity)))

    def query(self, *types: type, without: Without = ()) -> Iterator[Any]:
        return map(_marked, super().query(*types, without=without))

    def first(self, *types: type, without: Without = ()) -> Any:
        row = super().first(*types, without=without)
        return row and _marked(row)

    def single(self, *types: type, without: Without = ()) -> Any:
        return _marked(super().single(*types, without=without))

    def on_add(self, cls: type[T], hook: Callable[[int, T], object], /) -> None:
        def marking(entity: int, component: T) -> object:
            return hook(BuiltId(entity) if type(self) is BuildingWorld else entity, component)

        self._hook(cls, hook)  # which checks it
        super().on_add(cls, marking)


def _marked(row: tuple[Any, ...]) -> tuple[Any, ...]:
    return BuiltId(row[0]), *row[1:]
