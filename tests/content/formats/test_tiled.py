import base64
import gzip
import json
import random
import re
import struct
import sys
import warnings
import zlib

import numpy as np
import pygame
import pytest
from editor_files import write_aseprite, write_strip

from tickwork import Game, Maps, TickworkError
from tickwork.content.formats.maps import read_map
from tickwork.content.formats.model import FLIP_X, FLIP_Y, TRANSPOSE, TURN_60, TURN_120, Reference
from tickwork.content.source import UnsupportedFeature
from tickwork.devtools.pictures import picture_of_map
from tickwork.testing import peers

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

COLOURS = {"r": (255, 0, 0), "g": (0, 255, 0), "b": (0, 0, 255), "w": (255, 255, 255)}
SET = '<tileset firstgid="1" name="t" tilewidth="2" tileheight="2" {}>{}</tileset>'
IMAGE = '<image source="tiles.png"/>'
TILES = SET.format("", IMAGE)
X, Y, D = 1 << 31, 1 << 30, 1 << 29


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Holds tiles.png: tile 1 has four colours, 2 is red and 3 is blue."""
    image = pygame.Surface((6, 2))
    for i, letter in enumerate("rgrrbb" + "bwrrbb"):
        image.set_at((i % 6, i // 6), COLOURS[letter])
    pygame.image.save(image, tmp_path / "tiles.png")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def tmx(folder):
    def write(body, tiles=TILES, **attributes):
        attributes = {"width": 2, "height": 2, "tilewidth": 2, "tileheight": 2} | attributes
        head = " ".join(f'{key}="{value}"' for key, value in attributes.items())
        (folder / "m.tmx").write_text(f"<map {head}>\n{tiles}\n{body}\n</map>", "utf-8")
        return folder / "m.tmx"

    return write


@pytest.fixture
def tmj(folder):
    def write(*layers, **attributes):
        tiles = {"firstgid": 1, "name": "t", "tilewidth": 2, "tileheight": 2, "image": "tiles.png"}
        node = {"width": 2, "height": 2, "tilewidth": 2, "tileheight": 2, "tilesets": [tiles]}
        (folder / "m.tmj").write_text(
            json.dumps(node | {"layers": layers} | attributes), encoding="utf-8"
        )
        return folder / "m.tmj"

    return write


def layer(*gids, attributes=""):
    cells = ",".join(map(str, gids))
    return f'<layer name="L" {attributes}><data encoding="csv">{cells}</data></layer>'


def objects(*things):
    return f'<objectgroup name="O">{"".join(things)}</objectgroup>'


def level(path):
    return read_map(path).levels[0]


def drawn(path, **options):
    picture, letters = picture_of_map(path, **options), {v: k for k, v in COLOURS.items()}
    rows = ([picture.get_at((x, y)) for x in range(picture.width)] for y in range(picture.height))
    return " ".join("".join(letters[tuple(p)[:3]] if p.a else "." for p in row) for row in rows)


@pytest.mark.parametrize(
    ("compression", "pack"),
    [("", bytes), ("zlib", zlib.compress), ("gzip", gzip.compress), ("zstd", zstd.compress)],
)
def test_every_compression(tmx, tmj, compression, pack):
    data = base64.b64encode(pack(struct.pack("<4I", 1 | X, 0, 2 | Y | D, 3))).decode()
    element = f'<data encoding="base64" compression="{compression}">\n {data}\n</data>'
    node = {"type": "tilelayer", "encoding": "base64", "compression": compression, "data": data}
    for path in (tmx(f"<layer>{element}</layer>"), tmj(node)):
        (found,) = level(path).layers
        assert found.grid.tolist() == [[1, 0], [2, 3]]
        assert found.flips.tolist() == [[FLIP_X, 0], [FLIP_Y | TRANSPOSE, 0]]
    with pytest.raises(TickworkError, match="should unpack to 8 bytes, not more"):
        level(tmj(node, width=1))


def test_tile_elements_and_signed_numbers(tmx, tmj):
    path = tmx('<layer><data><tile gid="2"/><tile/><tile/><tile gid="3"/></data></layer>')
    assert drawn(path) == "rr.. rr.. ..bb ..bb"
    assert drawn(tmj({"type": "tilelayer", "data": [1 - X, 1]}, height=1)) == "grrg wbbw"


@pytest.mark.parametrize(
    ("flags", "picture"),
    [(0, "rg bw"), (X, "gr wb"), (Y, "bw rg"), (D, "rb gw"), (D | X, "br wg"), (1 << 28, "rg bw")],
)
def test_flips(tmx, flags, picture):
    assert drawn(tmx(layer(1 | flags), width=1, height=1)) == picture


def test_a_hexagon_turns_instead_of_transposing(tmx):
    path = tmx(layer(1 | D, 1 | 1 << 28, 1 | X, 0), orientation="hexagonal")
    assert level(path).layers[0].flips.tolist() == [[TURN_60, TURN_120], [FLIP_X, 0]]


@pytest.mark.parametrize(
    ("attributes", "area", "corners"),
    [
        ({"orientation": "isometric"}, (16, 8), [(4, 0), (8, 2), (0, 2)]),
        ({"orientation": "staggered"}, (20, 6), [(0, 0), (8, 0), (4, 2)]),
        ({"orientation": "staggered", "staggerindex": "even"}, (20, 6), [(4, 0), (12, 0), (0, 2)]),
        ({"orientation": "hexagonal"}, (20, 7), [(0, 0), (8, 0), (4, 3)]),
        ({"orientation": "hexagonal", "staggeraxis": "x"}, (13, 10), [(0, 0), (5, 2), (0, 4)]),
        ({"orientation": "oblique", "skewx": 1}, (18, 8), [(1, 0), (9, 0), (2, 4)]),
    ],
)
def test_where_cells_lie(tmx, attributes, area, corners):
    found = level(tmx(layer(0, 0, 0, 0), tilewidth=8, tileheight=4, hexsidelength=2, **attributes))
    assert found.area == (0, 0, *area)
    assert [found.layers[0].lattice.corner(*cell) for cell in ((0, 0), (1, 0), (0, 1))] == corners


def test_render_order_decides_which_oversize_tile_is_on_top(tmx):
    small = {"width": 3, "height": 1, "tilewidth": 1}
    assert drawn(tmx(layer(2, 3, 0), **small)) == "rbb rbb"
    assert drawn(tmx(layer(2, 3, 0), renderorder="left-down", **small)) == "rrb rrb"


def test_tiles_drawn_at_the_size_of_the_grid(tmx):
    wide = {"width": 1, "height": 1, "tilewidth": 4}
    stretched = SET.format('tilerendersize="grid"', IMAGE)
    fitted = SET.format('tilerendersize="grid" fillmode="preserve-aspect-fit"', IMAGE)
    thing = objects('<object gid="1" y="2" width="4" height="2"/>')
    assert drawn(tmx(layer(1), **wide)) == "rg.. bw.."
    for body in (layer(1), thing):
        assert drawn(tmx(body, stretched, **wide)) == "rrgg bbww"
        assert drawn(tmx(body, fitted, **wide)) == ".rg. .bw."


@pytest.mark.parametrize(
    ("alignment", "thing", "picture"),
    [
        ("unspecified", 'gid="1"', "..rg ..bw .... ...."),
        ("center", 'gid="1"', ".... .rg. .bw. ...."),
        ("topright", 'gid="1"', ".... .... rg.. bw.."),
        ("bottomright", f'gid="{1 | D}" width="2" height="4"', "rrbb ggww .... ...."),
        # Flipped inside its box, which then turns clockwise about its bottom left.
        ("unspecified", f'gid="{1 | X}" rotation="90"', ".... .... ..wg ..br"),
        ("topleft", f'gid="{1 | Y}" rotation="-90"', "..wg ..br .... ...."),
    ],
)
def test_a_tile_object_is_aligned_flipped_and_turned(tmx, alignment, thing, picture):
    tiles = SET.format(f'objectalignment="{alignment}"', IMAGE)
    assert drawn(tmx(objects(f'<object x="2" y="2" {thing}/>'), tiles)) == picture


def test_embedded_images_colour_keys_and_parts_of_images(tmx, folder):
    data = base64.b64encode((folder / "tiles.png").read_bytes()).decode()
    image = f'<image format="png" trans="00ff00"><data encoding="base64">{data}</data></image>'
    part = f'<tile id="7" x="3" width="2" height="2">{IMAGE}</tile>'
    assert drawn(tmx(layer(1, 3), SET.format("", image), height=1)) == "r.bb bwbb"
    assert drawn(tmx(layer(0, 8), SET.format("", part), height=1)) == "..rb ..rb"
    assert drawn(tmx(f"<imagelayer>{image}</imagelayer>", height=1)) == "r.rrbb bwrrbb"


def test_animation_and_collision_shapes(tmx):
    frames = '<frame tileid="1" duration="100"/><frame tileid="2" duration="300"/>'
    shape = objects('<object x="1"><polygon points="0,0 1,0.5 0,2"/></object>')
    tile = f'<tile id="0" class="lava">{shape}<animation>{frames}</animation></tile>'
    path = tmx(layer(1), SET.format("", IMAGE + tile), width=1, height=1)
    assert [drawn(path, seconds=s) for s in (0, 0.2, 0.45)] == ["rr rr", "bb bb", "rr rr"]
    kind = level(path).layers[0].tiles[1]
    assert (kind.kind, kind.shapes[0].points) == ("lava", ((0, 0), (1, 0.5), (0, 2)))


def test_an_infinite_map_is_as_large_as_its_chunks(tmx):
    chunk = '<chunk x="{}" y="{}" width="2" height="1">{}</chunk>'
    data = chunk.format(-2, -1, "1,2") + chunk.format(2, 0, "0,3")
    empty = '<layer><data encoding="base64" compression="zlib"/></layer>'
    found = level(tmx(f'<layer><data encoding="csv">{data}</data></layer>{empty}', infinite=1))
    assert found.area == (-32, -32, 64, 64)
    assert found.layers[0].first == (-2, -1)
    assert found.layers[0].grid.tolist() == [[1, 2, 0, 0, 0, 0], [0, 0, 0, 0, 0, 3]]


@pytest.mark.parametrize(("mode", "colour"), [("add", (255, 90, 90)), ("multiply", (90, 0, 0))])
def test_a_layer_is_drawn_in_its_blend_mode(tmx, mode, colour):
    tiles = layer(2, 0, 0, 0, attributes=f'mode="{mode}"')
    things = f'<objectgroup mode="{mode}"><object gid="2" x="2" y="4"/></objectgroup>'
    game = Game(size=(4, 4), background=(90, 90, 90))
    game.assets.add_map("m", tmx(tiles + things))
    game.resource(Maps).spawn("m")
    picture = game.screenshot()
    assert picture.get_at((0, 0))[:3] == picture.get_at((3, 3))[:3] == colour


def test_groups_are_multiplied_in(tmx):
    look = 'offsetx="1.5" opacity="0.5" parallaxy="0.5" tintcolor="#80ff80ff"'
    body = f'<group {look} visible="0">{layer(0, 0, 0, 0, attributes=look)}</group>'
    found = level(tmx(body, parallaxoriginx=7))
    (inner,) = found.layers
    assert (inner.offset, inner.parallax, inner.tint) == ((3, 0), (1, 0.25), (255, 64, 255))
    assert (inner.alpha, inner.visible) == (pytest.approx(0.063, abs=0.001), False)
    assert found.parallax_origin == (7, 0)


def test_every_type_of_property(tmx, tmj, folder):
    simple = [("int", 3), ("float", 2), ("bool", False), ("color", "#80010203"), ("object", 4)]
    simple += [("file", "a\\b.txt")]
    wanted = {"int": 3, "float": 2.0, "bool": False, "color": (1, 2, 3, 128)}
    wanted |= {"object": Reference(4), "file": folder / "a/b.txt", "text": "one\ntwo"}
    wanted |= {"class": {"hp": 5}, "list": [None, [1]]}
    xml = "".join(f'<property name="{t}" type="{t}" value="{str(v).lower()}"/>' for t, v in simple)
    xml += """<property name="text">one\ntwo</property><property name="class" type="class">
        <properties><property name="hp" type="int" value="5"/></properties></property>
        <property name="list" type="list"><item type="object" value="0"/>
        <item type="list"><item type="int" value="1"/></item></property>"""
    items = [{"type": "object", "value": 0}, {"type": "list", "value": [{"value": 1}]}]
    pairs = [*simple, ("text", "one\ntwo"), ("class", {"hp": 5}), ("list", items)]
    listed = [{"name": kind, "type": kind, "value": value} for kind, value in pairs]
    assert repr(level(tmx(f"<properties>{xml}</properties>")).properties) == repr(wanted)
    assert repr(level(tmj(properties=listed)).properties) == repr(wanted)


def test_json_from_before_1_2(tmj):
    tiles = {"firstgid": 1, "tilewidth": 2, "tileheight": 2, "image": "tiles.png"}
    tiles |= {"tiles": {"1": {"type": "wall"}}, "tileproperties": {"1": {"c": "#010203"}}}
    tiles |= {"tilepropertytypes": {"1": {"c": "color"}}}
    things = {"type": "objectgroup", "objects": [{}, {"id": 1}, {}]}
    found = level(tmj({"type": "tilelayer", "data": [0] * 4}, things, tilesets=[tiles]))
    kind = found.layers[0].tiles[2]
    assert (kind.kind, kind.properties) == ("wall", {"c": (1, 2, 3, 255)})
    assert [thing.id for thing in found.layers[1].objects] == [2, 1, 3]


@pytest.fixture
def templated(tmx, folder):
    """An XML map, whose JSON template numbers their XML tileset differently."""
    (folder / "Mes modèles").mkdir()
    (folder / "t.tsx").write_text(TILES, encoding="utf-8")
    thing = {"gid": 12, "name": "a", "type": "coin", "width": 4, "height": 4, "rotation": 90}
    thing["properties"] = [{"name": "worth", "value": 1}, {"name": "shiny", "value": True}]
    template = {"tileset": {"firstgid": 10, "source": "../T.tsx"}, "object": thing}
    (folder / "Mes modèles/coin.tj").write_text(json.dumps(template), "utf-8-sig")
    start = '<object template="mes modèles\\coin.tj"'
    worth = '<properties><property name="worth" type="int" value="9"/></properties>'
    things = objects(f"{start}/>", f'{start} gid="{2 | X}" rotation="0" name="b">{worth}</object>')
    return tmx(things + layer(1, 2, 3, 0), '<tileset firstgid="1" source="t.tsx"/>')


def test_templates_and_overrides(templated):
    a, b = level(templated).layers[0].objects
    assert (a.name, a.kind, a.tile.id, a.flip_x, a.angle, a.width) == ("a", "coin", 2, False, 90, 4)
    assert (b.name, b.kind, b.tile.id, b.flip_x, b.angle, b.width) == ("b", "coin", 1, True, 0, 4)
    assert (a.properties["worth"], b.properties) == (1, {"worth": 9, "shiny": True})
    files = {path.name for path in read_map(templated).files}
    assert files == {"m.tmx", "t.tsx", "tiles.png", "coin.tj"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_byte_order_mark_crlf_and_an_old_doctype(templated, encoding):
    before = level(templated).layers[0]
    text = '\n<!DOCTYPE map SYSTEM "map.dtd">\n' + templated.read_text("utf-8")
    templated.write_text(text, encoding, newline="\r\n")
    assert level(templated).layers[0] == before


def test_a_tile_object_inherits_from_its_tile(tmx):
    hp = '<properties><property name="hp" type="int" value="{}"/></properties>'
    tiles = SET.format("", f'{IMAGE}<tile id="0" type="bat">{hp.format(3)}</tile>')
    things = objects('<object gid="1"/>', f'<object gid="1">{hp.format(8)}</object>')
    game, seen = Game(renderer="sdl"), []

    def bat(hp: int):
        seen.append(hp)
        return ()

    game.assets.add_map("m", tmx(things, tiles))
    game.resource(Maps).spawn("m", {"bat": bat})
    assert seen == [3, 8]


def test_tilesets_of_one_name_keep_their_own_art(tmx):
    second = SET.format("", f'<tile id="0" x="4" width="2">{IMAGE}</tile>').replace('"1"', '"4"')
    things = objects('<object gid="1" y="2"/>', '<object gid="4" x="2" y="2"/>')
    assert drawn(tmx(things, TILES + second, height=1)) == "rgbb bwbb"


@pytest.mark.parametrize(
    ("body", "feature"),
    [
        (layer(1, 1, 1, 1, attributes='mode="overlay"'), "the blend mode 'overlay'"),
        (layer(1, 99, 98, 1), "a tile that its tileset lacks"),
        (objects('<object><text underline="1">Hi</text></object>'), "underline"),
    ],
)
def test_what_is_not_drawn_gives_one_warning(tmx, body, feature):
    with pytest.warns(UnsupportedFeature, match=f"m.tmx, layer .*{feature}") as caught:
        level(tmx(body * 2))
    assert len(caught) == 1


def animated(*milliseconds):
    frames = (f'<frame tileid="{i % 3}" duration="{n}"/>' for i, n in enumerate(milliseconds))
    return f'<tile id="0"><animation>{"".join(frames)}</animation></tile>'


@pytest.mark.parametrize("body", [layer(1), objects('<object gid="1" y="2"/>')])
@pytest.mark.parametrize(
    ("milliseconds", "last"), [((100, 100, 0), "bb bb"), ((70, 0, 100), "rr rr"), ((0, 9), "rg bw")]
)
def test_an_animation_stops_at_a_frame_of_no_length(tmx, body, milliseconds, last):
    path = tmx(body, SET.format("", IMAGE + animated(*milliseconds)), width=1, height=1)
    assert [drawn(path, seconds=seconds) for seconds in (0.05, 0.25, 0.95)] == ["rg bw", last, last]


def test_a_frame_is_drawn_at_the_size_of_its_tile(tmx, folder):
    write_strip(folder / "large.png", ["blue"])
    small = f'<tile id="0" width="2" height="2">{IMAGE}<animation>{{}}</animation></tile>'
    tiles = small.format('<frame tileid="1" duration="9"/>')
    tiles += '<tile id="1"><image source="large.png"/></tile>'
    assert drawn(tmx(layer(0, 0, 1, 0), SET.format("", tiles))) == ".... .... bb.. bb.."


def test_a_tileset_may_be_an_aseprite_file(tmx, folder):
    write_aseprite(folder / "art.aseprite", "blue")
    tiles = SET.format("", '<image source="art.aseprite"/>')
    assert drawn(tmx(layer(4, 0), tiles, height=1)) == "bb.. bb.."


@pytest.mark.parametrize(("version", "step"), [("1.11.2", 10), ("1.10.1", 10), ("1.8.2", 9)])
def test_hexagons_with_an_odd_side_lie_as_their_tiled_lays_them(tmx, version, step):
    shared = {"orientation": "hexagonal", "hexsidelength": 7, "tiledversion": version}
    rows = level(tmx(layer(1, 1, 1, 1), tilewidth=14, tileheight=13, **shared))
    assert rows.layers[0].lattice.corner(0, 1) == (7, step)
    columns = level(tmx(layer(1, 1, 1, 1), tilewidth=13, tileheight=14, staggeraxis="x", **shared))
    assert columns.layers[0].lattice.corner(1, 0) == (step, 7)


def test_a_hexagonal_turn_turns_an_objects_art_about_its_centre(tmx):
    thing = f'<object gid="{1 | D | 1 << 28}" x="1" y="3"/>'
    size = {"tilewidth": 4, "tileheight": 4, "width": 1, "height": 1}
    assert drawn(tmx(objects(thing), orientation="hexagonal", **size)) == ".... .wb. .gr. ...."


FAR = '<chunk x="{0}" y="{0}" width="1" height="1">1</chunk>'


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (layer(1, 2, 3), "layer 'L': it should have 4 cells, not 3"),
        (layer(1, 2, 3, "x"), "layer 'L': its cells should be whole numbers"),
        (layer(1, 2, 3, 2**32), "does not fit in 32 bits"),
        (layer(1, attributes='width="99999" height="99999"'), "over the limit of"),
        (f"<layer><data>{FAR.format(0)}{FAR.format(99999)}</data></layer>", "over the limit of"),
        ('<layer><data encoding="base64" compression="zstd">AAAAAAAA</data></layer>', "damaged"),
        ('<layer><data encoding="base64" compression="lzma">AAAA</data></layer>', "not 'lzma'"),
        ("<layer>", "line 4, column 3: mismatched tag"),
        ("<group>" * 500 + "</group>" * 500, "nests"),
        (objects('<object id="5" x="nan"/>'), "object 5: .*x should be a number"),
        (objects('<object template="gone.tx"/>'), "layer 'O', object: .*'gone.tx', which is not"),
        (objects('<object template="m.tmx"/>'), "in a circle"),
        (objects('<object template="a.tx"/>'), "in a circle.*referred to by"),
        ('<tileset firstgid="9" source="empty.tsx"/>', "empty.tsx: it is empty"),
        ('<tileset firstgid="9" source="a.tx"/>', "should be a Tiled tileset, not a 'template'"),
        ('<imagelayer><image source="cut.png"/></imagelayer>', "cut.png: .*an image.*referred"),
        ('<imagelayer><image source="vast.png"/></imagelayer>', "vast.png: .*over the limit"),
    ],
    ids=lambda value: value[:30],
)
def test_a_fault_names_the_file_and_the_place(tmx, folder, body, message):
    (folder / "a.tx").write_text('<template><object template="b.tx"/></template>', encoding="utf-8")
    (folder / "b.tx").write_text('<template><object template="a.tx"/></template>', encoding="utf-8")
    (folder / "empty.tsx").touch()
    png = (folder / "tiles.png").read_bytes()
    (folder / "cut.png").write_bytes(png[:45])
    (folder / "vast.png").write_bytes(png[:16] + struct.pack(">II", 60000, 60000) + png[24:])
    with pytest.raises(TickworkError, match=message) as caught:
        level(tmx(body))
    assert "m.tmx" in str(caught.value)


def test_entities_are_refused_before_they_expand(tmx):
    path = tmx("&e9;")
    chain = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(9))
    path.write_text(
        f'<!DOCTYPE map [<!ENTITY e0 "ha">{chain}]>{path.read_text(encoding="utf-8")}',
        encoding="utf-8",
    )
    with pytest.raises(TickworkError, match=r"m\.tmx: line 1: it declares XML entities"):
        level(path)


@pytest.mark.parametrize("name", ["m.tmx", "t.tsx", "Mes modèles/coin.tj", "m.tmj"])
def test_damage_gives_a_map_or_a_clear_error(templated, tmj, folder, name):
    chunks = [{"x": -1, "y": 0, "width": 2, "height": 1, "data": [1, 2]}]
    things = [{"polygon": [{"x": 1, "y": 2}]}, {"text": {"text": "a"}}, {"gid": 1, "id": 4}]
    group = {"type": "group", "layers": [{"type": "objectgroup", "objects": things}]}
    other = tmj({"type": "tilelayer", "chunks": chunks}, group, infinite=True)
    path, text = other if name == "m.tmj" else templated, (folder / name).read_text("utf-8")
    junk = ["", "0", "-1", "1e999", "99999999999", "null", "[]", "{}", "[[1]]", '"x"', "\0", "<"]
    chance, spans = random.Random(name), [m.span() for m in re.finditer(r'[\w.]+|"[^"]*"', text)]
    errors = 0
    for _ in range(300):
        (start, end), new = chance.choice(spans), chance.choice(junk)
        new = f'"{new}"' if chance.random() < 0.5 else new
        damaged = text[:start] + (new + text[end:]) * (chance.random() < 0.9)
        (folder / name).write_text(damaged, "utf-8")
        try:
            with warnings.catch_warnings(action="ignore", category=UnsupportedFeature):
                assert np.isfinite(level(path).area).all()
        except TickworkError as error:
            assert path.name in str(error)
            errors += 1
    assert 0 < errors < 300


def test_the_race_with_pytmx_is_skipped_without_it(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "pytmx", None)
    assert peers.run(["map-load"], as_json=False, ticks=1) == 0
    assert "map-load was skipped: it needs pytmx" in capsys.readouterr().out
