"""Each limit of the manual's pages on maps and sheets, under a cap on memory and time."""

import base64
import json
import zlib

import aseprite_files as ase
from sample_files import box, said, samples

MAP = {"type": "map", "width": 1, "height": 1, "tilewidth": 2, "tileheight": 2}
TILESET = {"firstgid": 1, "name": "t", "tilewidth": 2, "tileheight": 2, "image": "tiles.png"}
CELL = {"frame": box(0, 0, 1, 1)}
MANY = 600_000


def tiled(*layers, **more):
    return MAP | {"tilesets": [TILESET], "layers": layers} | more


def things(*objects):
    return tiled({"type": "objectgroup", "objects": objects})


def sheet(frames, **meta):
    return {"frames": frames, "meta": {"image": "tiles.png"} | meta}


def refusals(folder, capped, expression, files):
    """What was said of each file that was not refused for the limit that its name gives."""
    for name, data in (samples() | files).items():
        (folder / name).write_bytes(data if isinstance(data, bytes) else json.dumps(data).encode())
    with (folder / (name := f"134,217,728 bytes{next(iter(files))[-4:]}")).open("wb") as file:
        file.truncate(129 << 20)
    lines = capped(expression, [folder / each for each in (*files, name)])
    return {
        name: line[-300:]
        for name, line in lines.items()
        if name.partition(".")[0] not in line.replace(name, "")
    }


def test_maps(tmp_path, capped):
    def ldtk(layers=None, levels=1):
        project = json.loads(samples()["town.ldtk"])
        (level,) = project["levels"]
        level["layerInstances"] = layers(*level["layerInstances"]) if layers else []
        return project | {"levels": [level] if layers else [{}] * levels}

    packed = {"type": "tilelayer", "encoding": "base64", "compression": "zlib"}
    packed["data"] = base64.b64encode(zlib.compress(bytes(1 << 20))).decode()
    chunks = [{"x": n, "y": n, "width": 1, "height": 1, "data": [1]} for n in (0, 9000)]
    frames = [{"tileid": 0, "duration": 599_999 + n % 2} for n in range(2000)]
    nested = {"type": "group"}
    for _ in range(70):
        nested = {"type": "group", "layers": [nested]}
    classes = [
        {"type": "class", "name": f"C{n}"}
        | {"members": [said(key, "class", {}, propertyType=f"C{n + 1}") for key in "abc"]}
        for n in range(25)
    ]
    (tmp_path / "more.tiled-project").write_text(json.dumps({"propertyTypes": classes}), "utf-8")
    points = b'<map><objectgroup><object><polyline points="%b"/>' % (b"0,0 " * 2_000_000)
    files = {
        "67,108,864 cells.tmj": tiled(packed | {"width": 9000, "height": 9000}),
        "67,108,864 cells.chunks.tmj": tiled({"type": "tilelayer", "chunks": chunks}),
        "1,024 layers.tmj": tiled(*[{"type": "group"}] * 1025),
        "64 deep.tmj": tiled(nested),
        "536,870,912 bytes.objects.tmj": things(*[{}] * MANY),
        "536,870,912 bytes.classes.tmj": things({"type": "C0"}),
        "536,870,912 bytes.points.tmx": points,
        "512 MiB.tmj": things({"gid": 1, "width": 16_000, "height": 16_000}),
        "7,200 s.tmj": tiled(tilesets=[TILESET | {"tiles": [{"id": 0, "animation": frames}]}]),
        "8,388,608 lists.tmj": b'{"layers": [%b]}' % (b"[]," * 9_000_000),
        "16,384 levels.ldtk": ldtk(levels=16_385),
        "1,024 layers.ldtk": ldtk(lambda _, walls: [walls] * 1025),
        "67,108,864 cells.ldtk": ldtk(lambda _, walls: [walls | {"__cWid": 1 << 27}]),
        "536,870,912 bytes.ldtk": ldtk(lambda bats, _: [bats | {"entityInstances": [0] * MANY}]),
    }
    spawn = "game.assets.add_map('m', path), game.resource(Maps).spawn('m').name"
    assert refusals(tmp_path, capped, f"({spawn})", files) == {}


def test_sheets(tmp_path, capped):
    uneven = [CELL | {"duration": 599_999 + n % 2} for n in range(20)]
    whole = CELL | {"sourceSize": box(4000, 4000)}
    repeated = [{"name": "a", "from": 0, "to": 0, "repeat": 10**9}]
    texts = [{"cels": [{"frame": 0, "data": "a"}] * 65}]
    huge = ase.any_cel(0, 2, ase.pack("2H", 16_000, 16_000) + zlib.compress(bytes(1 << 20)))
    vast = ase.pack("3H4I10x", 9000, 9000, 8, 255, 0, 0, 0)
    tiles = [ase.tileset([[[[0] * 4]]]), ase.layer(kind=ase.TILEMAP)]
    groups = [ase.layer(kind=ase.GROUP, level=n) for n in range(70)]
    layers = [each for n in range(600) for each in (groups[0], ase.layer(level=1))]
    cels = [ase.cel(2 * n + 1, [[[0] * 4]]) for n in range(600)]
    chunks = bytearray(ase.sprite([]))
    chunks[140:144] = ase.pack("I", 1 << 21)
    files = {
        "536,870,912 bytes.frames.ase": ase.sprite(*[[]] * 9, size=(4000, 4000)),
        "536,870,912 bytes.cel.ase": ase.sprite([ase.layer(), huge]),
        "16,384 pixels.ase": ase.sprite([], size=(20_000, 1)),
        "16,384 pixels.stretched.ase": ase.sprite([], size=(100, 1), ratio=(255, 1)),
        "67,108,864 cells.ase": ase.sprite([*tiles, ase.any_cel(0, 3, vast)]),
        "64 deep.ase": ase.sprite(groups),
        "1,048,576 chunks.ase": bytes(chunks),
        "536,870,912 pixels.ase": ase.sprite(layers + cels, size=(1000, 1000), flags=3),
        "65,535 frames.json": sheet([{}] * 65_536),
        "536,870,912 bytes.json": sheet([whole] * 9),
        "250,000 frames.json": sheet([CELL], frameTags=repeated),
        "7,200 s.json": sheet(uneven),
        "64 cels.json": sheet([CELL], layers=texts),
    }
    assert refusals(tmp_path, capped, "game.assets.add('a', path)", files) == {}
