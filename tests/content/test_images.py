import base64
import io
import struct
import subprocess
import sys

import numpy as np
import pygame
import pytest
from aseprite_files import cel, chunk, layer, pack, sprite
from editor_files import write_map, write_strip, write_tileset
from image_files import gif, icc_profile, png, svg, tga
from PIL import Image, ImageCms

from tickwork import Game, Maps, TickworkError
from tickwork.content.asset_store import AssetStore

RED, BLUE, CLEAR = [255, 0, 0, 255], [0, 0, 255, 255], [0, 0, 0, 0]


@pytest.fixture
def read(tmp_path):
    """A file's pixels by row and column. Those that do not show are all 0."""

    def read(name, data):
        (tmp_path / name).write_bytes(data)
        image = AssetStore(None).image(tmp_path / name)
        pixels = np.frombuffer(pygame.image.tobytes(image, "RGBA"), np.uint8)
        pixels = pixels.reshape(image.height, image.width, 4)
        return pixels * (pixels[..., 3:] > 0)

    return read


def saved(image, kind, **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


@pytest.mark.parametrize("kind", ["jpeg", "png", "webp"])
@pytest.mark.parametrize(
    ("orientation", "size", "corner"),
    [
        (1, (16, 32), (0, 0)),
        (3, (16, 32), (-1, -1)),
        (6, (32, 16), (0, -1)),
        (8, (32, 16), (-1, 0)),
    ],
)
def test_a_photo_stands_as_its_exif_says(read, kind, orientation, size, corner):
    photo, exif = Image.new("RGB", (32, 16)), Image.Exif()
    photo.paste("white", (0, 0, 8, 8))
    exif[0x0112] = orientation
    pixels = read(f"a.{kind}", saved(photo, kind, exif=exif))
    assert pixels.shape[:2] == size
    assert pixels[corner].min() > 240


@pytest.mark.parametrize("kind", ["webp", "gif", "png"])
def test_an_animated_image_is_its_first_frame(read, kind):
    first, second = (Image.new("RGB", (3, 2), colour) for colour in ("red", "blue"))
    data = saved(first, kind, save_all=True, append_images=[second], lossless=True)
    assert read(f"a.{kind}", data).tolist() == [[RED] * 3] * 2


def test_a_gifs_frame_lies_on_its_empty_canvas(read):
    expected = np.zeros((8, 8, 4))
    expected[1:3, 4:6] = BLUE
    assert np.array_equal(read("a.gif", gif((8, 8), (4, 1, 2, 2))), expected)


@pytest.mark.parametrize(
    ("data", "expected"),
    [
        (tga(3, (2, 1), 16, 8, [90, 128, 7, 255]), [[90, 90, 90, 128], [7, 7, 7, 255]]),
        (tga(11, (2, 1), 16, 8, [0x81, 90, 128]), [[90, 90, 90, 128]] * 2),
        (tga(2, (2, 1), 32, 8, [255, 0, 0, 255, 1, 2, 3, 4]), [BLUE, [3, 2, 1, 4]]),
        (tga(2, (2, 1), 24, 16, [255, 0, 0, 0, 0, 255]), [RED, BLUE]),
        (tga(2, (2, 1), 16, 0, [0, 0x7C, 0x1F, 0]), [RED, BLUE]),
        (tga(2, (2, 1), 16, 0, [0, 0xFC, 0x1F, 0x80]), [RED, BLUE]),
    ],
    ids=["grey and alpha", "in runs", "alpha", "right to left", "15 bits", "15 bits, top one set"],
)
def test_tga(read, data, expected):
    assert read("a.tga", data).tolist() == [expected]


@pytest.mark.parametrize(
    ("depth", "bits"), [(1, 1), (1, 2), (1, 4), (1, 8), (1, 16), (3, 8), (3, 16)]
)
def test_a_pngs_colour_key_clears_just_that_colour(read, depth, bits):
    most = 2**bits - 1
    key = most // 2 + 1
    data = png([[[key] * depth, [key ^ 1] * depth]], bits, tRNS=struct.pack(">H", key) * depth)
    keyed, other = read("a.png", data)[0].tolist()
    assert keyed == CLEAR
    assert other == pytest.approx([255 * (key ^ 1) / most] * 3 + [255], abs=1)


@pytest.mark.parametrize("bits", [8, 16])
@pytest.mark.parametrize("depth", [1, 2, 3, 4])
def test_png_in_each_kind_of_colour(read, depth, bits):
    samples = [40, 90, 150, 200][:depth]
    expected = [[40, 40, 40, 255], [40, 40, 40, 90], [40, 90, 150, 255], samples][depth - 1]
    data = png([[[n * (257 if bits == 16 else 1) for n in samples]]], bits)
    assert read("a.png", data).tolist() == [[expected]]


def from_linear(*levels):
    """sRGB's curve, above its straight foot."""
    return [255 * (1.055 * (level / 255) ** (1 / 2.4) - 0.055) for level in levels]


def with_profile(kind, pixels, profile):
    if kind == "ase":
        icc = chunk(0x2007, pack("H14xI", 2, len(profile)), profile)
        return sprite([icc, layer(), cel(0, pixels)], size=np.shape(pixels)[1::-1])
    image = Image.fromarray(np.uint8(pixels))
    return saved(image, kind, icc_profile=profile, lossless=True, quality=100)


@pytest.mark.parametrize("kind", ["png", "webp", "jpeg", "ase"])
def test_a_colour_profile_is_applied(read, kind):
    pixel = [20, 55, 200, 90][: 3 if kind == "jpeg" else 4]
    found = read(f"a.{kind}", with_profile(kind, [[pixel]], icc_profile(1)))[0, 0]
    assert found == pytest.approx([*from_linear(20, 55, 200), *pixel[3:], 255][:4], abs=2)


def test_a_grey_profile_is_applied_and_exif_with_it(read):
    exif = Image.Exif()
    exif[0x0112] = 6
    profile = icc_profile(1, grey=True)
    pixels = read(
        "a.png", saved(Image.new("LA", (2, 1), (55, 9)), "png", icc_profile=profile, exif=exif)
    )
    assert pixels.shape == (2, 1, 4)
    assert pixels[0, 0] == pytest.approx([*from_linear(55, 55, 55), 9], abs=1)


@pytest.mark.parametrize("kind", ["png", "ase"])
def test_an_srgb_or_damaged_profile_changes_no_value(read, kind):
    pixels = np.random.default_rng(0).integers(1, 256, (40, 40, 4))
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    for profile in srgb, icc_profile(1)[:150], b"no":
        assert np.array_equal(read(f"a.{kind}", with_profile(kind, pixels, profile)), pixels)


def test_a_tilesets_transparent_colour_is_the_one_in_its_file(tmp_path):
    pixels = [[[20, 55, 200], [200, 55, 20]]]
    (tmp_path / "tiles.png").write_bytes(with_profile("png", pixels, icc_profile(1)))
    (tmp_path / "cave.tmx").write_text(
        '<map width="1" height="1" tilewidth="2" tileheight="1"><tileset tilewidth="2" '
        'tileheight="1"><image source="tiles.png" trans="1437c8"/></tileset>'
        '<layer><data encoding="csv">1</data></layer></map>',
        encoding="utf-8",
    )
    game = Game(size=(2, 1), assets=tmp_path, background="black")
    game.resource(Maps).spawn("cave")
    keyed, other = pygame.surfarray.array3d(game.screenshot())[:, 0]
    assert not keyed.any() and other == pytest.approx(from_linear(200, 55, 20), abs=1)


def test_a_file_is_read_as_what_it_is_whatever_its_name(read):
    red = Image.new("RGB", (1, 1), "red")
    for data in (
        saved(red, "webp", lossless=True),
        saved(red.convert("CMYK"), "jpeg", quality=100),
        saved(red, "qoi"),
        saved(red, "bmp"),
    ):
        assert read("a.png", data)[0, 0] == pytest.approx(RED, abs=2)


SQUARE = '<rect width="8" height="8" {}/>'
PIXEL = png([[RED]])


@pytest.mark.parametrize(
    "body",
    [
        '<defs><rect id="r" width="8" height="8"/></defs><use xlink:href="#r" fill="red"/>',
        SQUARE.format('fill="rgba(255,0,0,1)"'),
        SQUARE.format('fill="hsl(0,100%,50%)"'),
        "<style>.a{fill:#f00}</style>" + SQUARE.format('class="a"'),
        SQUARE.format('fill="red"') + '<clipPath id="c"/>' + SQUARE.format('clip-path="url(#c)"'),
        '<filter id="f"><feFlood flood-color="red"/></filter>' + SQUARE.format('filter="url(#f)"'),
        '<image width="8" height="8" xlink:href="art\\My%20Dot.PNG"/>',
        f'<image width="8" height="8" href="data:;base64,{base64.b64encode(PIXEL).decode()}"/>',
    ],
    ids=["use", "rgba", "hsl", "css", "clip", "filter", "linked image", "embedded image"],
)
def test_svg_is_drawn_as_a_browser_draws_it(read, tmp_path, body):
    (tmp_path / "art").mkdir()
    (tmp_path / "art/my dot.png").write_bytes(PIXEL)
    assert read("a.svg", svg(body)).tolist() == [[RED] * 8] * 8


@pytest.mark.parametrize(
    ("root", "size"),
    [
        ('viewBox="0 0 20 10"', (20, 10)),
        ('width="100%" height="100%" viewBox="0,0,20,10"', (20, 10)),
        ('width="40" viewBox="0 0 20 10"', (40, 20)),
        ('height="0.5in" viewBox="0 0 20 10"', (96, 48)),
        ('width="25.4mm" height="12pt"', (96, 16)),
        ('width="50%" height="auto" viewBox="0 0 20 10"', (10, 10)),
        ('width="10.6" height="1em"', (11, 16)),
    ],
)
def test_an_svgs_size(read, root, size):
    assert read("a.svg", svg(root=root)).shape[1::-1] == size


def test_an_svg_with_no_size_is_as_large_as_what_it_draws(read):
    assert read("a.svg", svg('<rect x="4" width="20" height="9"/>', root="")).shape == (9, 24, 4)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_svg_text_shows_whatever_font_it_names(read, encoding):
    def text(style):
        body = svg(f'<text y="20" {style}>é</text>', 'width="30" height="30"').decode()
        return read("a.svg", f'<?xml version="1.0" encoding="{encoding}"?>{body}'.encode(encoding))

    assert (plain := text("")).any()
    for style in 'font-family="Lost"', 'style="font-family:Lost"', 'style="font:16px Lost"':
        assert np.array_equal(text(style), plain)


HUGE = png([[[0]]], size=(16_000, 16_000))
BUFFER = '<{0} id="a" width="30000" height="30000" {0}Units="userSpaceOnUse">{1}</{0}>'
OVER = {
    "wide.png": png([[[0]]], size=(90_000, 9)),
    "large.png": HUGE,
    "deep.png": png([[[0]]], 16, size=(12_000, 12_000)),
    "canvas.gif": gif((60_000, 60_000), (0, 0, 2, 2)),
    "frame.gif": gif((9, 9), (0, 0, 60_000, 60_000)),
    "a.bmp": b"BM".ljust(18, b"\0") + struct.pack("<ii", 9, -90_000),
    "a.qoi": b"qoif" + struct.pack(">II", 16_000, 16_000) + b"\4\0\0\1",
    "a.tga": tga(10, (16_000, 16_000), 32, 8, [0] * 5),
    "a.jpg": saved(Image.new("L", (0x123, 1)), "jpeg").replace(b"\0\1\1\x23", b"\x3e\x80" * 2),
    "sized.svg": svg(root='width="90000" height="90000"'),
    "view.svg": svg(root='viewBox="0 0 25000 25000"'),
    "inches.svg": svg(root='width="160in" height="160in"'),
    "filter.svg": svg(BUFFER.format("filter", "<feFlood/>") + SQUARE.format('filter="url(#a)"')),
    "tile.svg": svg(BUFFER.format("pattern", SQUARE.format("")) + SQUARE.format('fill="url(#a)"')),
    "image.svg": svg(f'<image href="data:image/png;base64,{base64.b64encode(HUGE).decode()}"/>'),
    "sizeless.svg": svg('<rect width="60000" height="60000"/>', root=""),
    "long.svg": svg('<rect width="20000" height="1"/>', root=""),
    "endless.svg": svg(root='width="1e999" height="8"'),
    "nested.svg": svg("<g>" * 500 + "</g>" * 500),
}


def test_a_huge_size_is_refused_before_memory_is_taken(tmp_path, capped):
    for name, data in OVER.items():
        (tmp_path / name).write_bytes(data)
    said = capped("game.assets.add('a', path)", [tmp_path / name for name in OVER])
    assert {name: line for name, line in said.items() if "over the limit" not in line} == {}


SMALL = '<{0} id="a" x="0" y="0" width="9" height="9" {0}Units="userSpaceOnUse" {2}>{1}</{0}>'
FLOOD, FLOODED = SMALL.format("filter", "<feFlood/>", ""), SQUARE.format('filter="url(#a)"')
TILED = SQUARE.format('fill="url(#a)"')
ENLARGED = {
    "group.svg": f'{FLOOD}<g transform="scale(80)"><g transform="scale(80)">{FLOODED}</g></g>',
    "css.svg": f"{FLOOD}<style>g{{transform:scale(6000)}}</style><g>{FLOODED}</g>",
    "view.svg": f'{FLOOD}<svg viewBox="0 0 0.001 0.001">{FLOODED}</svg>',
    "box.svg": '<filter id="a"><feFlood/></filter>' + FLOODED.replace('"8"', '"50000"'),
    "tile.svg": SMALL.format("pattern", SQUARE.format(""), 'patternTransform="scale(6000)"')
    + TILED,
}


def test_a_buffer_that_is_enlarged_beyond_the_limit_is_cropped_or_refused(tmp_path, capped):
    for name, body in ENLARGED.items():
        (tmp_path / name).write_bytes(svg(body))
    said = capped("game.assets.add('a', path)", [tmp_path / name for name in ENLARGED])
    assert "over the limit" in said.pop("tile.svg")
    assert set(said.values()) == {"None"}  # resvg crops a filter to near the picture


def test_a_filter_changes_nothing_else_in_a_frozen_game_or_out_of_one(read, monkeypatch):
    text, size = '<text y="20">é</text>', 'width="30" height="30"'
    unused = '<filter id="a"><feFlood/></filter>'
    plain = read("a.svg", svg(text, size))
    assert plain.any() and np.array_equal(read("a.svg", svg(unused + text, size)), plain)
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", "the game itself")
    assert np.array_equal(read("a.svg", svg(unused + text, size)), plain)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (svg()[:-3], "line 1"),
        (svg(root='width="0" height="8"'), "above 0"),
        (b"<html></html>", "<html>"),
        (b'<svg xmlns="other"/>', "cannot be read"),
        (svg('<image href="gone.png"/>'), "'gone.png', which is not there"),
        (svg('<image href="a.svg"/>'), "circle"),
    ],
)
def test_a_bad_svg_is_explained(read, data, cause):
    with pytest.raises(TickworkError, match=f"a.svg.*{cause}"):
        read("a.svg", data)


def test_a_plain_png_imports_neither_pillow_nor_resvg(tmp_path):
    path = write_strip(tmp_path / "a.png", ["red"])
    code = (
        f"import sys, tickwork; tickwork.Game().assets.add('a', {str(path)!r}); print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert "tickwork.content.images" in modules
    assert not {"PIL", "resvg_py"} & set(modules)


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".bmp", ".tga"])
def test_a_truncated_image_is_refused(tmp_path, suffix):
    path, assets = write_strip(tmp_path / f"a{suffix}", ["red", "blue"] * 20), Game().assets
    assets.add("a", path)
    assert assets.size("a") == (160, 4)
    data = path.read_bytes()
    for kept in (0, 3, 17, len(data) // 2, len(data) * 3 // 4):
        path.write_bytes(data[:kept])
        with pytest.raises(TickworkError, match=f"a{suffix}: it cannot be read"):
            assets.add("a", path)


def test_a_maps_broken_image_says_what_referred_to_it(tmp_path):
    write_tileset(tmp_path / "tiles.json")
    (tmp_path / "tiles.png").write_text("no", encoding="utf-8")
    with pytest.raises(TickworkError, match=r"tiles\.png: .*referred to by .*cave\.json"):
        Game().assets.add_map("cave", write_map(tmp_path / "cave.json", [1]))
