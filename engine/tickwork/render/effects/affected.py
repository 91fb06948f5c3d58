"""Swapping the frames of entities with an `Effect` for changed ones."""

import math

import numpy as np
import pygame

from tickwork.content.frame_table import FrameTable
from tickwork.core.arrays import Floats
from tickwork.core.errors import TickworkError, blame
from tickwork.ecs.interning import text_of
from tickwork.render.batch import Batch
from tickwork.render.effects.derived import Derived
from tickwork.render.effects.pixels import padded
from tickwork.render.effects.recipes import FrameFilter, Recipe, recipe_for

_AMOUNTS = 32
_PHASES_A_SECOND = 30
"""Each step of either is an image to make and keep."""


class Affected:
    """Runs an effect once for each frame, amount, phase and uniforms, however many share them."""

    def __init__(self, frame_table: FrameTable, *, pixel_art: bool) -> None:
        self._frame_table = frame_table
        self._derived = Derived(frame_table, pixel_art=pixel_art)

    def evict(self) -> None:
        """Call once before each frame, to retire pictures that have not been used for a while."""
        self._derived.evict()

    def __call__(self, batch: Batch, seconds: float) -> Batch:
        """A copy of a batch that has effects, with those in its pictures instead."""
        frame_table, batch = self._frame_table, batch.take(batch.rows)
        s, ids, effects = batch.sprites, batch.entities, batch.effects
        assert effects is not None
        frames = (s["frame"] if batch.numbered else frame_table.numbers(s, ids)).astype(np.int64)
        steps = (np.minimum(np.fmax(effects["amount"], 0), 1) * _AMOUNTS + 0.5).astype(np.int64)
        steps *= s["visible"]  # an empty Text has no frame
        looks = effects["name"].astype(np.int64) << 32 | frames << 8 | steps
        values = self._values(batch)
        keys = np.vstack([looks, values.view(np.int64)]).T if len(values) else looks
        along = 0 if len(values) else None  # which is several times quicker
        _, first, which = np.unique(keys, return_index=True, return_inverse=True, axis=along)
        numbers, recipes = [], dict[tuple[float, ...], Recipe | None]()
        for look, entity, own in zip(
            looks[first].tolist(), ids[first].tolist(), values.T[first].tolist(), strict=True
        ):
            try:
                if (key := (look >> 32, *own)) not in recipes:
                    recipes[key] = recipe_for(text_of(look >> 32), frame_table.asset_store, own)
                recipe = recipes[key]
                numbers.append(self._number(recipe, look >> 8 & 0xFFFFFF, look & 0xFF, seconds))
            except TickworkError as error:
                raise blame(error, entity) from None
        changed = np.array(numbers)[which.ravel()]
        for axis, sides in enumerate((frame_table.width, frame_table.height)):
            # A margin must not move the picture.
            old, new = sides[frames], sides[changed]
            anchor = s["anchor"][:, axis]
            np.divide(anchor * old + (new - old) / 2, new, out=anchor, where=new != old)
        s["frame"], s["image"] = changed, 0
        batch.effects, batch.uniforms, batch.numbered = None, None, True
        return batch

    def _values(self, batch: Batch) -> Floats:
        """The uniforms that make a difference, which those of a shader alone do not."""
        assert batch.effects is not None
        if batch.uniforms is None:
            return np.zeros((0, len(batch.rows)))
        names, own = batch.effects["name"], self._frame_table.asset_store.effects
        effects = {code: own.get(text_of(code)) for code in np.unique(names).tolist()}
        drawn = [code for code, effect in effects.items() if effect and effect.function]
        return np.where(np.isin(names, drawn), batch.uniforms, 0)

    def _number(self, recipe: Recipe | None, frame: int, step: int, seconds: float) -> int:
        if not (recipe and step):
            return frame
        phases = math.ceil((recipe.period or 1) * _PHASES_A_SECOND)
        phase = int(recipe.phase(seconds) * phases + 1e-6) % phases / phases
        return self._derived.number(
            frame, _changed, recipe.on_frame, recipe.margin, step / _AMOUNTS, phase
        )


def _changed(
    image: pygame.Surface, change: FrameFilter, margin: int, amount: float, phase: float
) -> pygame.Surface:
    return change(padded(image, margin), amount, phase)
