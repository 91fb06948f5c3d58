import gc
import math
from functools import partial

import pytest

from tickwork.render.renderer import Renderer


@pytest.fixture
def renderer(opengl):
    """It also holds each test to valid calls, since a driver is silent about the others."""
    with opengl:
        opengl.context.clear_errors()
    yield "gpu"
    with opengl:
        assert opengl.context.error == "GL_NO_ERROR"


@pytest.fixture
def backend_of():
    return lambda studio: studio.game.resource(Renderer).backend


@pytest.fixture
def draw_calls(opengl):
    """How many a game's next picture takes."""

    def count(studio):
        before = opengl.draw_calls
        studio.picture()
        return opengl.draw_calls - before

    return count


@pytest.fixture
def uploads(opengl, monkeypatch):
    """The bytes of each write to a texture."""
    import moderngl

    sizes = []
    for cls in moderngl.Texture, moderngl.TextureArray:

        def write(self, data, *rest, _write=cls.write):
            sizes.append(memoryview(data).nbytes)
            _write(self, data, *rest)

        monkeypatch.setattr(cls, "write", write)
    return sizes


@pytest.fixture
def gpu_memory(opengl, monkeypatch):
    """The pixels of the textures that were made since, and that the driver has not freed."""
    made = []

    def noted(make, size, *arguments, **options):
        texture = make(size, *arguments, **options)
        made.append((texture.mglo, math.prod(size)))
        return texture

    for name in "texture", "texture_array":
        monkeypatch.setattr(opengl.context, name, partial(noted, getattr(opengl.context, name)))
    freed, collect = [], opengl.context.gc

    def noting():
        freed.extend(opengl.context.objects)
        collect()

    monkeypatch.setattr(opengl.context, "gc", noting)

    def total():
        gc.collect()
        with opengl:
            pass
        return sum(pixels for texture, pixels in made if texture not in freed)

    return total
