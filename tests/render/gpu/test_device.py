"""The context, and the shaders as both dialects."""

import importlib
import pkgutil
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from tickwork import Game, Position, Sprite, TickworkError
from tickwork.render import gpu
from tickwork.render.gpu import device
from tickwork.render.gpu.device import DESKTOP, ES, Shader

EFFECT = """vec4 effect(vec2 uv) {
    return pixel(uv + sin(time) / size) * amount;
}"""
HOSTS = Shader("quad.vert", "quad.frag", EFFECT), Shader("screen.vert", "effect.frag", EFFECT)


def shaders():
    names = (each.name for each in pkgutil.walk_packages(gpu.__path__, f"{gpu.__name__}."))
    values = [value for name in names for value in vars(importlib.import_module(name)).values()]
    return sorted({*HOSTS, *(value for value in values if isinstance(value, Shader))})


@pytest.mark.skipif(not shutil.which("glslangValidator"), reason="needs glslangValidator")
@pytest.mark.parametrize("version", [DESKTOP, ES])
def test_every_shader_is_valid(version, tmp_path):
    stages = tmp_path / "a.vert", tmp_path / "a.frag"
    for shader in shaders():
        for path, source in zip(stages, shader.sources(version), strict=True):
            path.write_text(source, "utf-8")
        done = subprocess.run(
            ["glslangValidator", "-l", *stages], capture_output=True, encoding="utf-8"
        )
        assert done.returncode == 0, (shader[:2], done.stdout)


def test_no_stage_escapes_that_test():
    files = {path.name for path in Path(gpu.__path__[0], "shaders").iterdir()}
    stages = {name for name in files if name.endswith((".vert", ".frag"))}
    assert stages == {name for shader in shaders() for name in shader[:2]}


def test_without_opengl_the_error_says_what_is_needed(monkeypatch):
    def fail(*arguments, **options):
        raise Exception("libEGL.so not loaded")

    monkeypatch.setattr(device.moderngl, "create_context", fail)
    monkeypatch.setattr(device, "_headless", device._headless.__wrapped__)
    game = Game(size=(8, 8), renderer="sdl", background="red")
    with pytest.raises(TickworkError, match=r"needs OpenGL 3\.3.*libEGL"):
        game.renderer = "gpu"
    assert (game.renderer, game.screenshot().get_at((0, 0))[:3]) == ("sdl", (255, 0, 0))


def test_a_picture_beyond_the_drivers_limit_is_refused(opengl, monkeypatch):
    monkeypatch.setattr(opengl, "largest", 4096)
    with pytest.raises(TickworkError, match=r"5000x8.*4096"):
        Game(size=(5000, 8), renderer="gpu").screenshot()


def test_games_on_several_threads_keep_their_own_pictures(opengl):
    def play(level):
        game = Game(size=(16, 16), renderer="gpu")
        game.world.spawn(Position(8, 8), Sprite.box(8, 8, (level, 0, 0)))
        return {game.screenshot().get_at((8, 8)).r for _ in range(10)}

    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(play, (50, 150, 250))) == [{50}, {150}, {250}]


def test_a_game_in_software_does_not_import_moderngl():
    code = (
        "import sys, tickwork; tickwork.Game(renderer='sdl').screenshot();"
        "sys.exit('moderngl' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
