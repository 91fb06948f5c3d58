"""`Trail` as lines."""

import numpy as np

from tickwork.components import Position, Trail
from tickwork.components.graphics.viewport import hidden_from
from tickwork.core.arrays import Floats, find, words
from tickwork.ecs.pool import Records, Rows
from tickwork.kernels.layout import RANK_BITS
from tickwork.render.backend import Pass
from tickwork.render.grouping import LAST_PART
from tickwork.render.lines import Lines
from tickwork.render.scene import Layer, Scene, Shown, Source
from tickwork.render.sources.lines import EVERYWHERE, line_clips, line_records, opacity
from tickwork.render.trails import Trails, copy_style


class LiveTrails(Source):
    """Each room's `Trails`, as they were at the moment that is shown."""

    def __init__(self, scene: Scene) -> None:
        self._y_sort = scene.y_sort

    def overlays(self, room: Shown) -> bool:
        """A trail may outlive the overlay's last entity."""
        return bool(room.resources[Trails].placements["overlay"].any())

    @np.errstate(invalid="ignore", over="ignore", divide="ignore")  # such segments are left out
    def add(self, layer: Layer, out: Pass) -> None:
        """Add all of a layer's as one `Lines`."""
        store: Trails = layer.resources[Trails]
        rows = layer.select(Trail).ordered
        if not len(store.heads) or (layer.overlay and not (len(rows) or self.overlays(layer))):
            return
        table, heads = layer.table, store.heads.copy()
        ids = np.ascontiguousarray(heads["entity"])
        at, known = find(ids, table.pool.entity.take(rows))
        at, rows = at[known], rows[known]
        # Those that have lost their entities stay as they last were.
        places = np.zeros(len(heads), Position._dtype)
        places["x"], places["y"], places["z"] = np.nan_to_num([heads[n] for n in ("x1", "y1", "z")])
        places[at] = here = layer.places(rows)
        copy_style(own := heads.take(at), table, rows, here)
        heads[at] = own
        last = store.placements.copy()
        seen = (last["overlay"] != 0) == layer.overlay
        seen &= ~find(table.select(Trail, Position).ids, ids)[1]
        if layer.name and last["views"].any():
            seen &= ~hidden_from(layer.name, last["views"])
        words(last)[~seen] = 0
        seen[at] = True
        alpha, moment = opacity(heads) * seen, store.now - layer.behind * store.dt

        path = store.segments()
        owner, wanted = find(ids, path["entity"])
        seconds = heads["seconds"].take(owner, mode="clip")
        wanted &= (alpha.take(owner, mode="clip") > 0) & (path["t0"] < moment)
        wanted &= np.minimum(path["until"], path["t1"] + seconds) > moment
        path, owner, seconds = path.compress(wanted), owner[wanted], seconds[wanted]
        segments = _between(path, moment - seconds, moment)

        # The tip is on the entity as it is drawn, which a late system may have moved.
        tips, since = np.zeros((4, len(heads))), np.full(len(heads), np.inf)
        tips[2:] = (last["drift"] * layer.travel).T
        places["y"] += tips[3]
        real = layer.positions.take(rows)
        if (styles := layer.styles(rows)) is not None:  # the path has none of a group's parallax
            for name, drift in zip("xy", (styles["drift"] * layer.travel).T, strict=True):
                real[name] -= drift
        tips[:, at] = real["x"], real["y"], here["x"] - real["x"], here["y"] - real["y"]
        since[at] = np.where(store.teleports.among(table, rows, Trail), np.inf, own["since"])
        newest = ((path["t1"] >= moment) & (path["t0"] >= since.take(owner))).nonzero()[0]
        segments[4:6, newest] = tips[:2, owner[newest]]
        moves = (segments[:2] != segments[4:6]).any(axis=0)
        if tips[2:].any():  # parallax
            segments[[0, 1, 4, 5]] += tips[[2, 3, 2, 3]].take(owner, axis=1)
        segments[2::4] *= heads["width"].take(owner) / 2
        segments[3::4] *= alpha.take(owner)
        moves &= np.isfinite(segments).all(axis=0)
        if moves.any():
            lines = line_records(ids, places, heads, y_sort=self._y_sort)
            lines["y"] -= 1  # behind the entity's own sprite
            everyone = np.full(len(heads), -1)
            everyone[at] = rows
            clip = line_clips(table, everyone)
            if last["clipped"].any():
                clip = np.where(
                    last["clipped"], last["clip"].T, EVERYWHERE if clip is None else clip
                )
            drawn = Lines(lines, owner[moves], segments.compress(moves, axis=1), clip)
            drawn = _grouped(layer, drawn, everyone, last)
            if len(drawn.owner):
                out.lines.append(drawn)


def _grouped(layer: Layer, drawn: Lines, rows: Rows, last: Records) -> Lines:
    """With what they inherit. A fading trail stays in its group, or looks as that left it."""
    lines, frozen = drawn.lines, last["group"] != 0
    if grouping := layer.grouping:
        groups = grouping.groups
        own = np.where((rows >= 0) | frozen, groups.find(lines["entity"]), -1)
        nodes = np.where(own < 0, groups.find(last["group"]), own)
        if (inside := nodes >= 0).any():
            in_front = inside & (own < 0) & (lines["z"] >= 0)
            drawn = grouping.restyle_lines(drawn, nodes)
            lines["inner"][in_front] = groups.ends[nodes[in_front]] << RANK_BITS
            lines["inner"] = np.maximum((lines["inner"] & ~LAST_PART) - 1, 0)  # behind the sprite
            frozen &= ~inside
    if not frozen.any():
        return drawn
    lines["z"][frozen] = last["z"][frozen]
    scale, alpha = (np.where(frozen, last[name], 1)[drawn.owner] for name in ("scale", "alpha"))
    drawn.segments[2::4] *= scale
    drawn.segments[3::4] *= alpha
    seen = (scale > 0) & (alpha > 0)
    return drawn._replace(owner=drawn.owner[seen], segments=drawn.segments[:, seen])


def _between(path: Records, earliest: Floats, latest: float) -> Floats:
    """`Lines.segments` for the parts of a path between two moments, tapering from 0 to 1."""
    x0, y0, t0, x1, y1, t1 = path.view(np.float64).reshape(-1, 8)[:, 1:7].T.copy()
    times = np.array([np.maximum(t0, earliest), np.minimum(t1, latest)])
    share = np.where(t1 > t0, (times - t0) / (t1 - t0), [[0], [1]])
    segments = np.empty((8, len(path)))
    segments[0::4], segments[1::4] = x0 + (x1 - x0) * share, y0 + (y1 - y0) * share
    segments[2::4] = segments[3::4] = (times - earliest) / (latest - earliest)
    return segments
