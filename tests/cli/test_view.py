import json

import pygame
import pytest
from editor_files import write_map, write_sheet, write_strip, write_tileset

from tickwork import Camera, Input
from tickwork.cli import view
from tickwork.devtools import pictures
from tickwork.devtools.preview import viewer

RED, BLUE, CLEAR = (255, 0, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


def row(picture, y=1):
    return [tuple(picture.get_at((x, y))) for x in range(1, picture.width, 4)]


@pytest.fixture
def cave(tmp_path):
    write_tileset(tmp_path / "tiles.json")
    return write_map(tmp_path / "cave.json", [1, 0, 2])


def test_a_sheet_is_its_frames_on_transparency(cli, tmp_path):
    colours = [RED, (0, 255, 0, 128), CLEAR]
    write_sheet(tmp_path / "hero.json", colours)
    result = cli("view hero.json --screenshot out.png --json")
    assert row(pygame.image.load("out.png")) == colours
    assert json.loads(result.out)["animations"]["run"]["frames"] == [0, 1, 2]


def test_a_map_wider_than_a_page_is_drawn_in_pieces(cave):
    numbers = [1, 0, 2] * (pictures.PIECE[0] // 10)
    picture = pictures.picture_of_map(write_map(cave, numbers, parallaxx=0.5))
    assert row(picture) == [[CLEAR, RED, BLUE][number] for number in numbers]


def test_the_picture_grows_for_offsets_and_images_and_has_no_text(cave):
    write_strip(cave.with_name("sky.png"), [CLEAR] * 4 + [BLUE])
    words = {"id": 1, "x": 0, "y": -6, "width": 40, "height": 16, "text": {"text": "MMM"}}
    above = [
        {"type": "imagelayer", "name": "sky", "image": "sky.png"},
        {"type": "objectgroup", "name": "notes", "objects": [words]},
    ]
    picture = pictures.picture_of_map(write_map(cave, [1, 0], offsetx=-4, above=above))
    assert picture.size == (24, 4)
    assert row(picture) == [RED, CLEAR, CLEAR, CLEAR, CLEAR, BLUE]


def test_json_is_what_was_read(cli, cave):
    (layer,) = json.loads(cli("view cave.json --json").out)["levels"][0]["layers"]
    assert (layer["type"], layer["name"], layer["grid"]) == ("tile", "ground", [[1, 0, 2]])
    assert layer["tiles"]["1"]["properties"] == {"solid": True}


def test_without_a_display_it_writes_a_picture(cli, cave, monkeypatch):
    monkeypatch.setattr(view, "display_available", lambda: False)
    assert "no display" in cli("view cave.json").out
    assert row(pygame.image.load("tickwork-cave.png")) == [RED, CLEAR, BLUE]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("caev.json", "did you mean 'cave.json'"),
        ("tiles.json", "is a tileset"),
        ("cave.json --level cove --json", "no level 'cove'"),
        ("tiles.png --level a", "--level is for a map"),
        ("tiles.png --screenshot tiles.png", "would overwrite"),
    ],
)
def test_a_mistake_is_explained(cli, cave, line, message):
    result = cli(f"view {line}")
    assert result.status == 2 and message in result.err


def test_the_window_zooms_about_the_pointer_and_pans(cave):
    game = viewer.build(cave)
    keys, camera = game.resource(Input), game.resource(Camera)
    zoom, under = camera.zoom, camera.to_world(100, 50)
    keys.point(100, 50)
    keys.press("wheel_down")
    game.step()
    assert camera.zoom == zoom / 2 and camera.to_world(100, 50) == pytest.approx(under)
    keys.press("mouse_left")
    game.step()
    keys.point(300, 90)
    game.step()
    assert camera.to_world(300, 90) == pytest.approx(under)
