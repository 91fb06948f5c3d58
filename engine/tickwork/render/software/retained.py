"""Placing a batch without Numba, doing again only what has changed since the last frame."""

import math
from bisect import bisect_left

import numpy as np

from tickwork.core.arrays import words
from tickwork.ecs.pool import Ids, Records, Rows
from tickwork.kernels.layout import NUDGE, RANK_BITS
from tickwork.render.batch import Batch, refuse
from tickwork.render.camera import View
from tickwork.render.software.draw_list import DrawList, differing
from tickwork.render.software.placing import Placer, corners, on_screen

_MOST_KNOWN = 1024


class Retained:
    """One batch's records as they last were, with the stamps and the items made from them."""

    def __init__(self, placer: Placer, layer: int) -> None:
        self._placer = placer
        self._layer = layer
        self._terms: object = None
        """What every stamp depends on, or None if the stamps cannot be trusted."""
        self._view: View | None = None
        self._rows: Rows = np.zeros(0, np.intp)
        self._shown: Rows = np.zeros(0, np.intp)
        self._ids: Ids = np.zeros(0, np.int64)
        self._positions: Records = np.zeros(0)
        self._sprites: Records = np.zeros(0)
        self._stamps = np.zeros((5, 0))
        self._known: dict[tuple[bytes, float], list[float]] = {}
        """Stamps by sprite and angle, for the few that flip between frames."""
        self._list = DrawList()

    def place(self, batch: Batch, view: View, out: DrawList) -> None:
        """Append what `Placer.place` would. The batch must be in the order of its ids."""
        p, s, ids = batch.pick()
        cache = self._placer.cache
        terms = cache.generation, cache.frame_table.generation, view[2:]
        trusted, self._terms = terms == self._terms, None  # stays None if a bad value raises
        if not trusted or len(self._known) > _MOST_KNOWN:
            self._known.clear()
        if trusted and batch.rows is not self._rows:
            self._realign(ids)
        restyled = differing(self._sprites, s) if trusted else None
        steady = batch.rows is self._rows and view == self._view
        if (
            steady
            and restyled is not None
            and self._patch(p, s, ids, restyled, view, batch.numbered)
        ):
            self._terms = terms
        else:
            with np.errstate(invalid="ignore", over="ignore"):
                lasting = self._rebuild(p, s, ids, restyled, view, numbered=batch.numbered)
            self._terms = terms if lasting else None
            self._rows, self._ids, self._view = batch.rows, ids.copy(), view
        out.extend(self._list.items)

    def _realign(self, ids: Ids) -> None:
        """Follow entities that came or went. A newcomer starts from a neighbour's records."""
        at = np.minimum(self._ids.searchsorted(ids), len(self._ids) - 1)
        self._positions, self._sprites = self._positions.take(at), self._sprites.take(at)
        self._stamps = self._stamps.take(at, axis=1)

    def _patch(
        self, p: Records, s: Records, ids: Ids, restyled: Rows, view: View, numbered: bool
    ) -> bool:
        """Edit a few items, which Python does sooner than NumPy starts. False if that won't do."""
        few = 24 + len(p) // 100
        if len(restyled) > few or len(moved := differing(self._positions, p, most=few)) > few:
            return False
        stale = set(restyled.tolist())
        changed = {i: p.item(i) for i in (*stale, *moved.tolist())}
        stale.update([i for i, now in changed.items() if now[3] != self._positions.item(i)[3]])
        if stale and not self._restamp(p, s, ids, sorted(stale), view, numbered):
            return False
        items, shown, y_sort = self._list.items, self._shown.data, self._placer.y_sort
        camera_x, camera_y, zoom, screen_w, screen_h, _ = view
        for i, now in changed.items():
            x, y, z, _ = now
            dx, dy, width, height, slot = self._stamps[:, i].tolist()
            across, down = (x - camera_x) * zoom + dx, (y - camera_y) * zoom + dy
            if not math.isfinite(across + down + z):
                return False
            left, top = math.floor(across), math.floor(down)
            x0, x1 = max(left, 0), min(left + width, screen_w)
            y0, y1 = max(top, 0), min(top + height, screen_h)
            at = bisect_left(shown, i)
            listed = at < len(shown) and shown[at] == i
            if listed != (x0 < x1 and y0 < y1) or (listed and slot < 0):
                return False
            if listed:
                row = math.floor(min(max(y + NUDGE, -2e9), 2e9)) if y_sort else 0
                order = z, row, self._layer, 0, ids.item(i) << RANK_BITS
                items[at] = x0, y0, x1, y1, x0 - left, y0 - top, slot, *order
        for i, now in changed.items():
            self._positions[i] = now
        if stale:
            words(self._sprites)[restyled] = words(s)[restyled]
        return True

    def _restamp(
        self, p: Records, s: Records, ids: Ids, stale: list[int], view: View, numbered: bool
    ) -> bool:
        """Renew a few stamps, from memory where it can. True if they will last."""
        new, looks = {}, words(s)
        for i in stale:
            key = looks[i].tobytes(), p.item(i)[3]
            if stamp := self._known.get(key):
                self._stamps[:, i] = stamp
            else:
                new[i] = key
        if not new:
            return True
        at = np.array(list(new))
        with np.errstate(invalid="ignore", over="ignore"):
            stamps, lasting = self._placer.stamper.stamp(
                p.take(at), s.take(at), ids[at], view, numbered=numbered
            )
        self._stamps[:, at] = stamps
        if lasting:
            made = zip(new.values(), stamps.T.tolist(), strict=True)
            self._known.update({key: stamp for key, stamp in made if stamp[4] >= 0})
        return lasting

    def _rebuild(
        self, p: Records, s: Records, ids: Ids, restyled: Rows | None, view: View, *, numbered: bool
    ) -> bool:
        """Make every item again, and the stamps that need it. True if all the stamps will last."""
        stamper, lasting = self._placer.stamper, True
        if restyled is not None:
            stale = p["angle"] != self._positions["angle"]
            stale[restyled] = True
        if restyled is None or 2 * np.count_nonzero(stale) > len(p):
            self._stamps, lasting = stamper.stamp(p, s, ids, view, numbered=numbered)
            corner = corners(p, self._stamps, view)
            showing = on_screen(corner, self._stamps, view)
        else:
            corner = corners(p, self._stamps, view)
            if not math.isfinite(corner.sum() + p["z"].sum()):
                refuse(p, s, ids)
            showing = on_screen(corner, self._stamps, view)
            at = (stale | showing & (self._stamps[4] < 0)).nonzero()[0]
            if len(at):
                some = p.take(at)
                new, lasting = stamper.stamp(some, s.take(at), ids[at], view, numbered=numbered)
                placed = corners(some, new, view)
                for whole, part in zip((*self._stamps, *corner), (*new, *placed), strict=True):
                    whole[at] = part
                showing[at] = on_screen(placed, new, view)
        self._shown = (showing & (self._stamps[4] >= 0)).nonzero()[0]
        self._list.count = 0
        self._placer.emit(p, ids, self._stamps, corner, self._shown, view, self._layer, self._list)
        self._positions = _copied(p, self._positions)
        if restyled is None or len(restyled):
            self._sprites = _copied(s, self._sprites)
        return lasting


def _copied(records: Records, spare: Records) -> Records:
    """A copy of every byte, in `spare` if it fits. NumPy's own copy goes field by field."""
    if len(spare) != len(records):
        spare = np.empty_like(records)
    spare.view(np.uint8)[:] = records.view(np.uint8)
    return spare
