"""Giving batches what their rows inherit from groups, and sorting each group as one thing."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tickwork.components import Terrain, Tilemap
from tickwork.components.attachments.hierarchy import having
from tickwork.components.graphics.groups import FAR, Groups
from tickwork.core.arrays import Floats, Ints
from tickwork.core.checks import Point
from tickwork.ecs.pool import Ids, Records, Rows
from tickwork.ecs.table import Table
from tickwork.kernels.layout import BEHIND, RANK_BITS, sorting_y
from tickwork.render.backend import Pass
from tickwork.render.batch import Batch, Box
from tickwork.render.lines import Lines

LAST_PART = (1 << RANK_BITS) - 1


class Grouping:
    """A room's groups in one pass."""

    def __init__(
        self, table: Table, groups: Groups, positions: Records, travel: Point, *, y_sort: bool
    ) -> None:
        self._table, self.groups, self._y_sort = table, groups, y_sort
        self.positions = positions
        """By row, with each member moved for the `Parallax` of its group."""
        if (drift := groups.styles["drift"][:-1]).any():
            self.positions = positions.view(np.float64).copy().view(positions.dtype)
            for axis, name in enumerate("xy"):
                self.positions[name][groups.rows] += drift[:, axis] * travel[axis]

    @cached_property
    def _maps(self) -> NDArray[np.bool_]:
        """Which nodes are tilemaps or terrain."""
        table, rows = self._table, self.groups.rows
        if not table.present((Tilemap, Terrain)):
            return np.zeros(len(rows), np.bool_)
        return having(table, Tilemap, rows) | having(table, Terrain, rows)

    def has_ground(self, nodes: Rows) -> NDArray[np.bool_]:
        """Which nodes are in an outermost group that has a tilemap or terrain."""
        tops = self.groups.tops
        return np.isin(tops[nodes], tops[self._maps]) & (nodes >= 0)

    def restyle(self, batch: Batch, nodes: Rows) -> None:
        """Fade, hide, clip and order a batch of copies, whose rows belong to these nodes or -1."""
        styles = self.groups.styles.take(nodes)
        batch.sprites["alpha"] *= styles["alpha"]
        batch.sprites["visible"] &= styles["visible"]
        if (clip := _within(styles, batch.clip)) is not None:
            batch.clip = clip
        order = self._order(nodes, styles, *batch.order(y_sort=self._y_sort))
        batch.positions["z"], batch.sort_y, batch.ranks, batch.inner = order
        batch.part = 0

    def restyle_lines(self, lines: Lines, nodes: Rows) -> Lines:
        """The same for lines, whose records are changed in place. It also scales their widths."""
        styles, records = self.groups.styles.take(nodes), lines.lines
        lines.segments[2::4] *= styles["scale"].take(lines.owner)
        lines.segments[3::4] *= (styles["alpha"] * styles["visible"]).take(lines.owner)
        order = self._order(nodes, styles, records["z"], records["y"], records["rank"])
        records["z"], records["y"], records["rank"], records["inner"] = order
        if (clip := _within(styles, lines.clip)) is not None:
            lines = lines._replace(clip=clip)
        seen = (lines.segments[7] > 0) & (lines.segments[2] + lines.segments[6] > 0)
        return lines._replace(owner=lines.owner[seen], segments=lines.segments[:, seen])

    def _order(
        self, nodes: Rows, styles: Records, z: Floats, y: NDArray[Any], ranks: Ids
    ) -> tuple[Floats, Ints, Ids, Ids]:
        """For members, the z, sorting y and rank of the outermost group, and their order in it."""
        groups, inside = self.groups, nodes >= 0
        tops = groups.tops.take(nodes)
        places, placed = self.positions.take(styles["top"]), groups.placed.take(tops)
        level = sorting_y(places["y"]) * placed if self._y_sort else 0
        level = np.where(inside, np.where(self._maps.take(tops), BEHIND, level), y)
        return (
            np.where(inside, np.where(placed, places["z"], 0), z),
            np.where(np.isnan(level), 0, level).astype(np.int32),
            np.where(inside, groups.ids.take(tops) << RANK_BITS, ranks),
            np.where(inside, styles["rank"] << RANK_BITS | ranks & LAST_PART, 0),
        )


def _within(styles: Records, own: Floats | Box | None) -> Floats | None:
    """The part of each row's own clip that its groups leave; None if they clip nothing."""
    if (np.abs(styles["clip"]) == FAR).all():
        return None
    clip: Floats = styles["clip"].T.copy()
    if own is not None:
        sides = np.reshape(own, (4, -1))
        clip[:2], clip[2:] = np.maximum(clip[:2], sides[:2]), np.minimum(clip[2:], sides[2:])
    clip[2:] = np.maximum(clip[:2], clip[2:])
    return clip


def close_ranks(out: Pass, groups: Groups, number: int) -> None:
    """Once a pass is full, number each group's rows from the rank of the group's own entity."""
    found = [
        (batch.ranks, batch.inner, batch.entities)
        for batch in out.batches
        if batch.inner is not None and batch.ranks is not None
    ]
    found += [(each.lines["rank"], each.lines["inner"], each.lines["entity"]) for each in out.lines]
    if not found:
        return
    before, members = groups.drawn.get(number, ((), None))
    if [id(each[0]) for each in found] == [id(each[0]) for each in before]:
        out.members = members  # they are the last frame's batches, and are numbered already
        return
    numbers, inner, entities = map(np.concatenate, zip(*found, strict=True))
    if len(at := inner.nonzero()[0]):
        numbers[at] &= ~LAST_PART
        at = at[np.lexsort((inner[at], numbers[at]))]
        tops = numbers[at]
        numbers[at] = rising = tops + np.arange(len(tops)) - tops.searchsorted(tops)
        out.members, start = (rising, entities[at]), 0
        for ranks, _, _ in found:
            ranks[:] = numbers[start : (start := start + len(ranks))]
    groups.drawn[number] = found, out.members
