"""LDtk projects, from the file to the screen."""

import copy
import json
import random
import warnings
from enum import Enum
from pathlib import Path

import numpy as np
import pygame
import pytest

from tickwork import Camera, Game, Maps, Physics, Position, Sprite, TickworkError, Tile, Tilemap

REAL = Path(__file__).parents[3] / "shared" / "files" / "ldtk"
RED, GREEN, BLUE, BLACK = (200, 0, 0), (0, 200, 0), (0, 0, 200), (0, 0, 0)
ROUNDS = 300
ICON = {"tilesetUid": 1, "x": 8, "y": 0, "w": 8, "h": 8}


def shown(ed, *arguments, **options):
    game = ed.game()
    return game, game.resource(Maps).spawn("map", *arguments, **options)


def pixels(surface):
    return pygame.surfarray.array3d(surface).astype(int)


def box_of(game, colour):
    xs, ys = (pixels(game.screenshot()) == colour).all(axis=2).nonzero()
    return xs.min(), ys.min(), xs.max() + 1, ys.max() + 1


@pytest.mark.parametrize("path", sorted(REAL.rglob("*.expected.png")), ids=lambda path: path.name)
def test_real_levels_match_their_pictures(path):
    project, level, *rest = path.name.split(".")
    picture = pygame.image.load(path)
    for background in ("black", "white"):  # between them they show the alpha
        game = Game(size=picture.get_size(), background=background, renderer="sdl")
        game.assets.add_map("map", path.with_name(f"{project}.ldtk"))
        spawned = game.resource(Maps).spawn("map", level=level, parallax="bg" in rest)
        backdrop = spawned.layers.get("(background)")  # LDtk's pictures have no entities
        for entity, look in [*game.world.query(Sprite), *game.world.query(Tilemap)]:
            look.visible &= entity == backdrop if "bg" in rest else isinstance(look, Tilemap)
        assert spawned.area[2:] == picture.get_size()
        wanted = pygame.Surface(picture.get_size())
        wanted.fill(background)
        wanted.blit(picture)
        wrong = (abs(pixels(game.screenshot()) - pixels(wanted)) > 3).any(axis=2)
        assert wrong.mean() <= (0.05 if "bg" in rest else 0)  # a scaled picture's edges may differ


@pytest.mark.parametrize("seed", range(4))
def test_stacked_flipped_stray_and_faint_tiles_draw_as_plain_blits_do(ed, seed):
    dice, tiles, wanted = random.Random(seed), [], pygame.Surface((32, 32))
    for _ in range(25):
        x, y = (dice.choice([0, 8, 16, dice.randint(-6, 30)]) for _ in "xy")
        index, flips, alpha = dice.randrange(4), dice.randrange(4), dice.choice([1, 1, 0.5])
        tiles.append(ed.tile(x, y, index, f=flips, a=alpha))
        image = pygame.transform.flip(ed.image.subsurface(8 * index, 0, 8, 8), flips & 1, flips & 2)
        image.set_alpha(round(255 * alpha * 0.8))
        wanted.blit(image, (x + 3, y - 2))
    more = {"__pxTotalOffsetX": 3, "__pxTotalOffsetY": -2, "__opacity": 0.8, "__tilesetDefUid": 1}
    hidden = ed.tiles(ed.tile(0, 0, 0), visible=False)
    ed.ldtk(ed.level(ed.layer("AutoLayer", "Auto", autoLayerTiles=tiles, **more), hidden))
    assert abs(pixels(shown(ed)[0].screenshot()) - pixels(wanted)).max() <= 5


def test_setting_a_cell_replaces_its_whole_stack(ed):
    ed.ldtk(ed.level(ed.tiles(*(ed.tile(x, 0, index) for x in (0, 8, 16) for index in (0, 1)))))
    game, level = shown(ed)
    ground = game.world.get(level.layers["Ground"], Tilemap)
    ground.set(0, 0, 0)
    ground.set(1, 0, 3)
    assert [game.screenshot().get_at((x, 4))[:3] for x in (4, 12, 20)] == [BLACK, BLUE, GREEN]


def test_padding_spacing_and_the_pivot_of_a_larger_tile(ed):
    image = pygame.Surface((26, 14))
    image.fill(GREEN, (14, 2, 10, 10))
    pygame.image.save(image, ed.folder / "tiles.png")
    tileset = {"pxWid": 26, "pxHei": 14, "tileGridSize": 10, "padding": 2, "spacing": 2}
    level = ed.level(ed.tiles({"px": [8, 8], "src": [14, 2]}))
    for pivot, box in ((0, 0), (8, 8, 18, 18)), ((0.5, 1), (7, 6, 17, 16)):
        ed.ldtk(level, tileset=tileset, layer={"tilePivotX": pivot[0], "tilePivotY": pivot[1]})
        assert box_of(shown(ed)[0], GREEN) == box


@pytest.mark.parametrize(
    "values, tops",
    [((), []), (["wall"], [8]), (2, [16]), ({"wall": Tile(slope=(0.5, 0.5)), 2: Tile()}, [12, 16])],
)
@pytest.mark.parametrize("old", [False, True])
def test_intgrid_values_collide_by_name_or_number(ed, values, tops, old):
    cells = {"intGridCsv": [0] * 4 + [1, 0, 0, 0] + [0, 2, 0, 0] + [0] * 4}
    names = {}
    if old:
        cells = {"intGrid": [{"coordId": 4, "v": 0}, {"coordId": 9, "v": 1}]}
        names = {"intGridValues": [{"identifier": "wall"}, {"identifier": None}]}
    art = {"autoLayerTiles": [ed.tile(0, 8, 2)], "__tilesetDefUid": 1}
    ed.ldtk(ed.level(ed.layer("IntGrid", "Walls", **cells, **art)), layer=names)
    game, level = shown(ed, values=values)
    game.step()
    hits = [game.resource(Physics).cast((x, -9), (x, 40)) for x in (4, 12)]
    assert [hit.point.y for hit in hits if hit] == pytest.approx(tops, abs=0.6)
    assert game.world.get(level.layers["Walls"], Tilemap).get(1, 2) == 2
    assert box_of(game, BLUE) == (0, 8, 8, 16)
    with pytest.raises(TickworkError, match=r"IntGrid value 'wal'.*'wall'"):
        shown(ed, values=["wal"])


def test_every_type_of_field(ed):
    class Loot(Enum):
        GOLD_BAR = 1

    seen = []

    def chest(x, y, loot: list[Loot] | None, colour: pygame.Color, icon: str, spare=7, **rest):
        seen.extend([(x, y), loot, colour, spare, rest])
        return Sprite(icon)

    fields = {
        "Loot": ("Array<LocalEnum.Loot>", ["Gold_bar"]),
        "colour": ("Color", "#102030"),
        "icon": ("Tile", ICON),
        "spare": ("Int", None),
        "speed": ("Float", 2),
        "note": ("Multilines", "a\nb"),
        "path": ("Array<Point>", [{"cx": 1, "cy": 2}, None]),
        "file": ("FilePath", "a\\b.txt"),
    }
    thing = ed.entity("Chest", "c", 8, 16, {"__pivot": [0.5, 1]}, **fields)
    ed.ldtk(ed.level(ed.entities(thing, pxOffsetX=1)))
    game, _ = shown(ed, {"Chest": chest}, at=(10, 0))
    rest = {"speed": 2.0, "note": "a\nb", "path": [(23, 20), None], "file": ed.folder / "a/b.txt"}
    assert seen == [(19, 12), [Loot.GOLD_BAR], pygame.Color(16, 32, 48), 7, rest]
    assert box_of(game, GREEN) == (15, 8, 23, 16)


@pytest.mark.parametrize(
    "mode, box",
    [
        ("Stretch", (12, 8, 20, 24)),
        ("FitInside", (12, 16, 20, 24)),
        ("Cover", (12, 8, 20, 24)),
        ("FullSizeUncropped", (12, 16, 20, 24)),
        ("FullSizeCropped", (12, 16, 20, 24)),
    ],
)
@pytest.mark.parametrize("classes", [None, {"Bush": lambda: ()}])
def test_an_entitys_tile_sits_on_its_pivot(ed, mode, box, classes):
    more = {"__pivot": [0.5, 1], "__tile": ICON, "width": 8, "height": 16}
    ed.ldtk(
        ed.level(ed.entities(ed.entity("Bush", "b", 16, 24, more))), entity={"tileRenderMode": mode}
    )
    assert box_of(shown(ed, classes)[0], GREEN) == box


@pytest.mark.parametrize(
    "mode, dots", [("Repeat", [(0, 0), (0, 8), (8, 0), (8, 8)]), ("NineSlice", [(0, 0), (0, 8)])]
)
def test_an_entitys_tile_repeats_within_its_borders(ed, mode, dots):
    wall = ed.entity("Wall", "w", more={"__tile": ICON, "width": 16, "height": 12})
    rule = {"tileRenderMode": mode, "nineSliceBorders": [0, 1, 0, 2]}
    ed.ldtk(ed.level(ed.entities(wall)), entity=rule)
    game, _ = shown(ed)
    white = (pixels(game.screenshot()) == 255).all(axis=2).nonzero()
    assert list(zip(*white, strict=True)) == dots and box_of(game, GREEN) == (0, 0, 16, 12)


@pytest.mark.parametrize("mode", ["FullSizeCropped", "Cover"])
@pytest.mark.parametrize(("pivot", "colour"), [(0, RED), (1, GREEN)])
def test_a_cropped_tile_keeps_the_part_at_its_pivot(ed, mode, pivot, colour):
    more = {"__pivot": [pivot, 1], "__tile": ICON | {"x": 0, "w": 16}}
    ed.ldtk(
        ed.level(ed.entities(ed.entity("Bush", "b", 8 * pivot, 8, more))),
        entity={"tileRenderMode": mode},
    )
    assert box_of(shown(ed)[0], colour) == (0, 0, 8, 8)


def test_parallax_scales_entities_as_it_does_tiles(ed):
    rule, boxes = {"parallaxFactorX": 0.5, "parallaxFactorY": 0.5, "parallaxScaling": True}, []
    bush = ed.entity("Bush", "b", 16, 8, {"__tile": ICON})
    for layer in ed.tiles(ed.tile(16, 8, 1), pxOffsetX=4), ed.entities(bush, pxOffsetX=4):
        ed.ldtk(ed.level(layer), layer=rule)
        game, _ = shown(ed, at=(6, 2))
        boxes.append(box_of(game, GREEN))
    assert boxes[0] == boxes[1] and boxes[0][2] - boxes[0][0] == 4


def test_a_broken_image_names_the_project(ed):
    ed.ldtk(ed.level(ed.tiles()))
    (ed.folder / "tiles.png").write_bytes(b"half")
    with pytest.raises(TickworkError, match=r"tiles.png.*referred to by .*map.ldtk"):
        shown(ed)


def test_a_background_is_cropped_scaled_and_behind(ed):
    where = {"topLeftPx": [4, 2], "scale": [2, 3], "cropRect": [17, 1, 5, 4]}
    level = ed.level(ed.tiles(ed.tile(8, 8, 0)), bgRelPath="tiles.png", **{"__bgPos": where})
    ed.ldtk(level | {"__bgColor": "#010203"})
    game, level = shown(ed)
    assert box_of(game, BLUE) == (4, 2, 14, 14) and game.screenshot().get_at((10, 10))[:3] == RED
    assert level.background == (1, 2, 3, 255)


@pytest.mark.parametrize(("width", "height"), [(75, 21), (20, 21), (20_011, 8)])
@pytest.mark.parametrize("pivot", [0, 0.5, 1])
def test_a_repeated_background_fills_its_level_and_no_more(ed, width, height, pivot):
    """The editor lines up the image's pivot with the level's, and repeats it from there."""
    left, top = int(pivot * (width - 32)), int(pivot * (height - 8))
    crop = [max(-left, 0), 0, min(width, 32), 8]
    where = {"topLeftPx": [max(left, 0), top], "scale": [1, 1], "cropRect": crop}
    size = {"pxWid": width, "pxHei": height, "__bgPos": where}
    ed.ldtk(ed.level(bgRelPath="tiles.png", bgPos="Repeat", **size))
    game = ed.game(size=(96, 32), background="black")
    game.resource(Maps).spawn("map", at=(5, 3))
    game.save(ed.folder / "save")
    game.load(ed.folder / "save")
    for start in {0, min(width, 2048) - 40, width - 40}:
        game.resource(Camera).x = start + 48
        xs, ys = np.mgrid[start - 5 : start + 91, -3:29]
        inside = (xs >= 0) & (xs < width) & (ys >= 0) & (ys < height)
        expected = pixels(ed.image)[(xs - left) % 32, (ys - top) % 8] * inside[..., None]
        assert (pixels(game.screenshot()) == expected).all()


@pytest.mark.parametrize("scaling", [False, True])
@pytest.mark.parametrize("at", [(0, 0), (100, 40)])
def test_parallax_as_the_editor_shows_it(ed, scaling, at):
    rule = {"parallaxFactorX": 0.5, "parallaxFactorY": 0.5, "parallaxScaling": scaling}
    ed.ldtk(ed.level(ed.tiles(ed.tile(16, 16, 2))), layer=rule)
    game, _ = shown(ed, at=at)
    side = 4 if scaling else 8
    for travel in (0, 8):  # from the level's centre, where the tile's corner is
        game.resource(Camera).x, game.resource(Camera).y = at[0] + 16 + travel, at[1] + 16
        left = 16 - travel // 2
        assert box_of(game, BLUE) == (left, 16, left + side, 16 + side)
    game.save(ed.folder / "save")
    game.load(ed.folder / "save")
    assert box_of(game, BLUE) == (12, 16, 12 + side, 16 + side)


def test_worlds_layouts_and_external_levels(ed):
    ed.write("Levels/Café 1.ldtkl", ed.level(ed.tiles(ed.tile(0, 0, 1)), worldX=5, worldY=-9))
    outside = {
        "identifier": "One",
        "layerInstances": None,
        "externalRelPath": "levels\\café 1.ldtkl",
    }
    row = [ed.level(name=name, worldX=-1, worldY=-1, pxWid=40) for name in ("One", "Two", "Six")]
    worlds = [
        {"identifier": "Up", "worldLayout": "GridVania", "levels": [outside]},
        {"identifier": "Down", "worldLayout": "LinearHorizontal", "levels": row},
    ]
    ed.ldtk(worlds=worlds)
    game, _ = shown(ed)
    maps = game.resource(Maps)
    places = {name: maps.spawn("map", level=name).place for name in maps.levels("map")}
    assert places == {"Up/One": (5, -9), "Down/One": (0, 0), "Two": (40, 0), "Six": (80, 0)}
    assert box_of(game, GREEN) == (0, 0, 8, 8)
    (ed.folder / "Levels/Café 1.ldtkl").write_text('{"identifier": ', encoding="utf-8")
    with pytest.raises(TickworkError, match=r"1.ldtkl: line 1.*referred to by.*map.ldtk, level"):
        shown(ed)


def test_an_early_project_saved_as_json(ed):
    layer = ed.tiles(ed.tile(0, 0, 2))
    del layer["__tilesetDefUid"]
    old = {"__identifier": "Bush", "defUid": 3, "px": [24, 24], "fieldInstances": []}
    old["__tile"] = {"tilesetUid": 1, "srcRect": [8, 0, 8, 8]}
    levels, pivot = [ed.level(layer, ed.entities(old))], {"pivotX": 1, "pivotY": 1}
    ed.write("map.json", ed.project(levels, layer={"tilesetDefUid": 1}, entity=pivot))
    game, _ = shown(ed)
    assert (box_of(game, BLUE), box_of(game, GREEN)) == ((0, 0, 8, 8), (16, 16, 24, 24))


def test_a_tileset_without_a_file_warns_once(ed):
    ed.ldtk(ed.level(*[ed.tiles(ed.tile(0, 0, 0))] * 2), tileset={"relPath": None})
    with pytest.warns(UserWarning, match="'Tiles', which has no image") as said:
        game, _ = shown(ed)
    assert len(said) == 1 and not pixels(game.screenshot()).any()


def test_a_door_to_another_level(ed):
    seen = []

    def door(to: int | None, to_level: str, to_id: str):
        seen.append((to, to_level, to_id))
        return ()

    levels = [
        ed.level(ed.entities(ed.entity("Door", a, to=("EntityRef", {"entityIid": b}))), name=a * 2)
        for a, b in ("ab", "ba")
    ]
    ed.ldtk(*levels)
    game, _ = shown(ed, {"Door": door})
    there = game.resource(Maps).spawn("map", {"Door": door}, level="bb", room="cave")
    assert seen == [(None, "bb", "b"), (None, "aa", "a")]
    assert game.room("cave").alive(there.objects["b"]) and not game.world.alive(there.objects["b"])


def test_two_levels_at_their_places(ed):
    ed.ldtk(
        ed.level(ed.tiles(ed.tile(0, 0, 1)), worldX=0, worldY=8),
        ed.level(ed.tiles(ed.tile(8, 0, 2)), name="Two", worldX=16, worldY=0),
    )
    game, _ = shown(ed, at=None)
    assert game.resource(Maps).spawn("map", level="Two", at=None).area == (16, 0, 32, 32)
    assert (box_of(game, GREEN), box_of(game, BLUE)) == ((0, 8, 8, 16), (24, 0, 32, 8))


def test_an_old_save_outlives_new_levels_stacks_and_deleted_entities(ed):
    bush = ed.entity("Bush", "b", 16, 16, {"__tile": ICON})
    ed.ldtk(ed.level(ed.tiles(ed.tile(0, 0, 0), ed.tile(0, 0, 3)), ed.entities(bush)))
    shown(ed)[0].save(ed.folder / "save")
    stack = [ed.tile(8, 0, index) for index in (0, 3, 2)]
    ed.ldtk(ed.level(name="New"), ed.level(ed.tiles(*stack)))
    game = ed.game()
    game.load(ed.folder / "save")
    assert (box_of(game, BLUE), box_of(game, GREEN)) == ((8, 0, 16, 8), (16, 16, 24, 24))


@pytest.mark.parametrize(
    "layer, tileset, words",
    [
        ({"__cWid": 10**6, "__cHei": 10**6}, {}, "limit of .* cells"),
        ({}, {"pxWid": 10**6, "pxHei": 10**6}, "limit of .* bytes"),
        ({}, {"relPath": "tile.png"}, "tile.png.*not there.*tiles.png"),
        ({"__type": "IntGrid", "intGridCsv": [1]}, {}, "16 values, not 1"),
    ],
)
def test_limits_and_faults_name_their_place(ed, layer, tileset, words):
    ed.ldtk(ed.level(ed.tiles() | layer), tileset=tileset)
    with pytest.raises(TickworkError, match=f"map.ldtk, level 'One', layer 'Ground'.*{words}"):
        shown(ed)


def test_damage_gives_a_level_or_an_error_that_names_the_file(ed):
    fields = {"p": ("Array<Point>", [{"cx": 1, "cy": 1}]), "t": ("Tile", ICON)}
    fields |= {"c": ("Color", "#000000"), "r": ("EntityRef", {"entityIid": "e"})}
    things = [ed.entity(kind, "e", more={"__tile": ICON, "width": 9}, **fields) for kind in "AB"]
    where = {"topLeftPx": [0, 0], "scale": [1, 1], "cropRect": [0, 0, 8, 8]}
    level = ed.level(
        ed.tiles(ed.tile(0, 0, 0, a=1), **{"__opacity": 1, "pxOffsetX": 0}),
        ed.layer("IntGrid", "Walls", intGridCsv=[1] * 16),
        ed.entities(*things),
        **{"bgRelPath": "tiles.png", "__bgPos": where, "__bgColor": "#000000"},
    )
    tags = {"enumTags": [{"enumValueId": "Solid", "tileIds": [0]}], "spacing": 0}
    tags["customData"] = [{"tileId": 0, "data": json.dumps({"friction": 1})}]
    whole = ed.project([level], tags, {"parallaxFactorX": 0, "tilePivotX": 0})

    def places(node):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield node, key
            if isinstance(node[key], dict | list):
                yield from places(node[key])

    junk = [None, -1, 0, 0.5, 10**9, 10**400, float("nan"), "", "\0", [], {}, [[]], True, ...]
    dice, refused = random.Random(6), 0
    for _ in range(ROUNDS):
        data = copy.deepcopy(whole)
        node, key = dice.choice(list(places(data)))
        node[key] = dice.choice(junk)
        if node[key] is ...:
            del node[key]
        ed.write("map.ldtk", data)
        game = ed.game(max_entities=50)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", UserWarning)
            try:
                game.resource(Maps).spawn("map", {"A": lambda **fields: ()})
            except TickworkError as error:
                assert "map.ldtk" in str(error) and not game.world.count(Position)
                refused += 1
                continue
        game.step(draw=True)
    assert 0 < refused < ROUNDS
