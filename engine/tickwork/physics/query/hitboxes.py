"""World-space shapes from entities' `Hitbox`, `Body` and `Sprite`."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from tickwork.components import Attached, Body, Group, Hitbox, Sprite
from tickwork.components.attachments.hierarchy import Hierarchy, having, hierarchy
from tickwork.components.graphics.groups import group_scales
from tickwork.components.physics.hitbox import polygon_of
from tickwork.components.sprite import scales
from tickwork.components.values.shapes import signed_area
from tickwork.content.asset_store import AssetStore
from tickwork.content.frame_table import DISC, POLYGON, FrameTable
from tickwork.content.primitive import Primitive
from tickwork.core.arrays import Floats, all_of, any_of, grown, runs
from tickwork.core.checks import Point
from tickwork.core.errors import BadValue
from tickwork.ecs.interning import Watcher, code_count, code_of, text_of
from tickwork.ecs.pool import Records, Rows
from tickwork.ecs.table import Table
from tickwork.physics.broad_phase import HAIR
from tickwork.physics.convex import convex_parts
from tickwork.physics.pieces import BOX, CIRCLE, SQUARE, Pieces
from tickwork.physics.query.body_outlines import body_outlines
from tickwork.physics.query.slice_boxes import are_slices, slice_boxes

_SQUARE = np.array([SQUARE])
_KEPT = 1024
"""Polygons whose parts are remembered, beyond four times as many as are asked about at once."""


class Hitboxes:
    """Places outlines, remembering what is slow to work out. A Body's is kept as a Hitbox's is."""

    def __init__(self, table: Table, asset_store: AssetStore) -> None:
        self._table, self._frame_table = table, FrameTable(asset_store)
        self._sprite, self._box, self._circle = map(code_of, ("sprite", "box", "circle"))
        self._loose = Hierarchy(table.pool)
        self._polygons: dict[int, Floats] = {}
        """By the code of a Hitbox's form or of a sprite's image."""
        self._codes = Watcher()
        self._most_kept = _KEPT
        self._spans = np.zeros(1 + max(self._sprite, self._box, self._circle))
        """By form, how far a polygon reaches: 0 until it is placed, and a hair for other forms."""
        self._spans[[self._sprite, self._box, self._circle]] = HAIR

    def circles(self, hitboxes: Rows, bodies: Rows) -> Floats:
        """Quickly, rows of x, y and radius for circles round them. NaN leaves it to `place`."""
        table, frame_table = self._table, self._frame_table
        rows, records = self._records(hitboxes, bodies)
        form = records["form"]
        follows = form == self._sprite
        radius: Floats = np.zeros(len(rows))
        if (following := np.count_nonzero(follows)) < len(rows):
            self._spans = grown(self._spans, code_count())
            span = self._spans.take(form)
            radius = np.abs(records["size"]).max(axis=1) * np.where(form == self._box, 0.71, 0.5)
            radius += np.hypot(*records["offset"].T) + np.where(span, span, np.nan)
        if following:
            frame_table.refresh()
            sprites = table.data(Sprite).take(rows)
            image = sprites["image"]
            known = sprites["frame"].view(np.uint32) < frame_table.count.take(image)
            known &= table.within(table.select(Sprite), rows)
            aside = np.hypot(*(sprites["anchor"] - 0.5).T) * frame_table.longest.take(image)
            reach = (frame_table.radius.take(image) + aside) * np.maximum(*scales(sprites))
            np.copyto(radius, np.where(known, reach, np.nan), where=follows)
        family, factors = self._inherited(rows)
        if factors is not None:
            radius[: len(hitboxes)] *= factors[: len(hitboxes)]
        p = family.positions(rows)
        return np.array([p["x"], p["y"], radius + 0 * p["angle"]])

    def place(self, hitboxes: Rows, bodies: Rows) -> Pieces:
        """The pieces of some entities that have a Hitbox, and of others that have a Body."""
        rows, records = self._records(hitboxes, bodies)
        form = records["form"].copy()
        follows = form == self._sprite
        # A Body keeps its shape when its own sprite flips, as it does in the simulation.
        flippable = follows | (np.arange(len(rows)) < len(hitboxes))
        sizes = np.empty((4, len(rows)))
        sizes[:2], sizes[2:] = records["size"].T, records["offset"].T
        if len(at := follows.nonzero()[0]):
            where = slice(None) if len(at) == len(rows) else at
            form[where], sizes[:, where] = self._of_sprites(rows[at])
        round_ = form == self._circle
        quad, quads = round_ * (CIRCLE - BOX) + BOX, _SQUARE
        np.copyto(sizes[1], sizes[0], where=round_)
        sizes[:2] /= 2
        at = (~round_ & (form != self._box)).nonzero()[0]
        if len(at) and any_of(sliced := are_slices(form[at]) & ~follows[at]):
            at, cut = at[~sliced], at[sliced]
            sizes[:, cut] = slice_boxes(self._table, self._frame_table, rows[cut], form[cut])
            sizes[:2, cut] /= 2
        if len(at):
            owners, parts, more = self._of_polygons(form[at])
            if any_of(drawn := follows[at[owners]]):
                factors = scales(self._table.data(Sprite).take(rows[at[owners]]))
                parts *= np.where(drawn, factors + factors, 1)
            parts[2:] += sizes[2:, at[owners]]
            sizes[:2, at] = 0  # the whole gives way to its parts
            rows, sizes = np.append(rows, rows[at[owners]]), np.hstack([sizes, parts])
            flippable = np.append(flippable, flippable[at[owners]])
            quad = np.append(quad, 1 + np.arange(len(more)))
            quads = np.concatenate([quads, more])
        family, scale = self._inherited(rows)
        if scale is not None:
            sizes *= np.where(np.isin(rows, hitboxes), scale, 1)  # a Body keeps its size
        self._check(rows, sizes, "the size and offset of its outline")
        if len(quads) > 1 or any_of(sizes[2:]):  # the rest are the same in a mirror
            flips = family.flips(rows, flippable & having(self._table, Sprite, rows))
            if any_of(flips):
                _mirror(flips, sizes[2:], quads[1:])
        if not all_of(solid := (sizes[0] > HAIR) & (sizes[1] > HAIR)):
            rows, sizes, quad = rows[solid], sizes[:, solid], quad[solid]
        return self._placed(family, rows, sizes, quad, quads)

    def _inherited(self, rows: Rows) -> tuple[Hierarchy, Floats | None]:
        """Their families and their groups' scales. A HUD must not cost the loose ones anything."""
        table = self._table
        for kind in Attached, Group:
            if (tied := table.select(kind)).count and any_of(table.within(tied, rows)):
                return hierarchy(table, Hitbox, Body), group_scales(table, rows)
        return self._loose, None

    def _records(self, hitboxes: Rows, bodies: Rows) -> tuple[Rows, Records]:
        records = self._table.data(Hitbox).take(hitboxes)
        if len(bodies):
            more = body_outlines(self._table, bodies)
            records = np.concatenate([records, more]) if len(hitboxes) else more
        for code in self._codes.ended():
            self._polygons.pop(code, None)
            self._spans[code : code + 1] = 0
        return np.concatenate([hitboxes, bodies]) if len(bodies) else hitboxes, records

    def _placed(
        self, family: Hierarchy, rows: Rows, sizes: Floats, quad: Rows, quads: Floats
    ) -> Pieces:
        p = family.positions(rows)
        places = np.array([p["x"], p["y"], p["angle"]])
        self._check(rows, places, "Position")
        (x, y, angle), (w, h, dx, dy) = places, sizes
        reach_x, reach_y = w, h
        if any_of(angle) and (any_of(quad != CIRCLE) or any_of(sizes[2:])):
            cos, sin = np.cos(np.radians(angle)), np.sin(np.radians(angle))
            dx, dy = dx * cos - dy * sin, dx * sin + dy * cos
            reach_x = np.where(quad == CIRCLE, w, w * np.abs(cos) + h * np.abs(sin))
            reach_y = np.where(quad == CIRCLE, w, w * np.abs(sin) + h * np.abs(cos))
        return Pieces(rows, x + dx, y + dy, w, h, angle, reach_x, reach_y, quad, quads)

    def _check(self, rows: Rows, numbers: Floats, what: str) -> None:
        if not all_of(finite := np.isfinite(numbers)):
            entity = self._table.pool.entity[rows[~finite.all(axis=0)]].min()
            raise BadValue(f"entity {entity}: {what} must be finite")

    def _of_sprites(self, rows: Rows) -> tuple[NDArray[np.int32], list[Floats]]:
        """Each sprite's form, which for a polygon or an oval is its image; its size and offset."""
        table, frame_table = self._table, self._frame_table
        ids = table.pool.entity[rows]
        if not all_of(drawn := table.within(table.select(Sprite), rows)):
            for entity in np.sort(ids[~drawn]).tolist():  # the killed are in no selection
                if Sprite not in (types := table.archetype_of(entity).types):
                    owner = "Hitbox" if Hitbox in types else "Body"
                    raise BadValue(
                        f"entity {entity}: a {owner} needs a shape, or a Sprite to take one from"
                    )
        sprites = table.data(Sprite).take(rows)
        frames, image = frame_table.numbers(sprites, ids), sprites["image"]
        frame_table.apply_pivots(sprites)
        kind = frame_table.form.take(image)
        across, down = scales(sprites)
        traced = (kind == POLYGON) | (kind == DISC) & (across != down)
        forms = np.where(traced, image, np.where(kind == DISC, self._circle, self._box))
        w, h = frame_table.width.take(frames) * across, frame_table.height.take(frames) * down
        dx, dy = (0.5 - sprites["anchor"][:, 0]) * w, (0.5 - sprites["anchor"][:, 1]) * h
        return forms, [w, h, dx, dy]

    def _of_polygons(self, forms: NDArray[np.int32]) -> tuple[Rows, Floats, Floats]:
        """For each part: which polygon it is of, its half sizes and offset, and its corners."""
        codes, which = np.unique(forms, return_inverse=True)
        self._most_kept = max(self._most_kept, _KEPT + 4 * len(codes))
        if len(self._polygons) > self._most_kept:
            self._polygons.clear()
        for code in set(codes.tolist()).difference(self._polygons):
            if figure := Primitive.named(text_of(code)):
                points = [(x, y) for x, y in figure.edge.tolist()]
            else:
                points = list(polygon_of(text_of(code)).points)
                self._spans = grown(self._spans, code_count())
                self._spans[code] = np.hypot(*np.transpose(points)).max()
            self._polygons[code] = _quadrilaterals(points)
            self._codes.watch(code)
        split = list(map(self._polygons.__getitem__, codes.tolist()))
        counts, corners = np.array(list(map(len, split))), np.concatenate(split)
        low, high = corners.min(axis=1), corners.max(axis=1)
        half, centre = (high - low) / 2, (high + low) / 2
        owners, at = runs((counts.cumsum() - counts)[which], counts[which])
        units = (corners - centre[:, None]) / half[:, None]
        return owners, np.hstack([half, centre]).take(at, axis=0).T, units.take(at, axis=0)


def _mirror(flips: NDArray[np.bool_], offsets: Floats, quads: Floats) -> None:
    """Flip pieces about their entities. The last of them are polygons' parts, with these quads."""
    signs = np.where(flips, -1, 1)
    offsets *= signs.T
    signs = signs[len(signs) - len(quads) :]
    quads *= signs[:, None]
    mirrored = signs[:, 0] != signs[:, 1]
    quads[mirrored] = quads[mirrored, ::-1]  # they must stay clockwise


def _quadrilaterals(points: Sequence[Point]) -> Floats:
    """A polygon as fans of convex parts with four corners each."""
    quads = []
    for first, *rest in convex_parts(tuple(points)):
        for start in range(0, len(rest) - 1, 2):
            quad = [first, *rest[start : start + 3]]
            if len(quad) == 3:  # a corner half way along an edge, since none may have no length
                quad.append(((quad[2][0] + first[0]) / 2, (quad[2][1] + first[1]) / 2))
            if signed_area(quad) > HAIR:
                quads.append(quad)
    return np.array(quads, np.float64).reshape(-1, 4, 2)
