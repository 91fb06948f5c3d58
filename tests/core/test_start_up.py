"""What a game does not use is not imported. Each case runs in a new process."""

import subprocess
import sys
from importlib.util import find_spec

import pytest

START = "import gc, sys, tickwork as tw; game = tw.Game(renderer='sdl'); world = game.world"
UNUSED = (
    *("pymunk", "numba", "PIL", "rich", "soundfile", "filelock", "platformdirs"),
    *("importlib.metadata", "xml", "tomllib", "subprocess", "multiprocessing"),
    *("tickwork.cli", "tickwork.testing", "tickwork.platform", "tickwork.content.formats"),
    *("tickwork.ecs.advice", "tickwork.physics.static", "tickwork.physics.solve.simulation"),
)


def run(*lines):
    command = [sys.executable, "-P", "-c", "\n".join(lines)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout.split()


def test_a_game_of_sprites_and_hitboxes_imports_none_of_the_rest():
    modules = run(
        START,
        "world.spawn_many(2, tw.Position(), tw.Velocity(1), tw.Sprite.box(4, 4), tw.Hitbox())",
        "game.step(2)",
        "assert len(game.resource(tw.Physics).overlaps(tw.Hitbox, tw.Hitbox).a) == 1",
        "print(*sys.modules)",
    )
    libraries = run("import esper, msgspec, numpy, pygame, sys; print(*sys.modules)")
    assert "tickwork.app.game" in modules
    assert not set(UNUSED) & (set(modules) - set(libraries))


def test_the_first_body_brings_pymunk():
    body = "world.spawn(tw.Position(), tw.Body(tw.Circle(1))); game.step()"
    assert {"pymunk", "tickwork.physics.static"} <= set(run(START, body, "print(*sys.modules)"))


def test_the_engines_modules_in_the_list_exist():
    assert all(find_spec(name) for name in UNUSED if name.startswith("tickwork."))


@pytest.mark.parametrize("enabled", [True, False])
def test_the_garbage_collector_is_left_as_it_was(enabled):
    before = f"import gc; gc.{'enable' if enabled else 'disable'}(); n = gc.get_freeze_count()"
    after = "print(gc.isenabled(), gc.get_freeze_count() <= n)"
    assert run(before, START, after) == [str(enabled), "True"]
