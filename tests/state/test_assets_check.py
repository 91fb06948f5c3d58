"""A save that names an asset which a new run would lack is refused, and the old file stays."""

import numpy as np
import pygame
import pytest

import tickwork as tw
from tickwork import ui

MAP = """<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
<layer name="ground" width="1" height="1"><data encoding="csv">0</data></layer></map>"""


def image(game, _):
    game.assets.add("new", pygame.Surface((2, 2)))
    game.world.spawn(tw.Position(), tw.Sprite("new"))


def background(game, _):
    game.assets.add("new", pygame.Surface((2, 2)))
    game.background = "new"


def sound(game, _):
    game.assets.add_sound("new", np.zeros(44_100))
    game.resource(tw.Audio).play("new")


def font(game, _):
    game.assets.add_font("new", f"{pygame.__path__[0]}/{pygame.font.get_default_font()}")
    game.world.spawn(tw.Position(), tw.Text("a", font="new"))


def effect(game, _):
    game.assets.add_effect("new", lambda pixels, *_: pixels)
    game.world.spawn(tw.Effect("new"))


def story(game, folder):
    (folder / "more.toml").write_text('[dialogue.new]\nlines = ["Hello"]', "utf-8")
    game.resource(tw.Story).add(folder / "more.toml")
    game.world.spawn(tw.TextBox(entry="new"))


def level(game, folder):
    (folder / "cave.tmx").write_text(MAP, "utf-8")
    game.assets.add_map("new", folder / "cave.tmx")
    game.resource(tw.Maps).spawn("new")


@pytest.mark.parametrize("use", [image, background, sound, font, effect, story, level])
def test_one_that_is_added_in_play(path, tmp_path, use):
    built = tw.Game()
    use(built, tmp_path)
    built.step()
    built.save(path)
    before, game = path.read_bytes(), tw.Game()
    game.step()
    use(game, tmp_path)
    with pytest.raises(tw.SaveError, match=r"new.*build\(\)"):
        game.save(path)
    assert path.read_bytes() == before
    game.restart()
    game.save(path)  # nothing shows it


@pytest.mark.parametrize(
    "use",
    [
        lambda game: game.world.spawn(tw.TextBox("[icon=new]", markup=True)),
        lambda game: game.world.spawn(tw.Cutscene([tw.Step.say("[icon=new]", markup=True)])),
        lambda game: game.world.spawn(ui.Label("{} [icon=new]", value=3, markup=True)),
        lambda game: game.world.spawn(ui.Tooltip("[icon=new]", markup=True)),
        lambda game: game.world.spawn(ui.Theme(font=("new",))),
        lambda game: game.world.spawn(ui.Theme(button_image="new")),
        lambda game: game.add_resource(ui.Theme(font="new")),
        lambda game: game.add_resource(ui.Theme(panel_image="new"), per_room=True),
    ],
)
def test_icons_and_themes_are_checked_too(path, use):
    def add_assets(game):
        game.assets.add("new", art := pygame.Surface((9, 9)))
        game.assets.add_bitmap_font("new", art, cell=(9, 9), characters="a")

    add_assets(built := tw.Game())
    use(built)
    built.save(path)
    built.load(path)
    use(patched := tw.Game())
    with pytest.raises(tw.SaveError, match="'new'"):
        patched.load(path)
    (game := tw.Game()).step()
    add_assets(game)
    use(game)
    with pytest.raises(tw.SaveError, match="'new'"):
        game.save(path)


def test_a_tag_that_a_labels_value_completes_is_saved(path):
    game = tw.Game()
    for text in "[icon={}]", "[{}]a[/]":
        game.world.spawn(ui.Label(text, value="red", markup=True))
    game.save(path)
    game.load(path)
    assert game.world.count(ui.Label) == 2


def test_one_that_the_folder_has_too_is_saved(path, tmp_path):
    pygame.image.save(pygame.Surface((2, 2)), tmp_path / "new.png")
    game = tw.Game(assets=tmp_path)
    game.step()
    image(game, tmp_path)
    game.save(path)
    (game := tw.Game(assets=tmp_path)).load(path)
    assert game.world.single(tw.Sprite)[1].image == "new"


@pytest.mark.parametrize(
    "use",
    [tw.Sprite("rokc"), tw.Sound("rokc"), tw.Text("a", font="rokc"), tw.TextBox(entry="rokc")],
)
def test_a_misspelt_one_in_a_room_not_yet_visited(path, tmp_path, use):
    game = tw.Game(assets=tmp_path)
    game.room("later").spawn(tw.Position(), use)
    game.step()
    with pytest.raises(tw.SaveError, match="rokc") as error:
        game.save(path)
    assert not path.exists() and str(tmp_path) not in str(error.value)


def test_in_a_window_the_game_goes_on_and_is_told(path, tmp_path):
    game = tw.Game(size=(8, 8), renderer="sdl")
    game.room("later").spawn(tw.Position(), tw.Sprite("rokc"))
    game.add_system(lambda world: game.save(path))
    with pytest.warns(UserWarning, match="rokc"):
        game.run(ticks=1)
    assert "rokc" in game.world.events(tw.SaveFailed)[0].problem
