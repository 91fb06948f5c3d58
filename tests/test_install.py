"""The package as a user gets it."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pygame
import pytest

ROOT = Path(__file__).parent.parent
FOLDERS = ("engine", "assets", "components", "demos", "systems")

GAME = """
import components
import tickwork
from pathlib import Path
from tickwork import Game, Position, Sprite

def build():
    print("engine at", tickwork.__file__)
    game = Game(size=(8, 8), assets=Path(__file__).parent / "assets", renderer="sdl")
    game.world.spawn(components.Hero(), Position(4, 4), Sprite("hero"))
    return game
"""


def call(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def source_files():
    """Each file of the package, with where it belongs once installed."""
    return {
        path: Path("tickwork", *path.relative_to(ROOT).parts[folder == "engine" :])
        for folder in FOLDERS
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
    }


def test_every_package_folder_is_listed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"][
        "setuptools"
    ]["packages"]
    found = {".".join(p.parent.parts) for p in source_files().values() if p.suffix == ".py"}
    assert sorted(listed) == sorted(found)


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_copy_runs_a_game_with_its_own_components_and_assets(origin, tmp_path):
    source, target, home = tmp_path / "source", tmp_path / "target", tmp_path / "home"
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pyc*"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    # Built with the setuptools of the dev extra, so that the test needs no network.
    pip, offline = (
        (sys.executable, "-m", "pip"),
        ("--no-deps", "--no-index", "--no-build-isolation"),
    )
    if origin == "wheel":
        call(*pip, "wheel", *offline, "--wheel-dir", tmp_path, source)
        (requirement,) = tmp_path.glob("tickwork-*.whl")
    else:
        if not shutil.which("git"):
            pytest.skip("needs git")
        env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        git = "git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"
        for command in ("init",), ("add", "."), ("commit", "-m", "Everything"):
            call(*git, *command, cwd=source, env=env)
        requirement = f"git+{source.as_uri()}"
    call(*pip, "install", *offline, "--no-compile", "--target", target, requirement)
    assert [path for path in source_files().values() if not (target / path).exists()] == []
    top = {path.name for path in target.iterdir() if path.suffix != ".dist-info"}
    assert top == {"bin", "tickwork"}

    (home / "assets").mkdir(parents=True)
    hero = pygame.Surface((2, 2))
    hero.fill((10, 200, 30))
    pygame.image.save(hero, home / "assets" / "hero.png")
    (home / "components.py").write_text("class Hero: ...", encoding="utf-8")
    (home / "game.py").write_text(GAME, encoding="utf-8")
    done = call(
        *(target / "bin" / "tickwork", "run", "game.py", "--headless", "--ticks", 2),
        *("--screenshot", "shot.png"),
        cwd=home,
        env={**os.environ, "PYTHONPATH": str(target)},
    )
    assert f"engine at {target}" in done.stdout
    assert pygame.image.load(home / "shot.png").get_at((4, 4))[:3] == (10, 200, 30)


def test_importing_prints_nothing_opens_nothing_and_leaves_the_environment(tmp_path):
    script = """
import os, sys, threading
before = dict(os.environ)
import tickwork, tickwork.cli
assert dict(os.environ) == before, set(os.environ.items()) ^ set(before.items())
import pygame
assert not (pygame.display.get_init() or pygame.mixer.get_init() or pygame.joystick.get_init())
assert threading.active_count() == 1
assert not {"numba", "rich"} & set(sys.modules)
"""
    env = {k: v for k, v in os.environ.items() if not k.startswith(("SDL_", "PYGAME_"))}
    done = call(sys.executable, "-c", script, cwd=tmp_path, env=env)
    assert (done.stdout, done.stderr, list(tmp_path.iterdir())) == ("", "", [])
