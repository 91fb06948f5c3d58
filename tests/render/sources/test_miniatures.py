"""Tile maps with tiny cells, and those that are out of view."""

import numpy as np
import pygame
import pytest

from tickwork import Frames, Maps, Parallax, Position, TickworkError, Tile, Tilemap
from tickwork.content.frame_table import FrameTable
from tickwork.render.renderer import Renderer
from tickwork.render.sources.tiles import Tiles

COLOURS = np.array([(20, 40, 60), (255, 0, 0), (0, 255, 0), (128, 128, 128)])
"""The background, two flat tiles, and the mean of a striped one."""


def sheet():
    image = pygame.Surface((24, 8))
    image.fill("red", (0, 0, 8, 8))
    image.fill("green", (8, 0, 8, 8))
    for x in range(16, 24, 2):
        image.fill("white", (x, 0, 1, 8))
    return image


@pytest.fixture
def studio(new_studio):
    made, blink = new_studio(), {"blink": Frames([0, 1], seconds=0.1)}
    made.game.assets.add_sheet("tiles", sheet(), cell=(8, 8), animations=blink)
    return made


@pytest.fixture
def quads(studio, monkeypatch):
    """How many sprites each frame has given the back end."""
    backend, counts = studio.game.resource(Renderer).backend, []

    def prepare(frame, given=backend.prepare):
        counts.append(sum(len(batch.rows) for each in frame.passes for batch in each.batches))
        given(frame)

    monkeypatch.setattr(backend, "prepare", prepare)
    return counts


def test_a_minimap_is_one_sprite_that_follows_its_tiles(studio, quads):
    grid = np.random.default_rng(0).integers(0, 4, (40, 50))
    tilemap = Tilemap(grid, tile_size=2, sheet="tiles", tiles={1: Tile(animation="blink")})
    level = studio.world.spawn(Position(7, 9), tilemap)
    for step in range(3):
        shown = np.where(grid == 1, 1 + step % 2, grid).repeat(2, 0).repeat(2, 1)
        left = 7 + 3 * step
        assert np.abs(studio.picture()[left : left + 100, 9:89] - COLOURS[shown.T]).max() <= 1
        grid[step, 5] = 3
        studio.world.get(level, Tilemap).set(5, step, 3)
        studio.world.get(level, Position).x += 3
        studio.game.step(7)
    assert set(quads) == {1}


@pytest.mark.parametrize("from_editor", [False, True])
def test_a_distant_map_costs_no_more_than_its_pixels(studio, quads, from_editor, tmp_path):
    blocks = np.random.default_rng(1).integers(0, 4, (6, 8))
    grid = blocks.repeat(60, 0).repeat(60, 1)
    if from_editor:
        pygame.image.save(sheet(), tmp_path / "t.png")
        size, cells = 'tilewidth="8" tileheight="8"', ",".join(map(str, grid.ravel().tolist()))
        (tmp_path / "m.tmx").write_text(
            f'<map width="480" height="360" {size}><tileset firstgid="1" name="t" {size}>'
            f'<image source="t.png"/></tileset><layer name="L"><data encoding="csv">{cells}</data>'
            "</layer></map>",
            "utf-8",
        )
        studio.game.assets.add_map("m", tmp_path / "m.tmx")
        studio.game.resource(Maps).spawn("m")
    else:
        studio.world.spawn(Position(), Tilemap(grid, tile_size=8, sheet="tiles"))
    camera, pictures = studio.camera, studio.game.resource(FrameTable).pictures
    camera.x, camera.y, camera.bounds = 1920, 1440, None
    for camera.zoom in 0.02, 0.031, 0.05:
        picture = studio.picture()
        for (row, column), number in np.ndenumerate(blocks):
            x, y = camera.to_screen(480 * column + 240, 480 * row + 240)
            assert np.abs(picture[int(x), int(y)] - COLOURS[number]).max() <= 2
    assert set(quads) == {1}
    studio.picture()
    assert sum(each.width * each.height for each in pictures if each) < 4 * 200 * 150


def test_a_tile_that_the_sheet_lacks_is_named(studio):
    level = studio.world.spawn(
        Position(), Tilemap([[70_000] * 40] * 40, tile_size=1, sheet="tiles")
    )
    with pytest.raises(TickworkError, match=rf"entity {level}.*tile 70000.*'tiles' has 3"):
        studio.picture()


def test_maps_out_of_view_are_passed_over_until_they_reach_it(studio, monkeypatch):
    looked_at, batch, world = [], Tiles._batch, studio.world
    monkeypatch.setattr(Tiles, "_batch", lambda *given: looked_at.append(1) or batch(*given))
    far = [
        world.spawn(Position(-900, 20 * i), Tilemap([[1]], tile_size=8, sheet="tiles"))
        for i in range(20)
    ]
    studio.picture()
    assert not looked_at
    world.get(far[0], Position).x = 0
    world.get(far[1], Tilemap).grid = [[1] * 120]
    world.add(far[3], Parallax(-8, 1))
    assert (studio.picture()[4, [4, 24]] == (255, 0, 0)).all()
    wider = Tilemap([[1] * 120], tile_size=8, sheet="tiles")
    studio.picture()
    world.add(far[2], wider)
    studio.camera.x += 100
    world.get(far[3], Position).x = 0
    assert (studio.picture()[[4, 4], [44, 64]] == (20, 40, 60)).all()
    studio.camera.x -= 100
    assert (studio.picture()[4, [44, 64]] == (255, 0, 0)).all()
