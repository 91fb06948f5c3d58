import numpy as np
import pygame
import pytest

from tickwork import Frames, Position, Sprite, Tile, Tilemap
from tickwork.render.software.placing import Placer


@pytest.mark.parametrize("zoom", [1, 1.5, 2.37])
@pytest.mark.parametrize("y_sort", [False, True])
def test_a_map_looks_like_a_sprite_for_each_tile(new_studio, zoom, y_sort):
    tiled, naive = new_studio(pixel_art=True), new_studio(pixel_art=True)
    grid = np.random.default_rng(0).integers(0, 4, (14, 40))
    sheet = pygame.Surface((18, 6), pygame.SRCALPHA)
    for i, frame in enumerate(tiled.art["sheet"]):
        sheet.blit(frame, (6 * i, 0))
    spin = {"spin": Frames([2, 0], seconds=0.1)}
    tiled.game.assets.add_sheet("tiles", sheet, cell=(6, 6), animations=spin)
    tiles = {3: Tile(animation="spin")}
    level = tiled.world.spawn(
        Position(-9, 40), Tilemap(grid, tile_size=6, sheet="tiles", tiles=tiles, y_sort=y_sort)
    )
    for step in range(3):
        naive.world.clear()
        for row, column in np.argwhere(grid).tolist():
            frame = [2, 0][step % 2] if grid[row, column] == 3 else grid[row, column] - 1
            place = Position(6 * column - 9, 6 * row + 46, z=0 if y_sort else -1)
            naive.world.spawn(place, Sprite("sheet", frame=frame, anchor=(0, 1)))
        walker = Position(100, 75 + 2 * step), Sprite("holes")
        hero, _ = (studio.world.spawn(*walker) for studio in (tiled, naive))
        for studio in tiled, naive:
            studio.camera.x, studio.camera.y, studio.camera.zoom = 100 + step * 1.3, 75.2, zoom
        assert np.abs(tiled.picture() - naive.expected()).max() <= 1
        tiled.world.kill(hero)
        grid[5, 20 + step] = (grid[5, 20 + step] + 1) % 4
        tiled.world.get(level, Tilemap).set(20 + step, 5, grid[5, 20 + step])
        tiled.game.step(7)


@pytest.mark.parametrize("pixel_art", [True, False])
@pytest.mark.parametrize("zoom", [1.5, 2.37, 0.61])
def test_no_backdrop_shows_between_tiles(new_studio, zoom, pixel_art):
    studio = new_studio(background=(0, 0, 255), pixel_art=pixel_art)
    studio.add("tile", 0, (16, 16), [255])
    level = Tilemap(np.ones((40, 40), int), tile_size=16, sheet="tile", tint="yellow")
    studio.world.spawn(Position(-200.3, -200), level)
    studio.camera.zoom = zoom
    for step in range(20):
        studio.camera.x, studio.camera.y = 100 + step / 6, 75 - step * 0.137
        assert not studio.picture()[..., 2].any()


def test_a_huge_map_places_only_a_screenful(new_software_studio, monkeypatch):
    studio = new_software_studio(pixel_art=True)
    counts, place = [], Placer.place

    def counting(self, batch, *rest):
        counts.append(len(batch.rows))
        place(self, batch, *rest)

    monkeypatch.setattr(Placer, "place", counting)
    studio.world.spawn(Tilemap(np.ones((1000, 1000), int), tile_size=10, sheet="sheet"))
    studio.camera.x = studio.camera.y = 5000
    studio.picture()
    assert 20 * 15 <= sum(counts) <= 23 * 18


@pytest.mark.parametrize("size", [50, 5000])
def test_a_sheet_that_no_sprite_has_named_is_drawn_at_any_size(studio, renderer, size):
    tile = pygame.Surface((2, 2))
    tile.fill("red")
    studio.game.assets.add(name := f"unseen {renderer} {size}", tile)
    studio.world.spawn(Position(100, 75), Tilemap([[1]], tile_size=size, sheet=name))
    red = (studio.picture() == (255, 0, 0)).all(axis=2)
    assert red.sum() == red[100:, 75:].sum() == min(size, 100) * min(size, 75)
