import builtins
import errno
import json
import os
import runpy
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from tickwork import Input, Position, Velocity
from tickwork.cli import main


@pytest.fixture
def new(tmp_path, monkeypatch, capsys):
    """Runs the command from an empty folder, and gives its status and all that it said."""
    (here := tmp_path / "here").mkdir()
    monkeypatch.chdir(here)
    return lambda folder: (main(["new", "--", str(folder)]), "".join(capsys.readouterr()))


def tree():
    return {p.as_posix(): p.is_file() and p.read_bytes() for p in Path().rglob("*")}


def project(folder):
    return tomllib.loads(Path(folder, "pyproject.toml").read_text(encoding="utf-8"))["project"]


def test_the_new_project_passes_its_own_tests_from_another_folder(new):
    status, said = new("games/my game")
    assert status == 0 and "tickwork run my_game.game" in said
    assert {".gitignore", "README.md", "my_game", "pyproject.toml", "tests"} == set(
        os.listdir("games/my game")
    )
    command = sys.executable, "-m", "pytest", "-q", "games/my game"
    env = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=env)
    assert "5 passed" in done.stdout, done.stdout


def test_a_player_who_steers_for_the_stars_climbs(new):
    new("hop")
    hop = runpy.run_path("hop/hop/game.py")
    game = hop["build"](seed=0)
    game.pop()
    world, keys = game.world, game.resource(Input)
    for _ in range(120):
        game.step(4)
        _, _, at, velocity = world.single(hop["Bunny"], Position, Velocity)
        stars = [star for _, _, star in world.query(hop["Star"], Position)]
        way = min(stars, key=lambda s: abs(s.y - at.y + 40), default=at).x - at.x - velocity.x / 10
        keys.release("left", "right")
        if abs(way) > 15:
            keys.press("right" if way > 0 else "left")
    assert game.resource(hop["Record"]).best >= 8


@pytest.mark.parametrize(
    ("folder", "package", "title"),
    [
        ("space-rocks", "space_rocks", "Space Rocks"),
        ("3d", "game_3d", "3d"),
        ("class", "class_game", "Class"),
        ("Tickwork", "tickwork_game", "Tickwork"),
        ("pygame", "pygame_game", "Pygame"),
        ("pygame-ce", "pygame_ce_game", "Pygame Ce"),
        ("numpy", "numpy_game", "Numpy"),
        ("random", "random_game", "Random"),
        ("test", "test_game", "Test"),
        ("tests", "tests_game", "Tests"),
        ("Étoile", "etoile", "Étoile"),
        ("星", "my_game", "星"),
        ("-$title's", "title_s", "$title's"),
        *([('a "b" \\c', "a_b_c", 'A "b" \\c')] if os.name != "nt" else []),
    ],
)
def test_any_folder_gives_a_package_that_hides_nothing(new, folder, package, title):
    assert new(folder)[0] == 0
    assert project(folder)["name"] == package.replace("_", "-")
    assert runpy.run_path(f"{folder}/{package}/game.py")["build"]().title == title
    assert f"from {package}.game import" in Path(folder, "tests/test_game.py").read_text("utf-8")


def test_the_current_folder_keeps_its_other_files(new):
    Path("tests").mkdir()
    Path("tests/notes.txt").write_bytes(b"mine")
    status, said = new(".")
    assert status == 0 and "cd " not in said
    assert tree()["tests/notes.txt"] == b"mine" and "here/game.py" in tree()


@pytest.mark.parametrize("link", [False, True])
@pytest.mark.parametrize(
    "clash", ["a/hop/README.md", "a/hop/hop/assets/star.png", "a/hop/tests", "a/hop", "a"]
)
def test_a_clash_is_named_and_nothing_is_written(new, clash, link):
    (clash := Path(clash)).parent.mkdir(parents=True, exist_ok=True)
    try:
        clash.symlink_to("nowhere") if link else clash.write_bytes(b"mine")
    except OSError:
        pytest.skip("needs symbolic links")
    before = tree()
    status, said = new("a/hop")
    assert status == 2 and f"nothing was written: {clash} " in said
    assert tree() == before


@pytest.mark.parametrize(
    ("failure", "status"), [(OSError(errno.ENOSPC, "No space"), 2), (KeyboardInterrupt(), 130)]
)
def test_a_failure_midway_leaves_nothing(new, monkeypatch, failure, status):
    def failing(path, *arguments, real=open, **options):
        if str(path).endswith("star.png"):
            raise failure
        return real(path, *arguments, **options)

    Path("mine").mkdir()
    monkeypatch.setattr(builtins, "open", failing)
    assert new("mine/a/hop")[0] == status
    assert tree() == {"mine": False}


@pytest.mark.parametrize("folder", ["", "a/" + "long" * 100])
def test_an_impossible_name_is_one_line(new, folder):
    status, said = new(folder)
    assert (status, said.count("\n"), tree()) == (2, 1, {})


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """Makes the engine seem installed with a direct_url.json, behind a build's egg-info."""

    def install(record):
        for name, file in (
            ("tickwork-0.1.0.dist-info", "METADATA"),
            ("tickwork.egg-info", "PKG-INFO"),
        ):
            (info := tmp_path / file / name).mkdir(parents=True)
            (info / file).write_text("Name: tickwork\nVersion: 0.1.0\n", encoding="utf-8")
            if record and file == "METADATA":
                (info / "direct_url.json").write_text(json.dumps(record), encoding="utf-8")
            monkeypatch.syspath_prepend(info.parent)

    return install


GIT = {"vcs_info": {"vcs": "git", "commit_id": "abc123", "requested_revision": "main"}}
ARCHIVE = {"archive_info": {"hashes": {"sha256": "f00d"}}}


@pytest.mark.parametrize(
    ("url", "more", "expected", "caveat"),
    [
        ("file:///gone/my%20c%C3%B4py", {"dir_info": {}}, None, "no longer there"),
        ("file:///gone/a b;é", {"dir_info": {}}, "file:///gone/a%20b%3B%C3%A9", "no longer"),
        (Path(__file__).parent.as_uri(), {"dir_info": {"editable": True}}, None, "editable"),
        (Path(__file__).as_uri(), ARCHIVE, None, None),
        ("https://a.invalid/t.tar.gz", ARCHIVE, "https://a.invalid/t.tar.gz#sha256=f00d", None),
        ("https://a.invalid/t.whl?key=SECRET", {}, "https://a.invalid/t.whl", "left out"),
        ("https://SECRET@a.invalid:81/t", GIT, "git+https://a.invalid:81/t@abc123", "left out"),
        ("https://me:x@SECRET@a.invalid/t", GIT, "git+https://a.invalid/t@abc123", "left out"),
        ("ssh://git:SECRET@a.invalid/t", GIT, "git+ssh://git@a.invalid/t@abc123", "left out"),
        ("file:///gone/t", GIT, "git+file://localhost/gone/t@abc123", "no longer"),
        (
            "ssh://git@a.invalid/t.git",
            {**GIT, "subdirectory": "libs/tickwork"},
            "git+ssh://git@a.invalid/t.git@abc123#subdirectory=libs/tickwork",
            None,
        ),
    ],
)
def test_the_engine_is_required_from_where_it_came(new, installed, url, more, expected, caveat):
    installed({"url": url, **more})
    _, said = new("hop")
    (requirement,) = map(Requirement, project("hop")["dependencies"])
    assert (requirement.name, requirement.url) == ("tickwork", expected or url)
    assert caveat in said if caveat else "pyproject.toml" not in said
    assert "SECRET" not in said + str(tree())


@pytest.mark.parametrize("record", [None, ["nonsense"], {"url": "tickwork"}])
def test_an_unknown_origin_never_becomes_a_bare_name(new, installed, record):
    installed(record)
    status, said = new("hop")
    assert (status, project("hop")["dependencies"]) == (0, [])
    assert "no record of where it came from" in said
