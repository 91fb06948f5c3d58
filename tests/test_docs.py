"""The README and the manual: examples run, links lead somewhere, and the sample game works."""

import os
import re
import subprocess
import sys
import types
from pathlib import Path

import numpy as np
import pygame
import pytest
from manual_pages import FENCE, ROOT, examples, write_files

import tickwork

README, DOCS = ROOT / "README.md", ROOT / "docs"
PAGES = [README, ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md", *sorted(DOCS.rglob("*.md"))]
# test_tutorial.py follows the tutorial, whose blocks are not one program.
PROGRAMS = [page for page in PAGES if examples(page) and page.name != "tutorial.md"]


def name_of(page):
    return page.relative_to(ROOT).as_posix().removeprefix("docs/")


def prose(page):
    return FENCE.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)$", prose(page))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs blocks as one imported module, whose folder has the page's files and is current."""

    def run(page, blocks):
        module = types.ModuleType("example")
        module.__file__ = str(tmp_path / "example.py")
        monkeypatch.setitem(sys.modules, module.__name__, module)  # dataclasses look there
        monkeypatch.chdir(tmp_path)
        write_files(page, tmp_path)
        for block in blocks:
            exec(compile(block, str(page), "exec"), vars(module))
        return module

    return run


@pytest.fixture
def sample():
    (source,) = [block for block in examples(README) if "def build(" in block]
    return source


@pytest.mark.parametrize("page", PROGRAMS, ids=name_of)
def test_the_examples_run(page, run):
    for name, value in list(vars(run(page, examples(page))).items()):
        if name.startswith("test_"):
            value()


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_no_example_is_missed(page):
    assert len(examples(page)) == page.read_text(encoding="utf-8").count("```py")


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_relative_links_resolve(page):
    broken = []
    for link in re.findall(r"\]\((?!\w+:)([^)\s]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert not broken


def test_the_contents_and_the_recipes_list_every_page():
    for index in DOCS / "contents.md", DOCS / "recipes" / "index.md":
        listed = set(re.findall(r"\]\(([\w-]+\.md)\)", prose(index)))
        assert listed | {index.name} == {page.name for page in index.parent.glob("*.md")}


def test_the_shader_recipe_draws_the_same_from_its_glsl(opengl, run):
    page = DOCS / "recipes" / "shader.md"
    recipe = run(page, examples(page))
    in_numpy = pygame.surfarray.array3d(recipe.build().screenshot()).astype(int)

    recipe.handheld = lambda pixels, amount, phase: pixels  # so only the GLSL can make it green
    game = recipe.build()
    game.renderer = "gpu"
    differs = np.abs(pygame.surfarray.array3d(game.screenshot()) - in_numpy).max(axis=2) > 2
    assert differs.mean() < 0.01  # the back ends smooth edges differently


def test_the_sample_game_breaks_bricks(sample, run):
    bricks = run(README, [sample])
    game = bricks.build()
    game.renderer = "sdl"  # compiling would take far longer than playing
    assert game.world.count(bricks.Brick) == 15
    places = {
        e: (int(p.x), int(p.y)) for e, _, p in game.world.query(bricks.Brick, bricks.Position)
    }

    for _ in range(600):
        game.step(draw=True)
        _, _, paddle = game.world.single(bricks.Paddle, bricks.Position)
        keys = game.resource(bricks.Input)
        keys.release("left", "right")
        for _, _, ball in game.world.query(bricks.Ball, bricks.Position):
            if abs(ball.x - paddle.x) > 10:
                keys.press("right" if ball.x > paddle.x else "left")

    standing = {entity for entity in places if game.world.alive(entity)}
    assert 0 < len(standing) <= 13
    picture, tomato = game.screenshot(), (255, 99, 71)
    assert {e for e, place in places.items() if picture.get_at(place)[:3] == tomato} == standing


def test_the_sample_game_passes_mypy_strict(sample, tmp_path, cache):
    pytest.importorskip("mypy")
    (tmp_path / "bricks.py").write_text(sample, encoding="utf-8")
    # Were the engine's types to decay to Any, the sample would pass and so would this mistake.
    mistake = "import tickwork as t\nfor _, p in t.Game().world.query(t.Position): p.speed\n"
    (tmp_path / "mistake.py").write_text(mistake, encoding="utf-8")

    result = subprocess.run(
        [sys.executable, "-m", "mypy", "--strict", "--no-error-summary", "bricks.py", "mistake.py"],
        cwd=tmp_path,
        env={
            **os.environ,
            "PYTHONPATH": str(Path(tickwork.__file__).parents[1]),
            "MYPY_CACHE_DIR": str(cache.mkdir("mypy")),  # reading the engine is most of the time
        },
        capture_output=True,
        encoding="utf-8",
    )

    expected = 'mistake.py:2: error: "Position" has no attribute "speed"  [attr-defined]'
    assert result.stdout.splitlines() == [expected], result.stderr
