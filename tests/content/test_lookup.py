import pygame
import pytest
from editor_files import write_aseprite, write_map, write_sheet, write_strip, write_tileset

from tickwork import Animation, Game, Position, Sprite, TickworkError
from tickwork.maps.maps import Maps


def shown(folder, name, *more, ticks=0):
    game = Game(size=(4, 4), assets=folder, renderer="sdl")
    game.world.spawn(Position(2, 2), Sprite(name), *more)
    game.step(ticks)
    return game.screenshot().get_at((1, 1))


def test_a_dropped_sheet_needs_no_code(tmp_path):
    write_sheet(tmp_path / "hero.json", ["red", "blue"])
    write_aseprite(tmp_path / "foes/bat.aseprite", "green")
    assert shown(tmp_path, "hero", Animation("run"), ticks=7) == pygame.Color("blue")
    assert shown(tmp_path, "bat") == pygame.Color("green")


def test_assets_add_takes_sheets_and_add_sheet_cuts_an_aseprite_file(tmp_path):
    assets = Game().assets
    assets.add("a", write_sheet(tmp_path / "a.json", ["red", "blue"]))
    assets.add_sheet("b", write_aseprite(tmp_path / "b.ase", "red"), cell=(2, 4))
    assert (assets.size("a"), assets.size("b")) == ((4, 4), (2, 4))
    with pytest.raises(TickworkError, match=r"cave\.json is not an image.*add_map"):
        assets.add("c", write_map(tmp_path / "cave.json", [1]))


def test_add_sheet_of_a_file_with_its_own_frames_points_to_add(tmp_path):
    data = bytearray((twice := write_aseprite(tmp_path / "a.ase", "red")).read_bytes())
    data += data[128:]
    data[:4], data[6] = len(data).to_bytes(4, "little"), 2
    twice.write_bytes(data)
    for path in twice, write_sheet(tmp_path / "b.json", ["red", "blue"]):
        with pytest.raises(TickworkError, match=rf"{path.name}.*assets\.add\("):
            Game().assets.add_sheet("a", path, cell=(4, 4))


@pytest.mark.parametrize(("source", "colour"), [("hero.ase", "green"), ("src/hero.ase", "red")])
def test_a_sheet_its_image_and_its_source_are_one_asset(tmp_path, source, colour):
    write_sheet(tmp_path / "hero.json", ["red"])
    write_aseprite(tmp_path / source, colour)
    assert shown(tmp_path, "hero") == pygame.Color("red")


@pytest.mark.parametrize("rival", ["foes/hero.ase", "foes/hero.png", "hero.bmp"])
def test_any_other_namesake_is_an_error_that_lists_both(tmp_path, rival):
    sheet, other = write_sheet(tmp_path / "hero.json", ["red"]), tmp_path / rival
    write_aseprite(other, "green") if other.suffix == ".ase" else write_strip(other, ["green"])
    with pytest.raises(TickworkError, match="could be") as caught:
        shown(tmp_path, "hero")
    assert str(sheet) in str(caught.value) and str(other) in str(caught.value)


@pytest.mark.parametrize(
    "text", ['{"speed": 3}', "[1]", '{"frames": 12}', '{"layers": []}', "{// notes", ""]
)
def test_unrelated_json_is_left_alone(tmp_path, text):
    write_strip(tmp_path / "hero.png", ["red"])
    (tmp_path / "hero.json").write_text(text, encoding="utf-8")
    assert shown(tmp_path, "hero") == pygame.Color("red")


def test_maps_tilesets_and_images_may_share_a_name(tmp_path):
    write_tileset(tmp_path / "cave.json")
    (tmp_path / "maps").mkdir()
    write_map(tmp_path / "maps/cave.json", [1, 2, 1], tileset="../cave.json")
    game = Game(assets=tmp_path)
    assert game.resource(Maps).spawn("cave").area == (0, 0, 12, 4)
    assert game.assets.size("cave") == (8, 4)


def test_a_tmx_and_its_export_are_one_map(tmp_path):
    write_map(tmp_path / "cave.json", [0])
    (tmp_path / "cave.tmx").write_text(
        '<map orientation="orthogonal" width="5" height="1" tilewidth="4" tileheight="4"/>',
        encoding="utf-8",
    )
    assert Game(assets=tmp_path).resource(Maps).spawn("cave").area == (0, 0, 20, 4)


@pytest.mark.parametrize("kept", [1, 40])
def test_a_truncated_sheet_is_named_rather_than_missed(tmp_path, kept):
    sheet = write_sheet(tmp_path / "hero.json", ["red"])
    sheet.write_text(sheet.read_text(encoding="utf-8")[:kept], encoding="utf-8")
    sheet.with_suffix(".png").unlink()
    with pytest.raises(TickworkError, match=r"hero\.json: line 1"):
        shown(tmp_path, "hero")
