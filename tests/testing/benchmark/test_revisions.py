import json
import os
import shutil
import subprocess
from pathlib import Path

import pygame
import pytest

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")

PARTS = """import pathlib, pygame
    from caves import cost
    art = pygame.image.load(pathlib.Path(__file__).parent / "assets" / "rock.png")
    def dig(): clock.spend(cost.MS * art.width * int(open("depth.txt", "rb").read()))
    game.add_system(dig)"""
FINDER = """
import importlib.machinery, sys
class Finder:
    def find_spec(name, path=None, target=None):
        if name == "caves":
            return importlib.machinery.PathFinder.find_spec(name, [{!r}])
sys.meta_path.append(Finder)
"""


def git(*words, folder="."):
    settings = "-c user.name=T -c user.email=t@example.invalid -c commit.gpgsign=false"
    command = ["git", *settings.split(), "-c", "protocol.file.allow=always", *words]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


def set_costs(project, cost):
    (project / "src/caves/cost.py").write_text(f"MS = {cost}", encoding="utf-8")
    (project / "depth.txt").write_text(str(cost), encoding="utf-8")
    pygame.image.save(pygame.Surface((cost, 1)), project / "src/caves/assets/rock.png")


def files(folder):
    return {p: (p.read_bytes(), p.stat().st_mtime_ns) for p in folder.rglob("*") if p.is_file()}


@pytest.fixture
def project(cli, write_timed_game, tmp_path, monkeypatch):
    """A package in a subfolder of a repository, whose art is a submodule."""
    project, art = tmp_path / "repo" / "my games", tmp_path / "art"
    (project / "src/caves").mkdir(parents=True)
    art.mkdir()
    git("init", folder=art)
    pygame.image.save(pygame.Surface((1, 1)), art / "rock.png")
    git("add", ".", folder=art)
    git("commit", "-m", "Art", folder=art)
    git("init", folder=project.parent)
    monkeypatch.chdir(project)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    git("submodule", "add", str(art), "src/caves/assets")
    write_timed_game("1", on_build=PARTS, name=project / "src/caves/game.py")
    Path("src/caves/__init__.py").touch()
    Path(".gitattributes").write_text("*.txt export-ignore", encoding="utf-8")
    set_costs(project, 1)
    git("add", ".")
    git("commit", "-m", "Caves")
    return project


@pytest.mark.parametrize(
    ("target", "install"), [("caves.game", "path"), ("src/caves/game.py", "finder")]
)
def test_the_old_game_has_its_own_modules_and_files_and_nothing_is_touched(
    cli, project, tmp_path, monkeypatch, target, install
):
    place = project / "src"
    if install == "finder":  # as setuptools makes an editable install
        (site := tmp_path / "site").mkdir()
        (site / "sitecustomize.py").write_text(FINDER.format(str(place)), encoding="utf-8")
        place = site
    monkeypatch.syspath_prepend(place)
    monkeypatch.setenv("PYTHONPATH", str(place), prepend=os.pathsep)
    set_costs(project, 2)
    git("add", "depth.txt")
    before = files(project.parent)
    done = cli(f"bench {target} --against HEAD --ticks 3 --no-draw --json")
    assert files(project.parent) == before
    (found,) = json.loads(done.out)["comparisons"]
    ratios = {each["name"]: each["ratio"] for each in found["changes"]}
    assert (done.status, found["a"], ratios["dig"], ratios["work"]) == (1, "game at HEAD", 8, 1)


def test_an_unchanged_game_passes(cli, project, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(project / "src"), prepend=os.pathsep)
    done = cli("bench src/caves/game.py --against HEAD --ticks 3 --no-draw")
    assert done.status == 0
    assert "no regression" in done.out and "same state" in done.out


def test_what_git_does_not_have_is_explained(cli, project, write_game, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    write_game(project / "new.py")
    write_game("outside.py")
    for line, words in {
        "new.py --against HEAD": "HEAD has no my games/new.py",
        "new.py --against mian": "no revision 'mian'",
        "new.py --against=--all": "no revision '--all'",
        "absent --against HEAD": "'absent'",
        "../../outside.py --against HEAD": "git",
    }.items():
        done = cli(f"bench {line}")
        assert (done.status, words in done.err) == (2, True), done.err
