"""Hex and isometric maps that are made in code, against the same ones from Tiled."""

import numpy as np
import pygame
import pytest

import tickwork as tw

TILED = {
    "pointy_hex": 'orientation="hexagonal" staggeraxis="y" staggerindex="odd" hexsidelength="12"',
    "flat_hex": 'orientation="hexagonal" staggeraxis="x" staggerindex="odd" hexsidelength="16"',
    "isometric": 'orientation="isometric"',
}
GRID = np.random.default_rng(0).choice(3, (21, 17), p=(0.1, 0.7, 0.2))


def twins(folder, layout):
    """The art is taller than a cell and overlaps its neighbours, so the order of painting shows."""
    art = np.random.default_rng(1).integers(0, 256, (64, 40, 3))
    pygame.image.save(pygame.surfarray.make_surface(art), folder / "art.png")
    size = 'width="17" height="21"'
    (folder / "map.tmx").write_text(
        f"""<map version="1.8" {TILED[layout]} {size} tilewidth="32" tileheight="24">
<tileset firstgid="1" name="t" tilewidth="32" tileheight="40" tilecount="2" columns="2">
<image source="art.png" width="64" height="40"/>
<tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
</tileset><layer id="1" name="ground" {size}>
<data encoding="csv">{",".join(map(str, GRID.flat))}</data></layer></map>""",
        encoding="utf-8",
    )
    edited, coded = (tw.Game(size=(120, 90), assets=folder, renderer="sdl") for _ in range(2))
    edited.resource(tw.Maps).spawn("map")
    coded.assets.add_sheet("cut", folder / "art.png", cell=(32, 40))
    coded.world.spawn(
        tw.Tilemap(GRID, tile_size=(32, 24), layout=layout, sheet="cut", solid_from=2)
    )
    return edited, coded


@pytest.mark.parametrize("layout", TILED)
def test_it_is_drawn_and_searched_as_an_editors_map_is(tmp_path, layout):
    games = twins(tmp_path, layout)
    games[1].save(tmp_path / "save")
    games[1].load(tmp_path / "save")
    cells, found = np.argwhere(GRID == 1)[::37, ::-1].tolist(), []
    for game in games:
        tilemap, camera = game.world.single(tw.Tilemap)[1], game.resource(tw.Camera)
        centres, pictures = [tilemap.centre(*cell) for cell in cells], []
        assert [list(tilemap.cell(*centre)) for centre in centres] == cells
        for camera.x, camera.y in centres:
            pictures.append(pygame.image.tobytes(game.screenshot(), "RGB"))
        paths = [game.resource(tw.Navigation).path(centres[3], each) for each in centres]
        assert any(path and len(path) > 2 for path in paths)
        found.append((centres, paths, pictures))
    assert found[0] == found[1]


def test_a_change_of_layout_changes_what_bodies_meet():
    game = tw.Game()
    tilemap = game.world.get(game.world.spawn(tw.Tilemap([[1]], tile_size=16)), tw.Tilemap)
    assert game.resource(tw.Physics).cast((-9, 8), (30, 8))
    tilemap.layout = "flat_hex"
    assert game.resource(tw.Physics).cast((-9, 2), (30, 2)).point == pytest.approx((3, 2))
    with pytest.raises(tw.TickworkError, match="pointy_hex"):
        tilemap.layout = "pointy-hex"


@pytest.mark.parametrize("shape", [tw.Box(6, 6), tw.Circle(3)])
def test_a_body_slides_along_a_row_of_diamonds_without_catching(shape):
    game = tw.Game()
    game.resource(tw.Physics).gravity = -400, 800  # straight into the row's upper side
    tilemap = tw.Tilemap([[1] * 30], tile_size=(32, 16), layout="isometric")
    game.world.spawn(tilemap)
    start = tw.Position(24 + 3 / 5**0.5, 4 - 6 / 5**0.5, angle=26.565)
    body = game.world.spawn(start, tw.Velocity(200, 100), tw.Body(shape, friction=0))
    game.step(100)
    assert tuple(game.world.get(body, tw.Velocity).xy) == pytest.approx((200, 100), abs=1)


def test_sensor_hexagons_are_noticed():
    game = tw.Game()
    tiles = {1: tw.Tile(sensor=True)}
    tilemap = tw.Tilemap([[1] * 3] * 3, tile_size=(28, 32), layout="pointy_hex", tiles=tiles)
    game.world.spawn(tw.Position(100, 50), tilemap)
    body = game.world.spawn(tw.Position(100 + 67, 50 + 40), tw.Body(tw.Circle(5)))
    game.step()
    found = game.resource(tw.Physics).tiles_touching(body)
    assert [(tile.column, tile.row) for tile in found] == [(1, 1), (2, 1)]
