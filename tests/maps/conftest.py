"""Small maps in both formats, with 8-pixel tiles."""

import json

import pygame
import pytest

from tickwork import Game

COLOURS = [(200, 0, 0), (0, 200, 0), (0, 0, 200), (200, 200, 0)]


class Editor:
    """Writes maps into an assets folder. Each tile has a white pixel at its top left."""

    def __init__(self, folder):
        self.folder = folder
        self.image = pygame.Surface((32, 8), pygame.SRCALPHA)
        for i, colour in enumerate(COLOURS):
            self.image.fill(colour, (8 * i, 0, 8, 8))
            self.image.set_at((8 * i, 0), "white")
        pygame.image.save(self.image, folder / "tiles.png")

    def game(self, **options):
        return Game(**{"size": (32, 32), "assets": self.folder, "renderer": "sdl"} | options)

    def write(self, name, data):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(data), encoding="utf-8")
        return path

    def ldtk(self, *levels, tileset=(), layer=(), entity=(), **more):
        return self.write("map.ldtk", self.project(levels, tileset, layer, entity) | more)

    def project(self, levels, tileset=(), layer=(), entity=()):
        tiles = {"uid": 1, "identifier": "Tiles", "relPath": "tiles.png", "tileGridSize": 8}
        values = [{"value": 1, "identifier": "wall"}, {"value": 2, "identifier": "water"}]
        return {
            "jsonVersion": "1.5.3",
            "worldLayout": "Free",
            "levels": list(levels),
            "defs": {
                "tilesets": [tiles | {"pxWid": 32, "pxHei": 8} | dict(tileset)],
                "layers": [{"uid": 2, "identifier": "L", "intGridValues": values} | dict(layer)],
                "entities": [{"uid": 3, "width": 8, "height": 8} | dict(entity)],
            },
        }

    def level(self, *layers, name="One", **more):
        """The layers are from the bottom up."""
        size = {"pxWid": 32, "pxHei": 32}
        return {"identifier": name, "layerInstances": list(layers[::-1])} | size | more

    def layer(self, kind, name, **more):
        grid = {"__gridSize": 8, "__cWid": 4, "__cHei": 4, "layerDefUid": 2}
        return {"__type": kind, "__identifier": name, "__tilesetDefUid": None} | grid | more

    def tile(self, x, y, index, **more):
        return {"px": [x, y], "src": [8 * index, 0], "f": 0} | more

    def tiles(self, *tiles, name="Ground", **more):
        return self.layer("Tiles", name, gridTiles=list(tiles), **{"__tilesetDefUid": 1} | more)

    def entities(self, *entities, **more):
        return self.layer("Entities", "Things", entityInstances=list(entities), **more)

    def entity(self, kind, iid, x=0, y=0, more=(), **fields):
        """Each field is a type and a value."""
        listed = [{"__identifier": k, "__type": t, "__value": v} for k, (t, v) in fields.items()]
        own = {"__identifier": kind, "iid": iid, "px": [x, y], "fieldInstances": listed}
        return own | {"defUid": 3, "__pivot": [0, 0]} | dict(more)

    def tiled(self, *layers, tiles=(), **more):
        tileset = {"firstgid": 1, "name": "Tiles", "image": "tiles.png", "tiles": list(tiles)}
        cell = {"tilewidth": 8, "tileheight": 8}
        tileset |= cell | {"imagewidth": 32, "imageheight": 8, "columns": 4, "tilecount": 4}
        head = {"type": "map", "orientation": "orthogonal", "width": 4, "height": 4} | cell
        return self.write("map.tmj", head | {"tilesets": [tileset], "layers": list(layers)} | more)

    def grid(self, cells, name="Ground", side=4, **more):
        data = [cells.get((i % side, i // side), 0) for i in range(side * side)]
        return {
            "type": "tilelayer",
            "name": name,
            "width": side,
            "height": side,
            "data": data,
        } | more

    def objects(self, *objects, **more):
        return {"type": "objectgroup", "name": "Things", "objects": list(objects)} | more

    def properties(self, **fields):
        return [{"name": k, "type": t, "value": v} for k, (t, v) in fields.items()]

    def either(self, form, layers, side=4):
        """Layers by name: a dict of tile numbers by cell, or a list of (class, x, y, fields)."""
        made = []
        for name, content in layers.items():
            if isinstance(content, list):
                things = [self._thing(form, i, *each) for i, each in enumerate(content, 1)]
                made.append(self.objects(*things) if form == "tiled" else self.entities(*things))
            elif form == "tiled":
                made.append(self.grid(content, name, side))
            else:
                tiles = [self.tile(8 * c, 8 * r, n - 1) for (c, r), n in content.items()]
                made.append(self.tiles(*tiles, name=name, **{"__cWid": side, "__cHei": side}))
        if form == "tiled":
            solid = {"id": 0, "properties": self.properties(solid=("bool", True))}
            return self.tiled(*made, tiles=[solid], width=side, height=side)
        tags = [{"enumValueId": "Solid", "tileIds": [0]}]
        return self.ldtk(self.level(*made), tileset={"enumTags": tags})

    def _thing(self, form, number, kind, x, y, fields):
        """A field that is a set of one number refers to the object of that number, from 1."""
        typed = {}
        for name, value in fields.items():
            if isinstance(value, set):
                (other,) = value
                ldtk = "EntityRef", {"entityIid": str(other)}
                typed[name] = ("object", other) if form == "tiled" else ldtk
            else:
                word = {str: "string"}.get(type(value), type(value).__name__)
                typed[name] = word if form == "tiled" else word.title(), value
        if form == "ldtk":
            return self.entity(kind, str(number), x, y, **typed)
        box = {"x": x, "y": y, "width": 8, "height": 8}
        return {"id": number, "type": kind, "properties": self.properties(**typed)} | box


@pytest.fixture
def ed(tmp_path):
    return Editor(tmp_path)


@pytest.fixture(params=["tiled", "ldtk"])
def form(request):
    return request.param
