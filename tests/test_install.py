"""The package as a user gets it."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pygame
import pytest
from installing import FOLDERS, ROOT, call, copy_project, install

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


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    if not shutil.which("git"):
        pytest.skip("needs git")
    copy = copy_project(tmp_path_factory.mktemp("repository"))
    git = "git", "-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"
    for command in ("init",), ("add", "."), ("commit", "-m", "Everything"):
        call(*git, *command, cwd=copy)
    return copy


def build(target, source, folder):
    call(sys.executable, "-m", "hatchling", "build", "-t", target, "-d", folder, cwd=source)
    (built,) = folder.iterdir()
    return built


def package_files():
    """Each file of the package, as it is named once installed."""
    return {
        Path("tickwork", *path.relative_to(ROOT).parts[2 * (folder == "engine") :]).as_posix()
        for folder in FOLDERS
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts and not path.name.startswith(".")
    } - {f"tickwork/{link}" for link in FOLDERS}  # which are files where git makes no links


@pytest.mark.parametrize("origin", ["checkout", "sdist", "clone without links"])
def test_a_wheel_holds_each_file_of_the_package_once(origin, repository, tmp_path):
    source = repository
    if origin == "sdist":
        shutil.unpack_archive(build("sdist", repository, tmp_path / "sdist"), tmp_path / "unpacked")
        (source,) = (tmp_path / "unpacked").iterdir()
    elif origin == "clone without links":  # as on Windows
        call("git", "clone", "-c", "core.symlinks=false", repository, source := tmp_path / "clone")
        assert (source / "engine/tickwork/systems").is_file()
    with zipfile.ZipFile(build("wheel", source, tmp_path / "wheel")) as wheel:
        names = [name for name in wheel.namelist() if ".dist-info/" not in name]
    assert sorted(names) == sorted(package_files())
    assert {"tickwork/py.typed", "tickwork/systems/calc.py"} <= set(names)


def assert_runs_a_game(scripts, engine, home):
    """The game has a `components` and an `assets` of its own, as the engine's checkout does."""
    (home / "assets").mkdir(parents=True)
    hero = pygame.Surface((2, 2))
    hero.fill((10, 200, 30))
    pygame.image.save(hero, home / "assets" / "hero.png")
    (home / "components.py").write_text("class Hero: ...", encoding="utf-8")
    (home / "game.py").write_text(GAME, encoding="utf-8")
    options = "--headless", "--ticks", 2, "--screenshot", "shot.png"
    done = call(scripts / "tickwork", "run", "game.py", *options, cwd=home)
    assert f"engine at {engine}" in done.stdout
    assert pygame.image.load(home / "shot.png").get_at((4, 4))[:3] == (10, 200, 30)


# From a git URL, pip builds a wheel and installs that.
@pytest.mark.parametrize(
    "origin", ["git", *(pytest.param(each, marks=pytest.mark.slow) for each in ("wheel", "sdist"))]
)
def test_an_installed_copy_runs_a_game(origin, repository, tmp_path):
    url = f"git+{repository.as_uri()}"
    requirement = url if origin == "git" else build(origin, repository, tmp_path / "built")
    scripts = install(tmp_path / "venv", "--no-compile", requirement)
    assert_runs_a_game(scripts, tmp_path / "venv", tmp_path / "home")


@pytest.mark.slow
@pytest.mark.skipif(not (ROOT / "engine/tickwork/systems").is_dir(), reason="needs git's links")
def test_an_editable_install_runs_a_game_and_sees_a_new_file_at_once(tmp_path):
    copy = copy_project(tmp_path / "copy")
    scripts = install(tmp_path / "venv", "--editable", copy)
    for folder in "engine/tickwork/novel", "components/novel", "systems/novel":
        (copy / folder).mkdir()
        (copy / folder / "__init__.py").touch()
    code = "import tickwork.novel, tickwork.components.novel, tickwork.systems.novel"
    call(scripts / "python", "-c", code, cwd=tmp_path)
    assert_runs_a_game(scripts, copy, tmp_path / "home")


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
    command = sys.executable, "-c", script
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8")
    assert (done.stdout, done.stderr, list(tmp_path.iterdir())) == ("", "", [])
