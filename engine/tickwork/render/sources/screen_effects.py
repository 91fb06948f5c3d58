"""A room's `ScreenEffect` entities, as the effects of its passes."""

import numpy as np

from tickwork.components import ScreenEffect
from tickwork.ecs.interning import text_of
from tickwork.render.backend import Pass, PassEffect
from tickwork.render.scene import Layer, Source


class ScreenEffects(Source):
    """Lists them in the order of their ids."""

    def add(self, layer: Layer, out: Pass) -> None:
        """The overlay escapes them."""
        if layer.overlay:
            return
        effects = layer.table.data(ScreenEffect).take(layer.table.select(ScreenEffect).ordered)
        amounts = np.nan_to_num(effects["amount"]).clip(0, 1).tolist()
        names = map(text_of, effects["name"].tolist())
        out.effects = [PassEffect(n, a) for n, a in zip(names, amounts, strict=True) if n and a]
