import os
import subprocess
import sys

import pygame
import pytest
import soundfile

from tickwork import Audio, Game, Maps, Position, Sprite, TickworkError
from tickwork.testing import listen

FILES = [
    "hero.png",
    "foes/bat.PNG",
    "foes/hero.png",
    "foes/rock.png",
    "props/rock.bmp",
    ".old/bat.png",
]


@pytest.fixture
def art(tmp_path):
    """A folder in which each image is as wide as its place in FILES, from 1."""
    for width, name in enumerate(FILES, 1):
        (path := tmp_path / "art" / name).parent.mkdir(parents=True, exist_ok=True)
        pygame.image.save(pygame.Surface((width, 1)), path)
    (tmp_path / "art/hero.txt").write_text("notes", encoding="utf-8")
    (tmp_path / "art/castle.psd").touch()
    (tmp_path / "art/broken.png").write_text("not a picture", encoding="utf-8")
    return tmp_path / "art"


def test_files_are_found_by_stem_or_by_their_way_from_the_folder(art):
    assets = Game(assets=art).assets
    names = ["./hero", "bat", "foes/hero", "foes/rock", "props/rock"]
    assert [assets.size(name)[0] for name in names] == [1, 2, 3, 4, 5]
    assets.add("hero", "props/rock.bmp")
    assert assets.size("hero") == (5, 1)


def test_a_game_started_from_another_directory_finds_its_own_art(art):
    (decoy := art.parent / "elsewhere/art").mkdir(parents=True)
    pygame.image.save(pygame.Surface((9, 9)), decoy / "hero.png")
    (script := art.parent / "game.py").write_text(
        "from tickwork import Game\n"
        "assets = Game(assets='art').assets\n"
        "assets.add('foe', 'art/foes/hero.png')\n"
        "print(assets.size('./hero'), assets.size('foe'))\n",
        encoding="utf-8",
    )
    output = subprocess.check_output([sys.executable, script], cwd=decoy.parent, encoding="utf-8")
    assert output == "(1, 1) (3, 1)\n"


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("herro", "no image 'herro' in .*art; did you mean 'hero'"),
        ("hero", "could be .*foes/hero.png or .*art/hero.png; write 'foes/hero' or './hero'"),
        ("hero.png", "not a path.*'hero'"),
        ("castle", "castle.psd is of a type that is not read"),
        ("rock", "could be .*rock.png or .*rock.bmp"),
        ("broken", "broken.png: it cannot be read as an image"),
    ],
)
def test_a_bad_name_is_explained_with_the_entity(art, name, message):
    game = Game(assets=art, renderer="sdl")
    entity = game.world.spawn(Position(), Sprite(name))
    with pytest.raises(TickworkError, match=f"entity {entity}: .*{message}"):
        game.screenshot()


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda art: Game(assets=art.with_name("arts")), FileNotFoundError, "did you mean 'art'"),
        (lambda art: Game(assets=art / "hero.png"), ValueError, "is a file"),
        (lambda art: Game().assets.add("a", art / "hiro.png"), FileNotFoundError, "'hero.png'"),
        (lambda art: Game().assets.add("a", "x" * 999), FileNotFoundError, "there is no"),
        (lambda art: Game().assets.add("a", art), FileNotFoundError, "no such file"),
        (lambda art: Game().assets.add("a", None), TypeError, "expected a path"),
        (lambda art: Game().assets.add("a", pygame.Surface((0, 4))), ValueError, "at least 1"),
        (lambda art: Game().assets.add_font("a", art / "hero.txt"), ValueError, "as a font"),
        (lambda art: Game().assets.size(3), TypeError, "must be a string"),
    ],
)
def test_a_bad_source_is_explained(art, call, kind, message):
    with pytest.raises(kind, match=message) as caught:
        call(art)
    assert isinstance(caught.value, TickworkError)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_files_are_read_whatever_the_encoding_of_their_names(tmp_path):
    folder, name = tmp_path / "plain", os.fsdecode(b"caf\xe9")
    folder.mkdir()
    pygame.image.save(pygame.Surface((3, 2)), folder / "a.png")
    soundfile.write(folder / "tune.wav", [0.5] * 11_000, 1000)  # long enough to be streamed
    (folder / f"{name}.png").write_bytes((folder / "a.png").read_bytes())
    game = Game(assets=folder.rename(tmp_path / name))
    assert game.assets.size("a") == (3, 2)
    game.assets.add("cafe", tmp_path / name / f"{name}.png")  # no save could hold its own name
    assert game.assets.size("cafe") == (3, 2)
    game.resource(Audio).play("tune")
    assert listen(game, 30)[-1].max() == pytest.approx(0.5, abs=0.01)


@pytest.mark.skipif(sys.platform == "win32", reason="making a link needs a privilege")
def test_linked_folders_are_followed_but_not_in_circles(art):
    (shared := art.parent / "shared/deep").mkdir(parents=True)
    pygame.image.save(pygame.Surface((7, 1)), shared / "moon.png")
    pygame.image.save(pygame.Surface((8, 1)), art.parent / "outside.png")
    links = {art / "sky": shared.parent, art / "enemies": art / "foes", art / "gone": art / "no"}
    links |= {art / "up": art.parent, shared / "back": art, shared / "top": shared.parent}
    links |= {art / "foes/props": art / "props", art / "props/foes": art / "foes"}
    for link, target in (links | {art / "self": art / "self"}).items():
        link.symlink_to(target)
    assets = Game(assets=art).assets
    names = ["moon", "sky/deep/moon", "bat", "enemies/bat", "foes/bat"]
    assert [assets.size(name)[0] for name in names] == [7, 7, 2, 2, 2]
    with pytest.raises(TickworkError, match="no image 'outside'"):
        assets.size("outside")


def test_a_map_saved_in_another_encoding_than_it_declares_says_so(tmp_path):
    (tmp_path / "cave.tmx").write_bytes('<map><layer name="Böden"/></map>'.encode("cp1252"))
    with pytest.raises(TickworkError, match=r"cave\.tmx.*not UTF-8"):
        Game(assets=tmp_path).resource(Maps).spawn("cave", {})
