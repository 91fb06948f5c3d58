"""Really freezing a game, from an installed copy of the engine."""

import base64
import json
import shutil
import struct
import sys
from pathlib import Path

import pygame
import pytest
import soundfile
from image_files import svg
from installing import ROOT, call, copy_project, install
from PIL import Image

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

CAVE = """
<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16">
 <tileset firstgid="1" name="rock" tilewidth="16" tileheight="16">
  <image source="rock.png" width="16" height="16"/>
 </tileset>
 <layer name="Ground" width="3" height="2">
  <properties><property name="solid" type="bool" value="true"/></properties>
  <data encoding="base64" compression="zstd">{cells}</data>
 </layer>
</map>"""


TREASURE = """
from dataclasses import dataclass

@dataclass
class Gem:
    kind: str
"""


def home(folder):
    return {name: str(folder / "home") for name in ("HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME")}


def write_project(project):
    (project / "src").mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("everything.py"), project / "src")
    (project / "src/treasure.py").write_text(TREASURE, encoding="utf-8")
    (art := project / "art").mkdir()
    cells = base64.b64encode(zstd.compress(struct.pack("<6I", 0, 0, 0, 1, 1, 1))).decode()
    (art / "cave.tmx").write_text(CAVE.format(cells=cells), encoding="utf-8")
    for name in ("rock.psd", "rock.kra", "cave.tmx.bak"):
        (art / name).touch()
    (art / "record.toml").write_text("points = 7", encoding="utf-8")
    (art / "haze.frag").write_text("vec4 effect(vec2 uv) { return pixel(uv); }", encoding="utf-8")
    (art / "logo.svg").write_bytes(svg("<text>Hi</text>"))
    Image.new("RGB", (3, 2)).save(art / "photo.webp")
    (rock := pygame.Surface((16, 16))).fill("sienna")
    pygame.image.save(rock, art / "rock.png")
    chime, _ = soundfile.read(ROOT / "engine/tickwork/cli/template/assets/chime.wav")
    soundfile.write(art / "chime.ogg", chime, 48_000)


@pytest.mark.slow
@pytest.mark.parametrize(("form", "how"), [("--onedir", []), ("--onefile", ["--editable"])])
def test_a_frozen_game_runs_from_elsewhere_with_its_sources_gone(form, how, tmp_path, opengl):
    pytest.importorskip("numba")
    source, target, project = tmp_path / "source", tmp_path / "venv", tmp_path / "my gämé"
    python = install(target, *how, copy_project(source)) / "python"
    write_project(project)
    # Imported, as by `tickwork run`, its types are saved under another module than `__main__`.
    code = "import sys, everything; everything.exchange(sys.argv[1])"
    call(python, "-c", code, tmp_path / "unfrozen.save", cwd=project / "src", env=home(project))

    def freeze():
        options = form, "--noconfirm", "--distpath", tmp_path / "dist", "src/everything.py"
        call(python, "-m", "PyInstaller", *options, cwd=project)

    if form == "--onedir":  # an asset that is new since the last build must not be missed
        late = (project / "art/rock.png").rename(tmp_path / "rock.png")
        freeze()
        late.rename(project / "art/rock.png")
    freeze()
    for folder in (source, target, project):
        shutil.rmtree(folder)

    folder = tmp_path / "dist" / ("everything" if form == "--onedir" else "")
    if form == "--onedir":
        names = {path.name for path in folder.rglob("*")}
        leaks = "direct_url", "readline", ".psd", ".kra", ".bak", "freesansbold"
        assert not [name for name in names if any(leak in name for leak in leaks)]
        assert "bloom.glsl" in names
        libraries = {path.name for path in (folder / "_internal/licenses").iterdir()}
        assert libraries >= {"tickwork", "pygame-ce", "pymunk", "numpy", "esper", "cffi", "msgspec"}
        assert libraries >= {"soundfile", "platformdirs", "filelock", "backports.zstd"}
        assert libraries >= {"moderngl", "glcontext", "pillow", "resvg_py"}
        assert libraries >= {"fontpkg-inter", "uharfbuzz", "freetype-py", "icu4py", "python-bidi"}
        assert libraries >= {"pillow", "resvg_py", "soxr", "tinytag", "numba", "llvmlite"}
        manual = (ROOT / "docs/shipping.md").read_text(encoding="utf-8").lower().replace("_", "-")
        libraries -= {"PyYAML"}  # NumPy and msgspec take it if it is installed
        assert not [n for n in libraries if f"`{n.lower().replace('_', '-')}`" not in manual]
    program = shutil.which("everything", path=folder)
    done = call(program, tmp_path / "unfrozen.save", cwd=tmp_path, env=home(tmp_path))
    report = json.loads(done.stdout)
    systems = (path.relative_to(ROOT).with_suffix("") for path in ROOT.glob("systems/**/[!_]*.py"))
    assert {"tickwork." + ".".join(path.parts) for path in systems} <= set(report.pop("systems"))
    saves = Path(report.pop("saves"))
    assert report == {
        "ball": 76,
        "text": True,
        "sound": True,
        "renderer": "compiled",
        "compiled here": [],
        "gpu": [255, 0, 0, 255],
        "others": [],
        "inspector": True,
        "data": 7,
        "images": [[8, 8], [3, 2]],
        "loaded": ["shiny", 3],
    }
    assert saves.parts[-2:] == ("Frozen Cave", "saves") and (saves / "slot.save").is_file()
    assert (saves / "persistent.data").is_file()
    assert not saves.is_relative_to(tmp_path / "dist")
