"""What the hook would bundle, and how a game then finds it, without the wait for a real freeze."""

import re
import runpy
import shutil
import sys
import tomllib
from pathlib import Path
from pkgutil import resolve_name
from types import SimpleNamespace

import pygame
import pymunk
import pytest

from tickwork import Game, TickworkError
from tickwork.core import libraries
from tickwork.freezing import art, metadata, modules

ROOT = Path(__file__).parents[2]


def test_the_entry_point_leads_to_a_hook_for_all_but_the_tools():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    (folder,) = resolve_name(project["entry-points"]["pyinstaller40"]["hook-dirs"])()
    hook = runpy.run_path(str(Path(folder, "hook-tickwork.py")))
    names = {name.removeprefix("tickwork.") for name in hook["hiddenimports"]}
    for folder in "components", "systems":  # links, which a walk can pass over
        files = (path.relative_to(ROOT).with_suffix("") for path in (ROOT / folder).rglob("*.py"))
        assert {".".join(file.parts).removesuffix(".__init__") for file in files} <= names
    assert {"app.game", "content.formats.tiled.level"} <= names
    left_out = {"cli", "demos", "devtools", "testing", "freezing", "kernels"}
    assert all((ROOT / "engine/tickwork" / name).exists() for name in left_out)
    assert not {name.partition(".")[0] for name in names} & left_out
    assert {"rich", "matplotlib"} <= set(hook["excludedimports"])


def test_a_frozen_game_tells_its_libraries_from_its_own_modules(tmp_path, monkeypatch):
    files = {"pymunk.body": Path(pymunk.body.__file__), "hop.menus": tmp_path / "hop/menus.py"}
    (path := tmp_path / libraries.LIST).parent.mkdir()
    path.write_text("\n".join(modules.of_libraries(files)), encoding="utf-8")
    monkeypatch.setattr(sys, "_MEIPASS", str(tmp_path), raising=False)
    names = "pymunk.vec2d", "json", "hop.menus"
    assert [libraries.is_library(n, f"{tmp_path}/{n}.py") for n in names] == [True, True, False]


@pytest.fixture
def freeze(tmp_path, monkeypatch):
    """Lays a game out as PyInstaller would, and gives the hook's warnings and a way to run it."""
    project, bundle = tmp_path / "project", tmp_path / "dist" / "_internal"
    for folder in ("src/assets", "src/art/deep", "shared"):
        (project / folder).mkdir(parents=True)
        pygame.image.save(pygame.Surface((len(folder), 1)), project / folder / "hero.png")
    (project / "src/assets/.secret").touch()

    def freeze(expression, home=""):
        code = f"from pathlib import Path\nART = 'art'\ngame = Game(assets={expression})"
        (project / "src/game.py").write_text(code, encoding="utf-8")
        found, warnings = art.find({project / "src/game.py": home})
        for name, path, _ in (entry for pair in found for entry in art.files(*pair)[0]):
            (bundle / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, bundle / name)
        monkeypatch.setattr(sys, "frozen", True, raising=False)
        monkeypatch.setattr(sys, "_MEIPASS", str(bundle), raising=False)
        monkeypatch.setattr(sys, "executable", str(bundle.parent / "game"))
        monkeypatch.chdir(project / "src")

        def run():
            exec(code, scope := {"__file__": str(bundle / home / "game.py"), "Game": Game})
            return scope["game"]

        return warnings, run

    return freeze


@pytest.mark.parametrize("home", ["", "games/hop"])
@pytest.mark.parametrize(
    ("expression", "folder"),
    [
        ("'assets'", "src/assets"),
        ("'ASSETS'.lower()", "src/assets"),
        ("ART", "src/art/deep"),
        ("Path(__file__).resolve().parent / ART / 'deep'", "src/art/deep"),
        ("'../shared'", "shared"),
    ],
)
def test_a_frozen_game_finds_its_assets(freeze, tmp_path, expression, folder, home):
    warnings, run = freeze(expression, home)
    game = run()
    assert (warnings, game.assets.size("hero")[0]) == ([], len(folder))
    assert not list((tmp_path / "dist").rglob(".secret"))


def test_assets_left_out_are_an_error_even_where_the_author_has_them(freeze, tmp_path):
    _, run = freeze("'ART'.lower()", "hop")
    with pytest.raises(TickworkError, match=r"'art' was not bundled .* --add-data .SOURCE:hop/art"):
        run()
    shutil.copytree("art", tmp_path / "dist" / "art")  # beside the executable
    assert run().assets.size("hero")[0] == len("src/art/deep")


@pytest.mark.parametrize(
    ("name", "words"), [(".", "whole project"), ("gone", "there is no"), (str(ROOT), "player's")]
)
def test_a_folder_that_cannot_be_bundled_gets_a_warning(freeze, name, words):
    (warning,), _ = freeze(repr(name))
    assert words in warning


def test_working_files_and_backups_are_left_out(tmp_path):
    wanted = ["a.png", "a.aseprite", "old.txt", "w.ldtk", "w/level.ldtkl", "backups/crate.png"]
    unwanted = ["a.PSD", "a.kra", "a.png~", "m/a.tmx.bak", "a.blend1", "w/backups/w.ldtk"]
    for name in wanted + unwanted:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    entries, left = art.files(tmp_path, "")
    assert sorted(Path(entry[0]).as_posix() for entry in entries) == sorted(wanted)
    assert len(left) == len(unwanted)


def test_a_tiled_project_above_the_assets_is_bundled_with_them(tmp_path):
    (tmp_path / "assets").mkdir()
    (project := tmp_path / "game.tiled-project").touch()
    entries, _ = art.files(tmp_path / "assets", "assets")
    assert entries == [(str(Path("assets/game.tiled-project")), str(project), "DATA")]


def test_each_library_has_its_licence_and_only_its_version_besides():
    entries, lacking = metadata.licences(["pygame.font", "soundfile", "numpy", "json", "hop"])
    texts = {}
    for place, path, _ in entries:
        name = Path(place).parts[1]
        texts[name] = texts.get(name, b"") + Path(path).read_bytes().upper()
    names = {"pygame-ce", "soundfile", "numpy", "tickwork", "pyinstaller", "Python"}
    assert {*texts, *lacking} == names
    assert b"LESSER GENERAL PUBLIC" in texts["pygame-ce"]
    assert b"LESSER GENERAL PUBLIC" in texts["soundfile"]  # libsndfile's
    assert [Path(entry[0]).name for entry in metadata.versions(["numpy"])] == ["METADATA"]


def test_what_the_wheels_say_of_their_native_libraries_comes_too():
    entries, _ = metadata.licences(["resvg_py", "soundfile", "PIL"])
    said = b"".join(Path(path).read_bytes() for _, path, _ in entries).lower()
    assert b"tiny-skia" in said and b"lesser general public" in said and b"harfbuzz" in said


@pytest.mark.parametrize(("code", "kept"), [("Text('a')", False), ("pygame.Font(None, 9)", True)])
def test_pygames_font_is_bundled_only_for_a_game_that_asks_for_it(code, kept, tmp_path):
    hook = runpy.run_path(str(ROOT / "engine/tickwork/freezing/hook-pygame.py"))
    (path := tmp_path / "game.py").write_text(f"import tickwork\n{code}", encoding="utf-8")
    script, datas = type("Script", (), {"identifier": "game", "filename": path})(), hook["datas"]
    graph = SimpleNamespace(iter_graph=lambda: [script])
    hook["hook"](SimpleNamespace(module_graph=graph, add_datas=datas.extend))
    assert datas and any("freesansbold" in name for name, _ in datas) == kept


@pytest.mark.parametrize(("excludes", "switch"), [(["numba"], "1"), ([], "0")])
def test_a_maker_can_leave_the_compiled_loops_out(excludes, switch, monkeypatch):
    monkeypatch.setenv("TICKWORK_NUMBA", switch)
    hook, datas = runpy.run_path(str(ROOT / "engine/tickwork/freezing/hook-tickwork.py")), []
    analysis = SimpleNamespace(excludes=excludes)
    hook["_add_loops"](SimpleNamespace(analysis=analysis, add_datas=datas.extend))
    assert not datas


def test_the_manual_gives_the_licence_of_each_dependency_that_a_game_carries():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needed = project["dependencies"] + project["optional-dependencies"]["fast"]
    names = {re.match(r"[\w.-]+", each)[0] for each in needed}
    manual = (ROOT / "docs/shipping.md").read_text(encoding="utf-8").lower()
    carried = {name for name in names if name.replace("-", "_") not in modules.UNWANTED}
    assert [name for name in carried if f"`{name}`" not in manual] == []
