"""The rules for Facing: turning with movement, and showing a sheet's row for the direction."""

import numpy as np
from numpy.typing import NDArray

from tickwork.clock.time import Step
from tickwork.components import Facing, Sprite, Velocity
from tickwork.content.asset_store import AssetStore
from tickwork.core.errors import TickworkError, blame
from tickwork.ecs.interning import text_of
from tickwork.ecs.pool import Rows
from tickwork.ecs.table import Table

_STILL = 1
"""Pixels a second under which a Velocity is only a resting body's jitter."""


def face_velocities(table: Table, step: Step) -> None:
    """Begin a tick's turning: only what has a Velocity is moving so far."""
    if not step.dt or not (facing := table.select(Facing)).count:  # a pause keeps `moving`
        return
    table.data(Facing)["moving"][facing.index] = False
    if (driven := table.select(Facing, Velocity)).count:
        v = table.data(Velocity).take(driven.rows)
        fast = np.hypot(v["x"], v["y"]) >= _STILL
        turn(table, driven.rows[fast], v["x"][fast], v["y"][fast])


def turn(table: Table, rows: Rows, dx: NDArray[np.float64], dy: NDArray[np.float64]) -> None:
    """Face some rows the way that they have moved."""
    facings = table.data(Facing)
    moved = table.within(table.select(Facing), rows) & ((dx != 0) | (dy != 0))
    if not moved.all():
        rows, dx, dy = rows[moved], dx[moved], dy[moved]
    facings["moving"][rows] = True
    if (locked := facings["locked"][rows]).any():
        rows, dx, dy = rows[~locked], dx[~locked], dy[~locked]
    # Rounded, since the last bits of arctan2 differ between processors.
    angles = (np.arctan2(dy, dx) * (180 / np.pi)).round(6)
    facings["angle"][rows] = angles + 360.0 * (angles < 0)


def show_directions(table: Table, asset_store: AssetStore) -> None:
    """Move each sprite's frame to the row that is nearest to its Facing."""
    if not (selection := table.select(Facing, Sprite)).count:
        return
    sprites = table.data(Sprite)
    images = sprites["image"][selection.rows]
    for code in np.bincount(images).nonzero()[0].tolist():
        try:
            sheet = asset_store.sheet(text_of(code))
        except TickworkError as error:
            raise blame(error, table.pool.entity[selection.rows[images == code]].min()) from None
        if not sheet.directions:
            continue
        rows, ways = selection.rows[images == code], np.array(sheet.directions)
        off = np.abs((table.data(Facing)["angle"][rows, None] - ways + 180) % 360 - 180)
        # An exact diagonal shows the side view, rather than flickering between two rows.
        way = (off + 0.01 * np.abs(np.sin(np.radians(ways))).round(6)).argmin(axis=1)
        frame = sprites["frame"][rows]
        sprites["frame"][rows] = frame + (way - frame // sheet.columns % len(ways)) * sheet.columns
