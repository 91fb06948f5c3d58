"""A room's `ScreenEffect` entities, as the effects of its passes."""

import numpy as np

from tickwork.components import ScreenEffect
from tickwork.ecs.interning import text_of
from tickwork.render.backend import Pass, PassEffect
from tickwork.render.scene import Layer, Scene, Source
from tickwork.render.sources.uniforms import uniforms_of


class ScreenEffects(Source):
    """Lists them in the order of their ids."""

    def __init__(self, scene: Scene) -> None:
        self._asset_store = scene.frame_table.asset_store

    def add(self, layer: Layer, out: Pass) -> None:
        """The overlay escapes them."""
        if layer.overlay:
            return
        rows = layer.table.select(ScreenEffect).ordered
        if layer.hidden is not None:
            rows = rows[~layer.hidden[rows]]
        effects = layer.table.data(ScreenEffect).take(rows)
        amounts = np.nan_to_num(effects["amount"]).clip(0, 1).tolist()
        values = uniforms_of(layer.table, rows, effects["name"], self._asset_store)
        out.effects = [
            PassEffect(name, amounts[at], uniforms=() if values is None else values[:, at].tolist())
            for at, name in enumerate(map(text_of, effects["name"].tolist()))
            if name and amounts[at]
        ]
