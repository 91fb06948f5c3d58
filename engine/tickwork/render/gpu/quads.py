"""Sorting packed batches together, and drawing them in as few calls as their order allows."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from tickwork.core.arrays import Ints
from tickwork.ecs.pool import Ids, Rows
from tickwork.kernels import Kernels
from tickwork.kernels.instance import MULTIPLIES
from tickwork.kernels.layout import RANK_BITS
from tickwork.render.batch import Batch, Box
from tickwork.render.gpu.device import MULTIPLY, OVER, Blend, Device, Shader
from tickwork.render.gpu.instances import Instances, Words
from tickwork.render.gpu.order import painting_order
from tickwork.render.gpu.packing import Packer, Window
from tickwork.render.gpu.target import Target

QUADS = Shader("quad.vert", "quad.frag")


class Material(NamedTuple):
    """How some quads are drawn. Each change of it, in the order of painting, is a draw call."""

    shader: Shader = QUADS
    blend: Blend = OVER
    uniforms: Mapping[str, Any] | None = None


PLAIN = Material()
Drawer = Callable[[Target, Mapping[str, Any], Box | None], None]
"""Draws something that is not among the quads, given the pass's uniforms and clip."""


class Quads:
    """Add batches and items, then `finish`, then `draw` as often as is wanted."""

    def __init__(self, device: Device, packer: Packer, kernels: Kernels) -> None:
        self._device, self._packer, self._kernels = device, packer, kernels
        self.instances = Instances(device)
        self.clear()

    def clear(self) -> None:
        """Start again."""
        self.instances.clear()
        self.parts: list[tuple[slice, Batch | Ids | int, Material | Drawer]] = []
        """Where each batch's instances are, or those of lines or an item, with their ranks."""
        self.order: Words = np.zeros(0, np.uint32)
        self._runs: list[tuple[int, int, Material | Drawer]] = []

    def add(self, batch: Batch, window: Window, material: Material = PLAIN) -> None:
        """Pack a batch."""
        at = self._packer.pack(batch, window, self.instances)
        if at.stop > at.start:
            self.parts.append((at, batch, material))

    def add_packed(self, at: slice, ranks: Ids) -> None:
        """Take in plain quads that have been added to `instances`."""
        if at.stop > at.start:
            self.parts.append((at, ranks, PLAIN))

    def add_item(self, z: float, y: int, rank: int, drawer: Drawer) -> None:
        """Have something else drawn at its place in the order."""
        *_, depths, levels, _ = self.instances.room(1)
        depths[0], levels[0] = z, y
        self.parts.append((self.instances.added(1, 0), rank, drawer))

    def finish(self) -> None:
        """Sort and upload."""
        instances, count = self.instances, self.instances.count
        if not count:
            return
        _, first, _ = self.parts[0]
        rising = len(self.parts) == 1 and (not isinstance(first, Batch) or first.key is not None)
        keys = instances.depths[:count], instances.levels[:count]
        self.order = painting_order(*keys, None if rising else self.ranks(), self._kernels)
        instances.upload(self.order)
        ways = list({id(way): way for _, _, way in self.parts}.values())
        if len(ways) == 1 and not instances.multiplies:
            self._runs = [(0, count, ways[0])]
            return
        numbers, number_of = np.empty(count, np.int32), {id(way): n for n, way in enumerate(ways)}
        for at, _, way in self.parts:
            numbers[at] = number_of[id(way)]
        if instances.multiplies:
            numbers[instances.core[:count, 2] & MULTIPLIES != 0] += len(ways)
            ways += [w._replace(blend=MULTIPLY) if isinstance(w, Material) else w for w in ways]
        numbers = numbers.take(self.order)
        starts = _starts(numbers)
        if id(PLAIN) in number_of:
            starts = starts[_starts(_bridged(numbers[starts], ways, number_of[id(PLAIN)]))]
        self._runs = [(a, b - a, ways[numbers[a]]) for a, b in pairwise([*starts.tolist(), count])]

    def ranks(self) -> Ids:
        """Each instance's."""
        ranks = np.empty(self.instances.count, np.int64)
        for at, owner, _ in self.parts:
            picked = self.instances.picked[at]
            if not isinstance(owner, Batch):
                ranks[at] = owner
            elif owner.ranks is None:
                ranks[at] = (owner.entities.take(picked) << RANK_BITS) + owner.part
            else:
                ranks[at] = owner.ranks.take(picked) + owner.part
        return ranks

    def draw(self, target: Target, uniforms: Mapping[str, Any], clip: Box | None) -> None:
        """Paint them, given the uniforms of the view and the atlas."""
        for first, count, way in self._runs:
            if not isinstance(way, Material):
                way(target, uniforms, clip)
                continue
            given = {**uniforms, **self.instances.uniforms, "_first": first, **(way.uniforms or {})}
            self._device.draw(
                way.shader, target.framebuffer, given, blend=way.blend, clip=clip, quads=count
            )


def _starts(numbers: Ints) -> Rows:
    return np.concatenate([[0], (numbers[1:] != numbers[:-1]).nonzero()[0] + 1])


def _bridged(runs: Ints, ways: list[Material | Drawer], plain: int) -> Ints:
    """Give plain quads between two runs of one effect to its shader, which can paint them too."""
    able = np.array(
        [isinstance(w, Material) and bool(w.shader.effect) and w.blend == OVER for w in ways]
    )
    before, middle = runs[:-2], runs[1:-1]
    middle[...] = np.where((middle == plain) & (before == runs[2:]) & able[before], before, middle)
    return runs
