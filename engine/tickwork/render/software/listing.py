"""From a frame's passes to the draw list."""

from collections.abc import Hashable, Mapping
from typing import TYPE_CHECKING

import numpy as np

from tickwork.kernels.layout import DIRECT, RANK_BITS
from tickwork.render.backend import Frame
from tickwork.render.batch import Batch
from tickwork.render.camera import View
from tickwork.render.software.draw_list import DrawList, Items
from tickwork.render.software.placing import Placer
from tickwork.render.software.retained import Retained

if TYPE_CHECKING:
    from tickwork.render.effects.affected import Affected
    from tickwork.render.software.lines import LinePainter
    from tickwork.render.software.turning import Upright


class Lister:
    """Places each batch, and gives its items their order and their clips."""

    def __init__(self, placer: Placer) -> None:
        self._placer = placer
        self._retained: dict[tuple[int, Hashable], Retained] = {}
        self._static: dict[tuple[int, Batch], tuple[object, Items | None]] = {}
        """By pass, the last frame's static batches: how each was seen, and its items if kept."""
        self._affected: Affected | None = None
        self._lines: LinePainter | None = None

    def fill(self, out: DrawList, frame: Frame, turned: Mapping[int, "Upright"]) -> None:
        """Append the items of every pass, with its number as their layer."""
        if self._affected:
            self._affected.evict()
        if self._lines:
            self._lines.start()
        before, self._static = self._static, {}
        for layer, each in enumerate(frame.passes):
            start, upright = out.count, turned.get(layer)
            view, out.deferred = (upright.view, upright.clips) if upright else (each.view, None)
            for batch in each.batches:
                if batch.static and not upright:
                    self._add_static(batch, view, layer, out, before.get((layer, batch)))
                    continue
                baked = batch if batch.effects is None else self._baked(batch, frame.seconds)
                self._add(baked, view, layer, out)
            for lines in each.lines:
                self._line_painter().add(lines, view, layer, out)
            if upright:
                upright.items = slice(start, out.count)
            elif each.clip:
                out.clip(start, *each.clip)

    def _add_static(
        self,
        batch: Batch,
        view: View,
        layer: int,
        out: DrawList,
        before: tuple[object, Items | None] | None,
    ) -> None:
        """Once its view has held still for a frame, its items are kept and not made again."""
        cache, start, items = self._placer.cache, out.count, None
        terms = view, cache.generation, cache.frame_table.generation
        if before and before[0] == terms and (items := before[1]) is not None:
            out.extend(items)
        else:
            self._add(batch, view, layer, out)
            if before and before[0] == terms and (out.items["slot"][start:] < DIRECT).all():
                items = out.items[start:].copy()
        self._static[layer, batch] = terms, items

    def _add(self, batch: Batch, view: View, layer: int, out: DrawList) -> None:
        placer, start = self._placer, out.count
        ranks, sort_y, clip = batch.ranks, batch.sort_y, batch.clip
        if ranks is not None or isinstance(sort_y, np.ndarray) or isinstance(clip, np.ndarray):
            # Tagged with their rows, so that each item can be given its row's own values.
            placer.place(batch, view, layer, out, np.arange(len(batch.entities)))
            items = out.items[start:]
            rows = items["rank"] >> RANK_BITS
            items["rank"] = (batch.entities << RANK_BITS if ranks is None else ranks).take(rows)
            sort_y = sort_y.take(rows) if isinstance(sort_y, np.ndarray) else sort_y
            clip = clip.take(rows, axis=1) if isinstance(clip, np.ndarray) else clip
        elif batch.key is None or placer.kernels.compiled:  # which places as fast as it compares
            placer.place(batch, view, layer, out, batch.entities)
        else:
            if (key := (layer, batch.key)) not in self._retained:
                self._retained[key] = Retained(placer, layer)
            self._retained[key].place(batch, view, out)
        if sort_y is not None:
            out.items["y"][start:] = sort_y
        if batch.part:
            out.items["rank"][start:] += batch.part
        if batch.tied:
            _break_ties(out.items[start:])
        if clip is not None:
            out.clip(start, *clip)

    def _line_painter(self) -> "LinePainter":
        if self._lines is None:
            from tickwork.render.software.lines import LinePainter

            self._lines = LinePainter(self._placer.cache, self._placer.kernels)
        return self._lines

    def _baked(self, batch: Batch, seconds: float) -> Batch:
        if self._affected is None:
            from tickwork.render.effects.affected import Affected

            cache = self._placer.cache
            self._affected = Affected(cache.frame_table, pixel_art=cache.pixel_art)
        with np.errstate(invalid="ignore", over="ignore"):  # the placer names these
            return self._affected(batch, seconds)


def _break_ties(items: Items) -> None:
    """Rank equals by their boxes, an order that no blitter or cache can change."""
    order = np.lexsort([items[name] for name in ("bottom", "right", "top", "left", "rank")])
    ranks = items["rank"][order]
    items["rank"][order] += np.arange(len(order)) - ranks.searchsorted(ranks)
