"""Physics layers, as they decide what is in a mover's way."""

from operator import attrgetter, itemgetter
from typing import NamedTuple

import numpy as np

from tickwork.components import Body
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table

_LAYERS = attrgetter("layer", "hits", "mass", "sensor")


class Filter(NamedTuple):
    """A physics layer, and the layers that are met. None stands for all."""

    layer: str | None = None
    hits: tuple[str, ...] | None = None

    def meets(self, other: "Filter") -> bool:
        """Whether both agree to collide."""
        return all(
            a.hits is None or b.layer is None or b.layer in a.hits
            for a, b in ((self, other), (other, self))
        )


EVERYTHING = Filter()


def bodies_of(table: Table, rows: Rows) -> list[Body]:
    """The `Body` of each of some rows, with no Python run for each."""
    records = map(table.records.__getitem__, table.pool.entity[rows].tolist())
    return list(map(itemgetter(Body), records))


def filters_of(bodies: list[Body]) -> tuple[list[Filter], Rows]:
    """The distinct filters of some movers, and which of them each has.

    Layers count only for a body that walls can stop. A sensor's say what it reports.
    """
    keys = list(map(_LAYERS, bodies))
    numbers = {key: number for number, key in enumerate(dict.fromkeys(keys))}
    filters = [Filter(*key[:2]) if key[2] and not key[3] else EVERYTHING for key in numbers]
    return filters, np.fromiter(map(numbers.__getitem__, keys), np.intp, len(keys))
