"""`Physics`: a room's gravity, walls, contacts and overlaps."""

import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from tickwork.components.values.shapes import Shape
from tickwork.core import checks
from tickwork.core.checks import Area, Point
from tickwork.core.errors import BadType
from tickwork.ecs.arguments import as_id, check_types
from tickwork.ecs.queries import Without, excluded
from tickwork.ecs.resources import provided
from tickwork.ecs.watched import Rule, Validated
from tickwork.physics.query.contacts import Contact, Hit, Party, choose, facing
from tickwork.physics.query.overlap_queries import OverlapQueries
from tickwork.physics.query.overlaps import Overlaps
from tickwork.physics.query.placed_tiles import PlacedTile, tiles_at
from tickwork.physics.settings import RULES, Enclosure, Quality
from tickwork.physics.solve import pushes
from tickwork.physics.solve.solver import Solver
from tickwork.physics.solve.touches import NONE, Pairs

if TYPE_CHECKING:
    import pymunk

_FEW = 32


def _party(what: str, value: Any) -> type | int:
    try:
        return value if isinstance(value, type) else operator.index(value)
    except TypeError:
        raise BadType(f"{what} are asked for by component class or entity, not {value!r}") from None


@provided()
class Physics(Validated):
    """The settings and results of a room's rigid bodies, and what is where in it."""

    _rules: ClassVar[dict[str, Rule]] = RULES

    def __init__(self, solver: Solver, finder: OverlapQueries, view: Callable[[], Area]) -> None:
        self._solver = solver
        self._finder = finder
        self._view = view

    @property
    def gravity(self) -> Point:
        """Pixels a second, each second; (0, 0) at first. It pulls only on movable bodies."""
        return self._solver.settings.gravity

    @gravity.setter
    def gravity(self, gravity: Iterable[float]) -> None:
        self._set(gravity=gravity)

    @property
    def quality(self) -> Quality:
        """ "fast", "balanced" or "accurate": sets `substeps`, `iterations` and `slop`."""
        return self._solver.settings.quality

    @quality.setter
    def quality(self, quality: Quality) -> None:
        self._set(quality=quality)

    @property
    def substeps(self) -> int:
        """Steps in each tick, up to 256. More make stacks steadier. None is `quality`'s."""
        return self._solver.settings.effort.substeps

    @substeps.setter
    def substeps(self, count: int | None) -> None:
        self._set(substeps=count)

    @property
    def iterations(self) -> int:
        """Passes of the solver in each substep. A loaded AxisLock may take more."""
        return self._solver.settings.effort.iterations

    @iterations.setter
    def iterations(self, count: int | None) -> None:
        self._set(iterations=count)

    @property
    def slop(self) -> float:
        """Pixels that resting bodies may overlap, which keeps them from trembling."""
        return self._solver.settings.effort.slop

    @slop.setter
    def slop(self, pixels: float | None) -> None:
        self._set(slop=pixels)

    @property
    def sleep(self) -> bool:
        """Whether bodies that have rested for half a second cost nothing until disturbed."""
        return self._solver.settings.sleep

    @sleep.setter
    def sleep(self, allowed: bool) -> None:
        self._set(sleep=allowed)

    @property
    def space(self) -> "pymunk.Space":
        """pymunk's own space, for experts. What you do to it is neither checked nor saved."""
        return self._solver.synced().expose()

    def enclose(
        self,
        area: Iterable[float] | None = None,
        *,
        left: bool = True,
        right: bool = True,
        top: bool = True,
        bottom: bool = True,
        friction: float = 1,
        elasticity: float = 1,
    ) -> None:
        """Wall in (left, top, width, height), by default what the camera now sees.

        The walls replace any earlier ones, and stop bodies of every layer.
        """
        inside = checks.area("the enclosed area", self._view() if area is None else area)
        wanted = {"left": left, "right": right, "top": top, "bottom": bottom}
        sides = tuple(name for name, value in wanted.items() if checks.flag(name, value))
        self._set(enclosure=Enclosure(inside, sides, friction, elasticity))

    def apply_force(
        self, entity: int, force: Iterable[float], *, at: Iterable[float] | None = None
    ) -> None:
        """Push a body throughout the coming step, at a world point or its centre of mass."""
        pushes.add_force(self._solver, entity, force, at, 0)

    def apply_torque(self, entity: int, torque: float) -> None:
        """Turn a body clockwise throughout the coming step, in force times pixels."""
        pushes.add_force(self._solver, entity, (0, 0), None, torque)

    def apply_impulse(
        self, entity: int, impulse: Iterable[float], *, at: Iterable[float] | None = None
    ) -> None:
        """Change a body's momentum at once, by mass times pixels a second."""
        pushes.add_impulse(self._solver, entity, impulse, at)

    def cast(
        self,
        start: Iterable[float],
        end: Iterable[float],
        shape: Shape | None = None,
        *,
        angle: float = 0,
        hits: Iterable[str] | None = None,
        ignore: int | Iterable[int] = (),
        sensors: bool = False,
        hitboxes: bool = False,
    ) -> Hit | None:
        """The first solid thing on a straight line, for a ray or for a shape turned by `angle`.

        `hits` names the layers to meet, and `ignore` the entities to pass through. With
        `hitboxes` it also meets the entities that have a Hitbox and no Body, whatever `hits` is.
        """
        from tickwork.physics.query.casts import first_hit  # it needs pymunk

        options = checks.number("angle", angle), hits, ignore, checks.flag("sensors", sensors)
        finder = self._finder if checks.flag("hitboxes", hitboxes) else None
        return first_hit(self._solver, start, end, shape, *options, finder)

    def contacts(self, a: type | int, b: type | int | None = None) -> Iterator[Contact]:
        """The touches that began in the last tick, between entities or those with a component.

        There is one for each pair, sorted by ids. A pair with a killed entity is passed over.
        """
        touches = self._solver.touches
        if touches.crowded and isinstance(a, type):  # such as a few bullets among a crowd
            party = self._solver.table.select(a)
            if party.count <= _FEW and not touches.may_involve(party.ids):
                return self._choose(NONE, a, b)
        if not len(began := touches.began) and self._finder.missing.passed(a, b):
            return iter(())
        return self._choose(began, a, b)

    def touching(self, a: type | int, b: type | int | None = None) -> Iterator[Contact]:
        """As `contacts`, for the pairs that are in touch now."""
        touches, table = self._solver.touches, self._solver.table
        test = partial(facing, table, _party("contacts", a), b)
        return self._choose(touches.touching if touches.may_touch(test) else NONE, a, b)

    def separations(self, a: type | int, b: type | int | None = None) -> Iterator[Contact]:
        """As `contacts`, for the touches that ended in the last tick."""
        return self._choose(self._solver.touches.parted, a, b)

    def overlaps(self, a: type | int, b: type | int, *, without: Without = ()) -> Overlaps:
        """The pairs whose Hitbox or Body shapes overlap now, sorted by (a, b).

        `a` and `b` are component classes or entities. Given one class twice, each pair comes once.
        Shapes that only touch do not overlap. An entity with any of `without` is in no pair.
        One with `Swept` counts all along its last move, and then the pairs that met first lead.
        """
        check_types(without := excluded(without))
        ids = self._finder.between(_party("overlaps", a), _party("overlaps", b), without)
        return Overlaps(*ids, self._solver.table.alive)

    def at(self, point: Iterable[float], *types: type, without: Without = ()) -> list[int]:
        """The entities with all of `types` whose Hitbox or Body covers (x, y), topmost first.

        The point is in world pixels; naming `Overlay` looks among those instead, in screen pixels.
        """
        check_types(types + (without := excluded(without)))
        return self._finder.at(checks.point("the point", point), types, without)

    def within(self, area: Iterable[float], *types: type, without: Without = ()) -> list[int]:
        """As `at`, for what is wholly or partly in (left, top, width, height)."""
        check_types(types + (without := excluded(without)))
        inside = checks.area("the area", area)
        for side in inside:
            checks.number("the area", side, low=-1e12, high=1e12)
        return self._finder.within(inside, types, without)

    def tiles_at(self, point: Iterable[float]) -> list[PlacedTile]:
        """The tile at a world point in each `Tilemap` that has one there, topmost first."""
        return tiles_at(self._solver.table, checks.point("the point", point))

    def tiles_touching(self, entity: int) -> list[PlacedTile]:
        """The sensor tiles that an entity's `Body` is in now, by tilemap, row and column."""
        from tickwork.physics.query.tile_probes import sensed  # it needs pymunk

        return sensed(self._solver, as_id(entity))

    def _choose(self, pairs: Pairs, a: Party, b: Party) -> Iterator[Contact]:
        a, b = _party("contacts", a), None if b is None else _party("contacts", b)
        for party in a, b:
            if isinstance(party, type):
                self._finder.missing.check_bodies(party)
        return choose(self._solver, pairs, a, b) if len(pairs) else iter(())

    def _set(self, **changes: Any) -> None:
        self._solver.settings = replace(self._solver.settings, **changes)
