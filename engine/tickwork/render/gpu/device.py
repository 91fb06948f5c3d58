"""An OpenGL context with its compiled programs, and the one place that issues draw calls."""

import functools
import os
import sys
import threading
from collections.abc import Callable, Mapping
from importlib import resources
from typing import Any, ClassVar, NamedTuple

import moderngl

from tickwork.core.errors import Refused
from tickwork.kernels import instance
from tickwork.render.batch import Box, inside

Blend = tuple[int, int]
REPLACE: Blend = moderngl.ONE, moderngl.ZERO
OVER: Blend = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
"""For premultiplied colour. With no alpha it adds, so both modes share a draw call."""
MULTIPLY: Blend = moderngl.DST_COLOR, moderngl.ONE_MINUS_SRC_ALPHA

DESKTOP, ES = "330 core", "300 es"


class Shader(NamedTuple):
    """A program, by the names of its two files in `shaders/`."""

    vertex: str
    fragment: str
    effect: str = ""
    """GLSL that defines `vec4 effect(vec2 uv)`. A driver calls it source 1, and counts from 1."""
    binding: str = ""
    """Statements that give the effect's variables their values."""

    def sources(self, version: str = DESKTOP) -> tuple[str, str]:
        """The whole text of each stage."""
        constants = "".join(f"#define _{name} {n}u\n" for name, n in instance.CONSTANTS.items())
        head = f"#version {version}\n{constants}{shader_file('common.glsl')}"
        fragment = shader_file(self.fragment)
        if self.effect:
            fragment = f"#define _EFFECT\n{fragment}\n#line 1 1\n{self.effect}\n"
            fragment += f"void _bind() {{{self.binding}}}\n"
        return head + shader_file(self.vertex), head + fragment


class Program(NamedTuple):
    """A compiled shader."""

    vertex_array: Any
    uniforms: dict[str, Any]
    values: dict[str, Any]
    """What each uniform was last set to, since setting it again is slower than comparing."""


@functools.cache
def shader_file(name: str) -> str:
    """The text of a file in `shaders/`."""
    return resources.files("tickwork.render.gpu").joinpath("shaders", name).read_text("utf-8")


class Device:
    """Use it, and all that it made, only inside `with device:`, which may nest.

    Textures and framebuffers need no release: once dropped, they are freed on leaving a `with`.
    """

    held: ClassVar["tuple[Device, Callable[[], None]] | None"] = None
    """A window's device, whose context stays current between uses, and what releases that."""

    def __init__(self, context: moderngl.Context) -> None:
        self.context: Any = context
        self.draw_calls = 0
        self._programs: dict[Shader, Program] = {}
        self._lock = threading.RLock()
        self._depth = 0
        context.gc_mode = "context_gc"
        with self:
            info = context.info
            self.name: str = info["GL_RENDERER"]
            self.largest: int = info["GL_MAX_TEXTURE_SIZE"]
            self.most_layers: int = info["GL_MAX_ARRAY_TEXTURE_LAYERS"]

    def __enter__(self) -> "Device":
        self._lock.acquire()
        self._depth += 1
        if self._depth == 1:
            if self.held and self.held[0] is not self:
                self.release_window_context()
            self.context.__enter__()
        return self

    @classmethod
    def release_window_context(cls) -> None:
        """Release a window's context. A thread cannot have both a GLX and an EGL one current."""
        if cls.held:
            cls.held[1]()

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
        try:
            if not self._depth:
                self.context.gc()
                self.context.__exit__(None, None, None)
        finally:
            self._lock.release()

    def compile(self, shader: Shader) -> Program:
        """A shader, ready to draw with. A mistake raises `moderngl.Error`."""
        if shader not in self._programs:
            program = self.context.program(*shader.sources())
            uniforms = {name: program[name] for name in program}
            # It has no attributes: all that a vertex needs is fetched from tables.
            self._programs[shader] = Program(self.context.vertex_array(program, []), uniforms, {})
        return self._programs[shader]

    def forget(self, shader: Shader) -> None:
        """Free a program that will not be used again."""
        self._programs.pop(shader, None)

    def draw(
        self,
        shader: Shader,
        framebuffer: moderngl.Framebuffer,
        uniforms: Mapping[str, Any],
        *,
        blend: Blend = OVER,
        clip: Box | None = None,
        quads: int = 1,
        triangles: int = 0,
    ) -> None:
        """Draw instances of a quad, or else triangles. Uniforms that are not used are ignored."""
        array, known, current = self.compile(shader)
        unit = 0
        for name, value in {"_target": framebuffer.size, **uniforms}.items():
            if (uniform := known.get(name)) is None:
                continue
            if isinstance(value, moderngl.Texture | moderngl.TextureArray):
                value.use(unit)
                value, unit = unit, unit + 1
            if current.get(name) != value:
                uniform.value = current[name] = value
        framebuffer.scissor = rectangle(clip, framebuffer.size)
        framebuffer.use()
        self.context.enable_only(moderngl.BLEND)
        self.context.blend_func = blend
        self.draw_calls += 1
        if triangles:
            self.draw_call(array, moderngl.TRIANGLES, 3 * triangles, 1)
        else:
            self.draw_call(array, moderngl.TRIANGLE_STRIP, 4, quads)

    def draw_call(self, vertex_array: Any, mode: int, vertices: int, instances: int) -> None:
        """The call itself, which is all that the benchmarks leave out."""
        vertex_array.render(mode, vertices, instances=instances)


def rectangle(box: Box | None, size: tuple[int, int]) -> tuple[int, int, int, int]:
    """The left, top, width and height of as much of a box as is on a framebuffer."""
    left, top, width, height = inside(box, size)
    return left, top, width, height


def headless() -> Device:
    """The device that all games without a window share, so that each shader compiles once."""
    return _headless(os.getpid())  # a context does not survive a fork


@functools.cache
def _headless(process: int) -> Device:
    linux = sys.platform.startswith("linux")
    options: dict[str, Any] = {"backend": "egl"} if linux else {}
    Device.release_window_context()
    try:
        return Device(moderngl.create_context(330, standalone=True, **options))
    except Exception as error:  # which is all that glcontext raises
        needs = "; on Linux that takes EGL, such as Mesa's libegl1, libgl1 and libgl1-mesa-dri"
        raise Refused(f"the gpu renderer needs OpenGL 3.3 ({error}){needs * linux}") from None
