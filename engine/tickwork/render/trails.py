"""The paths that a room's trails have taken. They are saved, but are in no checksum."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from tickwork.components import ClipRect, Overlay, Parallax, Position, Trail
from tickwork.components.attachments.hierarchy import having, hierarchy
from tickwork.components.graphics.groups import FAR, drifts, groups, styles
from tickwork.components.graphics.viewport import views_by_row
from tickwork.core.arrays import find, words
from tickwork.ecs.interning import SPARE, Holder, intern, text_of
from tickwork.ecs.markers import Killed
from tickwork.ecs.pool import Records, Rows
from tickwork.ecs.table import Table
from tickwork.render.teleports import Teleports

_PATH = [("entity", "<i8"), *((name, "<f8") for name in ("x0", "y0", "t0", "x1", "y1", "t1"))]
_LOOK = ("z", "seconds", "width", "alpha")

SEGMENT = np.dtype([*_PATH, ("until", "<f8")])
"""A straight piece of a path between two moments, and the moment at which it has faded."""
HEAD = np.dtype(
    [
        *_PATH,
        *((name, "<f8") for name in ("until", "since", *_LOOK)),
        ("colour", "u1", 4),
        *((name, "u1") for name in ("blend", "visible", "present", "unused")),
    ]
)
"""The segment that a trail is still making, when it last jumped, and its look.

One that is not `present` has lost its entity. It is drawn until it has faded.
"""
PLACEMENT = np.dtype(
    [
        ("drift", "<f8", 2),
        ("clip", "<f8", 4),
        ("group", "<i8"),  # the nearest one's id, or 0; the next three are what groups gave it
        *((name, "<f8") for name in ("scale", "alpha", "z")),
        ("views", "<i4"),
        *((name, "<i2") for name in ("overlay", "clipped")),
    ]
)
"""Where a trail's entity was last drawn, for when that has gone. All zeros is the plain world."""
_WORDS = SEGMENT.itemsize // 8

_FINEST = 1 / 125
"""Game seconds. Slow motion would otherwise make a segment of each of its tiny steps."""
_FEWEST, _MOST = 16, 2048
"""Segments in a trail's life: as many as ticks allow up to the first, and never over the second."""


@dataclass
class SavedTrails:
    """`Trails` in a save."""

    now: float
    dt: float
    heads: bytes
    segments: bytes
    jumped: list[int]
    placements: bytes = b""
    """One for each head, or none if all are plain."""
    views: list[str] = field(default_factory=list)
    """The texts that those number their `views` by."""

    def __post_init__(self) -> None:
        if len(self.heads) % HEAD.itemsize or len(self.segments) % SEGMENT.itemsize:
            raise ValueError("a record is cut short")
        if (np.diff(np.frombuffer(self.heads, HEAD)["entity"]) <= 0).any():
            raise ValueError("its entities are out of order")
        if len(self.placements) not in (0, len(self.heads) // HEAD.itemsize * PLACEMENT.itemsize):
            raise ValueError("a record is cut short")
        views = np.frombuffer(self.placements, PLACEMENT)["views"]
        if ((views < 0) | (views >= len(self.views))).any():
            raise ValueError("a view is not listed")


class Trails:
    """A head for each trail, in order of id, and the segments that they have left behind."""

    def __init__(self, table: Table, teleports: Teleports) -> None:
        self._table, self.teleports = table, teleports
        self.clear()

    def clear(self) -> None:
        """Remove every trail, and start the clock again."""
        self.now = self.dt = 0.0
        """Game seconds, and how many of them the last tick took."""
        self.heads: Records = np.zeros(0, HEAD)
        self.placements: Records = np.zeros(0, PLACEMENT)
        """One for each head."""
        self._texts = Holder()  # a trail may outlive its entity's ShownIn
        self._segments: Records = np.zeros(0, SEGMENT)
        self._count, self._version = 0, -1
        self.elapsed = 0.0
        """The seconds of this tick that it has followed."""

    def segments(self) -> Records:
        """A copy of those that may still be seen, the heads' own last."""
        parts = self._living(), words(self.heads)[:, :_WORDS]
        return np.concatenate(parts).reshape(-1).view(SEGMENT)

    def begin(self) -> None:
        """Start the trails of new entities, before these first move."""
        if (selection := self._table.select(Trail, Position)).version != self._version:
            self._version = selection.version
            self._heads_of(selection.ordered)

    @np.errstate(invalid="ignore", over="ignore")  # a wrong Position is named elsewhere
    def follow(self, dt: float, *, ends_tick: bool) -> None:
        """Take each trail to where its entity is, `dt` seconds on."""
        table, within_tick, rows = self._table, self.elapsed > 0, self._rows()
        at = self._heads_of(rows)
        heads, places = self.heads.take(at), hierarchy(table, Trail).positions(rows)
        jumped = self.teleports.among(table, rows, Trail)
        self.teleports.forget(table)
        self.now, self.elapsed = self.now + dt, self.elapsed + dt
        long = (heads["x0"] != heads["x1"]) | (heads["y0"] != heads["y1"])
        spacing = np.minimum(heads["seconds"] / _FEWEST, _FINEST)
        done = heads["t1"] - heads["t0"] >= np.maximum(spacing, heads["seconds"] / _MOST)
        if within_tick:  # what moves only once in a fast tick takes the whole of it to do so
            done &= long & ((places["x"] != heads["x1"]) | (places["y"] != heads["y1"]))
        else:
            done |= ~long
        done = done & (dt > 0) | jumped
        self._keep(words(heads)[done & long, :_WORDS])
        for start, end, value in ("x0", "x1", places["x"]), ("y0", "y1", places["y"]):
            heads[start] = np.where(jumped, value, np.where(done, heads[end], heads[start]))
            heads[end] = value
        heads["t0"] = np.where(jumped, self.now, np.where(done, heads["t1"], heads["t0"]))
        heads["since"][jumped] = heads["t1"] = self.now
        copy_style(heads, table, rows, places)
        heads["until"] = self.now + heads["seconds"]
        self._place(at, rows)
        self.heads["present"] = False
        words(self.heads)[at] = words(heads)
        if ends_tick:
            self.dt, self.elapsed = self.elapsed, 0.0
            self._drop_faded()

    def settle(self) -> None:
        """End the tick's segments where a late system has since moved their entities."""
        table, selection = self._table, self._table.select(Trail, Position)
        rows, heads = selection.ordered, self.heads
        at, known = find(heads["entity"], selection.ids)
        known &= ~self.teleports.among(table, rows, Trail)
        known[known] = heads["present"][at[known]]
        at, places = at[known], hierarchy(table, Trail).positions(rows[known])
        heads["x1"][at], heads["y1"][at] = places["x"], places["y"]

    def save(self) -> SavedTrails | None:
        """Its part of a save."""
        if not len(self.heads):
            return None
        rows = self._table.select(Trail, Position).ordered
        jumped = self._table.pool.entity[rows[self.teleports.among(self._table, rows, Trail)]]
        records = self.heads.tobytes(), self._living().tobytes()
        saved = SavedTrails(self.now, self.dt, *records, jumped.tolist())
        if words(self.placements).any():
            placements, codes = self.placements.copy(), self.placements["views"]
            used = np.array(sorted(np.unique(codes).tolist(), key=text_of))
            placements["views"] = (codes[:, None] == used).argmax(axis=1)
            saved.placements, saved.views = placements.tobytes(), list(map(text_of, used.tolist()))
        return saved

    def restore(self, saved: SavedTrails | None) -> None:
        """Take its part of a save, once the entities are in the room."""
        self.clear()
        self.teleports.forget(self._table)
        if saved:
            self.now, self.dt = saved.now, saved.dt
            self.heads = np.frombuffer(saved.heads, HEAD).copy()
            self.placements = np.zeros(len(self.heads), PLACEMENT)
            if saved.placements:
                self.placements[:] = np.frombuffer(saved.placements, PLACEMENT)
                held = list(map(intern, saved.views))
                self._texts.update((each.code, each) for each in held)
                codes = np.array([each.code for each in held])
                self.placements["views"] = codes.take(self.placements["views"])
            self._keep(words(np.frombuffer(saved.segments, SEGMENT)))
            rows = self._table.rows_of(saved.jumped)
            self.teleports.note(rows[rows >= 0])

    def _place(self, at: Rows, rows: Rows) -> None:
        placements = _placements(self._table, rows)
        words(self.placements)[at] = 0 if placements is None else words(placements)
        if placements is not None:
            if len(self._texts) > SPARE:
                self._texts.keep_only([self.placements["views"]])
            self._texts.add(placements["views"])

    def _rows(self) -> Rows:
        """The killed too, so that a bullet's trail reaches what it hit."""
        table, rows = self._table, self._table.select(Trail, Position).ordered
        if table.dying and (killed := table.select(Trail, Position, Killed)).count:
            return table.pool.sort(np.concatenate([rows, killed.rows]))
        return rows

    def _heads_of(self, rows: Rows) -> Rows:
        """Where each one's head is. A trail that is new, or is back, starts at its entity."""
        table, ids = self._table, self._table.pool.entity.take(rows)
        at, known = find(self.heads["entity"], ids)
        if not known.all():
            blanks = np.zeros(np.count_nonzero(~known), HEAD)
            blanks["entity"] = ids[~known]
            grown = np.insert(words(self.heads), at[~known], words(blanks), axis=0)
            self.heads = grown.reshape(-1).view(HEAD)
            grown = np.insert(words(self.placements), at[~known], 0, axis=0)
            self.placements = grown.reshape(-1).view(PLACEMENT)
            at = self.heads["entity"].searchsorted(ids)
        if len(new := (self.heads["present"].take(at) == 0).nonzero()[0]):
            heads, places = self.heads.take(at[new]), hierarchy(table, Trail).positions(rows[new])
            self._keep(words(heads)[known[new], :_WORDS])
            heads["x0"] = heads["x1"] = places["x"]
            heads["y0"] = heads["y1"] = places["y"]
            heads["t0"] = heads["t1"] = heads["since"] = self.now
            copy_style(heads, table, rows[new], places)
            self.heads[at[new]] = heads
        return at

    def _drop_faded(self) -> None:
        heads = self.heads
        if not heads["present"].all():
            kept = (heads["present"] != 0) | (heads["until"] > self.now - self.dt)
            self.heads = words(heads).compress(kept, axis=0).reshape(-1).view(HEAD)
            self.placements = words(self.placements)[kept].reshape(-1).view(PLACEMENT)
            if not len(self.heads):
                self.clear()

    def _living(self) -> NDArray[np.int64]:
        held = self._segments[: self._count]
        return words(held).compress(held["until"] > self.now - self.dt - self.elapsed, axis=0)

    def _keep(self, segments: NDArray[np.int64]) -> None:
        if self._count + len(segments) > len(self._segments):
            segments = np.concatenate([self._living(), segments])
            self._segments, self._count = np.zeros(2 * len(segments), SEGMENT), 0
        words(self._segments)[self._count : self._count + len(segments)] = segments
        self._count += len(segments)


def copy_style(heads: Records, table: Table, rows: Rows, places: Records) -> None:
    """Give heads the looks that their entities now have."""
    trails = table.data(Trail).take(rows)
    for name in ("seconds", "width", "alpha", "colour", "blend", "visible"):
        heads[name] = trails[name]
    heads["z"], heads["present"] = places["z"], True


def _placements(table: Table, rows: Rows) -> Records | None:
    """A `PLACEMENT` for each row; None in a room with nothing that would place one."""
    found, views = groups(table), views_by_row(table)
    if not (found or table.dying or table.present((Overlay, ClipRect, Parallax))) and views is None:
        return None
    placements, style = np.zeros(len(rows), PLACEMENT), styles(table, rows)
    placements["overlay"], placements["drift"] = style["overlay"], style["drift"]
    placements["clipped"] = clipped = (np.abs(style["clip"]) != FAR).any(axis=1)
    placements["clip"][clipped] = style["clip"][clipped]
    if len(at := having(table, Parallax, rows).nonzero()[0]):
        placements["drift"][at] = drifts(table, rows[at])
    if views is not None:
        placements["views"] = views.take(rows)
    if found and len(at := ((nodes := found.nodes(rows)) >= 0).nonzero()[0]):
        nodes, style = nodes[at], style[at]
        placements["group"][at] = found.ids[found.nearest()[nodes]]
        placements["scale"][at] = style["scale"]
        placements["alpha"][at] = style["alpha"] * style["visible"]
        z = table.data(Position)["z"][style["top"]]
        placements["z"][at] = np.where(found.placed[found.tops[nodes]], z, 0)
    return placements
