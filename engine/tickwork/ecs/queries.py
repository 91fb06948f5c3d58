"""The typed overloads of `query`, `first`, `single` and `count`."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar, overload

from tickwork.core.errors import BadType, BadValue, NotFound
from tickwork.ecs.arguments import check_type, check_types
from tickwork.ecs.naming import display_name
from tickwork.ecs.selection import Query, Types
from tickwork.ecs.table import Table

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")
F = TypeVar("F")

Without = type | Iterable[type]


def excluded(without: Without) -> Types:
    """`without=` as a tuple."""
    if type(without) is tuple:
        return without
    if isinstance(without, type):
        return (without,)
    if not isinstance(without, Iterable):
        check_type(without)
    return tuple(without)


class Queries:
    """The part of `World` that yields `(entity, *components)` rows."""

    _table: Table

    @overload
    def query(self, a: type[A], /, *, without: Without = ()) -> Iterator[tuple[int, A]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], /, *, without: Without = ()
    ) -> Iterator[tuple[int, A, B]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], /, *, without: Without = ()
    ) -> Iterator[tuple[int, A, B, C]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], d: type[D], /, *, without: Without = ()
    ) -> Iterator[tuple[int, A, B, C, D]]: ...
    @overload
    def query(
        self,
        a: type[A],
        b: type[B],
        c: type[C],
        d: type[D],
        e: type[E],
        /,
        *,
        without: Without = (),
    ) -> Iterator[tuple[int, A, B, C, D, E]]: ...
    @overload
    def query(
        self,
        a: type[A],
        b: type[B],
        c: type[C],
        d: type[D],
        e: type[E],
        f: type[F],
        /,
        *,
        without: Without = (),
    ) -> Iterator[tuple[int, A, B, C, D, E, F]]: ...
    @overload
    def query(
        self,
        a: type,
        b: type,
        c: type,
        d: type,
        e: type,
        f: type,
        g: type,
        /,
        *more: type,
        without: Without = (),
    ) -> Iterator[tuple[Any, ...]]: ...
    def query(self, *types: type, without: Without = ()) -> Iterator[tuple[Any, ...]]:
        """`(entity, *components)` for each entity that has all the types, in id order.

        A running loop never gains entities, and skips those since killed or no longer matching,
        so any change inside it is safe. Killed entities appear only if `Killed` is named.
        """
        return self._query(types, without).__iter__()  # quicker than iter()

    @overload
    def first(self, a: type[A], /, *, without: Without = ()) -> tuple[int, A] | None: ...
    @overload
    def first(
        self, a: type[A], b: type[B], /, *, without: Without = ()
    ) -> tuple[int, A, B] | None: ...
    @overload
    def first(
        self, a: type[A], b: type[B], c: type[C], /, *, without: Without = ()
    ) -> tuple[int, A, B, C] | None: ...
    @overload
    def first(
        self, a: type[A], b: type[B], c: type[C], d: type[D], /, *, without: Without = ()
    ) -> tuple[int, A, B, C, D] | None: ...
    @overload
    def first(
        self,
        a: type[A],
        b: type[B],
        c: type[C],
        d: type[D],
        e: type[E],
        /,
        *,
        without: Without = (),
    ) -> tuple[int, A, B, C, D, E] | None: ...
    @overload
    def first(
        self,
        a: type[A],
        b: type[B],
        c: type[C],
        d: type[D],
        e: type[E],
        f: type[F],
        /,
        *,
        without: Without = (),
    ) -> tuple[int, A, B, C, D, E, F] | None: ...
    @overload
    def first(
        self,
        a: type,
        b: type,
        c: type,
        d: type,
        e: type,
        f: type,
        g: type,
        /,
        *more: type,
        without: Without = (),
    ) -> tuple[Any, ...] | None: ...
    def first(self, *types: type, without: Without = ()) -> tuple[Any, ...] | None:
        """The query's first row, or None."""
        return self._query(types, without).first()

    @overload
    def single(self, a: type[A], /, *, without: Without = ()) -> tuple[int, A]: ...
    @overload
    def single(self, a: type[A], b: type[B], /, *, without: Without = ()) -> tuple[int, A, B]: ...
    @overload
    def single(
        self, a: type[A], b: type[B], c: type[C], /, *, without: Without = ()
    ) -> tuple[int, A, B, C]: ...
    @overload
    def single(
        self, a: type[A], b: type[B], c: type[C], d: type[D], /, *, without: Without = ()
    ) -> tuple[int, A, B, C, D]: ...
    @overload
    def single(
        self,
        a: type[A],
        b: type[B],
        c: type[C],
        d: type[D],
        e: type[E],
        /,
        *,
        without: Without = (),
    ) -> tuple[int, A, B, C, D, E]: ...
    @overload
    def single(
        self,
        a: type[A],
        b: type[B],
        c: type[C],
        d: type[D],
        e: type[E],
        f: type[F],
        /,
        *,
        without: Without = (),
    ) -> tuple[int, A, B, C, D, E, F]: ...
    @overload
    def single(
        self,
        a: type,
        b: type,
        c: type,
        d: type,
        e: type,
        f: type,
        g: type,
        /,
        *more: type,
        without: Without = (),
    ) -> tuple[Any, ...]: ...
    def single(self, *types: type, without: Without = ()) -> tuple[Any, ...]:
        """The query's only row. It is an error if there is none, or more than one."""
        query = self._query(types, without)
        row = query.first()
        if row is None or len(query.members) > 1:
            names = ", ".join(map(display_name, types))
            error = BadValue if row else NotFound
            raise error(f"single({names}) expects one entity, and there are {len(query.members)}")
        return row

    def count(self, *types: type, without: Without = ()) -> int:
        """How many entities have all the types; with no types, how many are alive."""
        without = without if type(without) is tuple else excluded(without)
        try:
            return self._table.selection(types, without).count
        except TypeError:  # an instance given for a class is seldom hashable
            check_types(types + without)
            raise

    def _query(self, types: Types, without: Without) -> Query:
        without = without if type(without) is tuple else excluded(without)
        if not types:
            raise BadType("a query needs at least one component type")
        try:
            return self._table.query(types, without)
        except TypeError:  # an instance given for a class is seldom hashable
            check_types(types + without)
            raise
