"""Reading a large Tiled map, against pytmx."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pygame

from tickwork.content.formats.maps import read_map
from tickwork.content.formats.model import TileLayer
from tickwork.testing.peers.race import Race, Side, in_a_folder
from tickwork.testing.peers.workload import Target

_LAYERS = 4


def _write(count: int, folder: Path) -> Path:
    """As CSV, which is what Tiled saves unless told otherwise."""
    pygame.image.save(pygame.Surface((256, 256)), folder / "tiles.png")
    size = f'width="{count}" height="{count}"'
    layers = "".join(
        f'<layer id="{i}" name="{i}" {size}><data encoding="csv">\n'
        + ",\n".join(",".join(map(str, row)) for row in grid.tolist())
        + "\n</data></layer>"
        for i, grid in enumerate(np.random.default_rng(0).integers(0, 257, (_LAYERS, count, count)))
    )
    path = folder / "map.tmx"
    path.write_text(
        f'<map version="1.10" orientation="orthogonal" {size} tilewidth="16" tileheight="16">'
        '<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="256" '
        'columns="16"><image source="tiles.png" width="256" height="256"/></tileset>'
        f"{layers}</map>",
        encoding="utf-8",
    )
    return path


def _side(count: int, load: Callable[[Path], Any], grids: Callable[[Any], Any]) -> Side:
    def build(folder: Path) -> Side:
        path = _write(count, folder)
        return Side(lambda: load(path), lambda: {"cells": np.array(grids(load(path)))})

    return in_a_folder(build)


def _ours(count: int) -> Side:
    return _side(
        count,
        lambda path: read_map(path).levels[0],
        lambda level: [layer.grid for layer in level.layers if isinstance(layer, TileLayer)],
    )


def _theirs(count: int) -> Side:
    import pytmx  # only the `dev` extra has it

    def grids(loaded: Any) -> Any:
        gids = {0: 0, **loaded.tiledgidmap}  # it numbers tiles in its own way
        return [[[gids[cell] for cell in row] for row in layer.data] for layer in loaded.layers]

    return _side(count, lambda path: pytmx.TiledMap(str(path)), grids)


WORKLOADS = (
    Race(
        name="map-load",
        scene="A Tiled map {count} tiles square with four layers, read without decoding its art",
        peer="pytmx",
        count=500,
        renderer="sdl",
        target=Target(1, "faster"),
        ours=lambda count, _: _ours(count),
        theirs=_theirs,
        ticks=5,
        turn=5,
        warm_up=0,
    ),
)
