import json

import pygame

from tickwork import Game, Maps, Tilemap


def test_tiles_that_are_put_back_leave_nothing_in_a_save(tmp_path):
    pygame.image.save(pygame.Surface((16, 8)), tmp_path / "tiles.png")
    tileset = {"firstgid": 1, "name": "tiles", "image": "tiles.png", "columns": 2, "tilecount": 2}
    size, cell = {"width": 20, "height": 20}, {"tilewidth": 8, "tileheight": 8}
    layer = {"type": "tilelayer", "name": "Ground", "data": [1, 0] * 200, **size}
    level = {"type": "map", "orientation": "orthogonal", **size, **cell}
    level |= {"layers": [layer], "tilesets": [tileset | cell]}
    (tmp_path / "map.tmj").write_text(json.dumps(level), encoding="utf-8")
    game = Game(assets=tmp_path)
    ground = game.world.get(game.resource(Maps).spawn("map").layers["Ground"], Tilemap)
    before = game.checksum()
    for column in range(20):
        number = ground.get(column, 3)
        ground.set(column, 3, 2)
        assert game.checksum() != before
        ground.set(column, 3, number)
    assert game.checksum() == before
