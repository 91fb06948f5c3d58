"""The programs and textures of effects: the built-in ones and a game's own."""

import functools
import re
from typing import Any, NamedTuple

import moderngl
import pygame

from tickwork.content.asset_store import AssetStore
from tickwork.content.effects import SIZES, CustomEffect
from tickwork.content.glsl import Glsl
from tickwork.core.errors import TickworkError
from tickwork.render.effects.recipes import BUILT_IN
from tickwork.render.gpu.device import Device, Shader, shader_file
from tickwork.render.gpu.target import Target

_COMPLAINT = re.compile(
    r"^(?:ERROR: )?\d+[:(](\d+)\)?(?:\(\d+\))? ?:(?! *warning)(.*)", re.MULTILINE
)
"""A line of a driver's log: Mesa's `0:3(9):`, NVIDIA's `0(3) :` or the others' `ERROR: 0:3:`."""


class Programs(NamedTuple):
    """An effect's two."""

    sprite: Shader
    room: Shader


def programs(code: str, binding: str = "") -> Programs:
    """Those for GLSL that defines `effect`."""
    sprite = Shader("quad.vert", "quad.frag", code, binding)
    return Programs(sprite, Shader("screen.vert", "effect.frag", code, binding))


UNCHANGED = programs("vec4 effect(vec2 uv) { return vec4(0.0); }").room
"""Copies a room's picture."""


@functools.cache
def built_in_programs(name: str) -> Programs:
    """Those for a built-in effect. On sprites all share one, so any mix is one draw call."""
    code = {each: shader_file(f"effects/{each}.glsl") for each in BUILT_IN}
    every = "".join(f"#define effect {each}\n{text}#undef effect\n" for each, text in code.items())
    cases = "".join(f"if (which == {n}.0) return {each}(uv);\n" for n, each in enumerate(code))
    every += f"float which;\nvec4 effect(vec2 uv) {{\n{cases}return pixel(uv);\n}}"
    return Programs(programs(every, "which = _value(0u, 1u).x;").sprite, programs(code[name]).room)


def programs_of(effect: CustomEffect) -> Programs:
    """Those for a game's shader, with the statements that set its uniforms."""
    assert effect.shader
    fields = list(effect.uniforms.counts if effect.uniforms else ())
    binding = "".join(
        f"{name} = {kind}(_value({fields.index(name)}u, {len(fields)}u).{'xyzw'[: SIZES[kind]]});"
        for name, kind, *_ in effect.shader.uniforms
        if name in fields and kind in SIZES
    )
    return programs(effect.shader.code, binding + effect.shader.derived)


class Shading(NamedTuple):
    """An effect, ready to draw."""

    programs: Programs
    uniforms: dict[str, Any]
    values: int
    """How many floats each entity gives it."""
    built_in: bool


class EffectShaders:
    """Finds effects by name. Use it inside `with device:`."""

    def __init__(self, device: Device, asset_store: AssetStore, *, smooth: bool) -> None:
        self._device, self._asset_store, self._smooth = device, asset_store, smooth
        self._compiled: dict[str, tuple[CustomEffect, Programs]] = {}
        self._textures: dict[str, tuple[pygame.Surface, Any]] = {}

    def find(self, name: str, seconds: float) -> Shading | None:
        """The effect of this name, unless it has no shader."""
        if own := self._asset_store.effect(name):
            return self.compile(name, own) if own.shader else None
        if not (recipe := BUILT_IN.get(name)):
            return None
        # Only ripple moves, and its period is a second.
        uniforms = {"_margin": recipe.margin, "_phase": seconds % 1}
        return Shading(built_in_programs(name), uniforms, 0, True)

    def compile(self, name: str, effect: CustomEffect) -> Shading:
        """Make a game's shader ready, in place of the last of its name; or raise, keeping that."""
        assert effect.shader
        textures = {n: self._texture(effect.shader, n, image) for n, image in effect.images.items()}
        known, old = self._compiled.get(name, (None, None))
        if known is not effect:
            new = programs_of(effect)
            try:
                for shader in new:
                    self._device.compile(shader)
            except moderngl.Error as error:
                raise compile_error(effect.shader, str(error)) from None
            for shader in {*(old or ())} - {*new}:
                self._device.forget(shader)
            self._compiled[name] = effect, new
        values = len(effect.uniforms.defaults) if effect.uniforms else 0
        return Shading(
            self._compiled[name][1], {"_margin": effect.margin, **textures}, values, False
        )

    def _texture(self, shader: Glsl, sampler: str, image: str) -> Any:
        try:
            surface = self._asset_store.surface(image)
            if image not in self._textures or self._textures[image][0] is not surface:
                texture = Target(self._device, surface.size).texture
                texture.write(pygame.image.tobytes(surface, "RGBA"))
                texture.repeat_x = texture.repeat_y = True
                texture.filter = (moderngl.LINEAR if self._smooth else moderngl.NEAREST,) * 2
                self._textures[image] = surface, texture
        except TickworkError as error:
            line = next(each.line for each in shader.uniforms if each.name == sampler)
            raise shader.error(line, f"for the sampler {sampler!r}, {error}") from None
        return self._textures[image][1]


def compile_error(shader: Glsl, log: str) -> TickworkError:
    """The first error in a driver's log, which the rest mostly follow from."""
    last = shader.code.rstrip().count("\n") + 1
    if found := _COMPLAINT.search(log):
        cause = re.sub(r"^\s*error\b[^:]*:", "", found[2]).strip()
        return shader.error(min(int(found[1]), last), cause)
    # The linker gives no line.
    defined = re.search(r"\beffect\s*\(", shader.code)
    line = shader.code.count("\n", 0, defined.start() if defined else 0) + 1
    return shader.error(line, f"{log.strip().splitlines()[-1]}; it must be vec4 effect(vec2 uv)")
