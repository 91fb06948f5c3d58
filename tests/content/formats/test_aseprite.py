"""Aseprite's own files, written here field by field."""

import random
import tracemalloc
import warnings

import numpy as np
import pytest
from aseprite_files import (
    BACKGROUND,
    DIAGONAL,
    GROUP,
    HIDDEN,
    REFERENCE,
    TILEMAP,
    X,
    Y,
    any_cel,
    cel,
    grid,
    layer,
    link,
    old_palette,
    pack,
    palette,
    sprite,
    tags,
    tileset,
)

from tickwork.content.formats.sheets import read_sheet
from tickwork.content.source import BadFile, UnsupportedFeature

RED, GREEN, BLUE, NONE = [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0, 0, 0, 0]


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "hero.ASE").write_bytes(data)
        return read_sheet(tmp_path / "hero.ASE")

    return read


@pytest.fixture
def draw(read):
    return lambda *chunks, **options: read(sprite(chunks, **options)).frames[0].tolist()


@pytest.mark.parametrize("raw", [False, True])
def test_a_cel_is_clipped_to_the_canvas(draw, raw):
    rows = [[RED, GREEN], [BLUE, RED]]
    assert draw(layer(), cel(0, rows, x=-1, y=1, raw=raw), size=(2, 2)) == [
        [NONE, NONE],
        [GREEN, NONE],
    ]
    for x, y in (-3, 0), (3, 0), (0, -3), (0, 3):
        assert draw(layer(), cel(0, rows, x=x, y=y, raw=raw)) == [[NONE]]


def test_hidden_and_reference_layers_and_hidden_groups_are_left_out(draw):
    layers = [layer(), layer(flags=HIDDEN), layer(flags=REFERENCE), layer(flags=HIDDEN, kind=GROUP)]
    layers += [layer(kind=GROUP, level=1), layer(level=2), layer()]
    cels = [cel(0, [[RED]]), *(cel(n, [[GREEN]]) for n in (1, 2, 5)), cel(6, [[BLUE]], x=1)]
    assert draw(*layers, *cels, size=(2, 1)) == [[RED, BLUE]]


@pytest.mark.parametrize(("flags", "alpha"), [(0, 128), (1, 64)])
def test_a_layers_opacity_counts_when_the_header_says_so(draw, flags, alpha):
    picture = draw(layer(opacity=128), cel(0, [[RED]], opacity=128), flags=flags)
    assert picture == [[[255, 0, 0, alpha]]]


@pytest.mark.parametrize(("flags", "alpha"), [(1, 255), (3, 100)])
def test_a_group_fades_as_one_picture_when_the_header_says_so(draw, flags, alpha):
    layers = layer(kind=GROUP, opacity=100), layer(level=1), layer(level=1)
    picture = draw(*layers, cel(1, [[RED]]), cel(2, [[BLUE]]), flags=flags)
    assert picture == [[[0, 0, 255, alpha]]]


@pytest.mark.parametrize(
    ("flags", "outer", "inner", "colour"),
    [(1, 0, 16, [255, 0, 255, 255]), (3, 0, 16, BLUE), (3, 16, 0, [255, 0, 255, 255])],
)
def test_a_separate_group_keeps_its_layers_modes_inside(draw, flags, outer, inner, colour):
    layers = layer(), layer(kind=GROUP, mode=outer), layer(level=1, mode=inner)
    assert draw(*layers, cel(0, [[RED]]), cel(2, [[BLUE]]), flags=flags) == [[colour]]


@pytest.mark.parametrize("flags", [1, 3])
@pytest.mark.parametrize(
    ("zs", "top"), [((1, 0), RED), ((2, 0), RED), ((0, -2), RED), ((0, -1), BLUE), ((0, 0), BLUE)]
)
def test_z_index_counts_every_layer_and_wins_a_tie(draw, flags, zs, top):
    gap = 0 if zs == (1, 0) else 1
    layers = [layer(), *[layer(flags=HIDDEN)] * gap, layer()]
    cels = cel(0, [[RED]], z=zs[0]), cel(1 + gap, [[BLUE]], z=zs[1])
    assert draw(*layers, *cels, flags=flags) == [[top]]


def test_nothing_goes_behind_the_background(draw):
    layers = layer(flags=BACKGROUND, opacity=0), layer()
    assert draw(*layers, cel(0, [[RED, RED]]), cel(1, [[BLUE]], z=-5), size=(2, 1)) == [[BLUE, RED]]


def test_linked_cels_share_pixels_and_frames_have_their_own_times(read):
    frames = [layer(), cel(0, [[RED]])], [], [link(0, 0, x=1)]
    sheet = read(sprite(*frames, size=(2, 1), times=[250, 0, 1]))
    assert [f.tolist() for f in sheet.frames] == [[[RED, NONE]], [[NONE, NONE]], [[NONE, RED]]]
    assert sheet.seconds == (0.25, 0.07, 0.001)


def test_greyscale(draw):
    assert draw(layer(), cel(0, [[[90, 200]]]), bits=16) == [[[90, 90, 90, 200]]]


@pytest.mark.parametrize(("flags", "second"), [(1, NONE), (BACKGROUND, GREEN)])
def test_the_transparent_index_shows_only_on_the_background(draw, flags, second):
    chunks = palette(RED, GREEN, [1, 2, 3, 4]), layer(flags=flags), cel(0, [[0, 1, 2, 9]])
    assert draw(*chunks, size=(4, 1), bits=8, transparent=1) == [[RED, second, [1, 2, 3, 4], NONE]]


@pytest.mark.parametrize(
    "palettes",
    [
        [old_palette(0x04, [255, 0, 0], skip=1)],
        [old_palette(0x11, [63, 0, 0], skip=1)],
        [palette(BLUE, RED), old_palette(0x04, [0, 9, 0], skip=1)],
        [old_palette(0x04, [0, 9, 0], skip=1), palette(RED, first=1)],
        [palette(*[RED] * 300)],
    ],
)
def test_old_and_new_palettes(draw, palettes):
    assert draw(*palettes, layer(), cel(0, [[1]]), bits=8) == [[RED]]


def test_a_palette_changes_from_its_frame_on(read):
    first = [palette(NONE, RED), layer(), cel(0, [[1]])]
    sheet = read(sprite(first, [link(0, 0), palette(BLUE, first=1)], [link(0, 0)], bits=8))
    assert [frame[0, 0].tolist() for frame in sheet.frames] == [RED, BLUE, BLUE]


@pytest.mark.parametrize(
    ("cell", "greys"),
    [
        (1, "1234"),
        (1 | X, "2143"),
        (1 | Y, "3412"),
        (1 | X | Y, "4321"),
        (1 | DIAGONAL, "1324"),
        (1 | DIAGONAL | X, "3142"),
        (1 | DIAGONAL | Y, "2413"),
        (1 | DIAGONAL | X | Y, "4231"),
        (0, "0000"),
        (2, "0000"),
    ],
)
def test_tiles_flip(draw, cell, greys):
    colours = palette(*([n, n, n, 255] for n in range(5)))
    tiles = tileset([[[4, 4], [4, 4]], [[1, 2], [3, 4]]])
    picture = draw(colours, tiles, layer(kind=TILEMAP), grid(0, [[cell]]), size=(2, 2), bits=8)
    assert "".join(str(pixel[0]) for row in picture for pixel in row) == greys


@pytest.mark.parametrize(("x", "y"), [(0, 0), (-4, -3), (2, 1), (-3, -2), (-40, 0), (0, 40)])
def test_a_tilemap_equals_the_image_that_it_spells(draw, x, y):
    rng = np.random.default_rng(1)
    tiles, cells = rng.integers(1, 256, (4, 2, 3, 4)), rng.integers(0, 4, (5, 4))
    image = np.vstack([np.hstack([tiles[n] for n in row]) for row in cells])
    tiled = tileset(tiles, flags=3), layer(kind=TILEMAP), grid(0, cells, x=x, y=y)
    assert draw(*tiled, size=(7, 5)) == draw(layer(), cel(0, image, x=x, y=y), size=(7, 5))


def test_tags(read):
    named = tags(("rün", 0, 2, 0, 0), ("back", 1, 2, 1, 2), ("bob", 0, 2, 3, 0))
    runs = read(sprite([named], [], [], times=[10, 20, 30])).animations
    assert {name: (run.frames, run.seconds, run.loop) for name, run in runs.items()} == {
        "rün": ((0, 1, 2), (0.01, 0.02, 0.03), True),
        "back": ((2, 1, 2, 1), (0.03, 0.02, 0.03, 0.02), False),
        "bob": ((2, 1, 0, 1), (0.03, 0.02, 0.01, 0.02), True),
    }


def lit(colour, like):
    weights = [0.3, 0.59, 0.11]
    grey = like @ weights
    colour = colour + grey - colour @ weights
    if colour.min() < 0:
        return grey + (colour - grey) * grey / (grey - colour.min())
    if colour.max() > 1:
        return grey + (colour - grey) * (1 - grey) / (colour.max() - grey)
    return colour


def vivid(colour, like):
    return (colour - colour.min()) / np.ptp(colour) * np.ptp(like)


def hard(b, s):
    return np.where(s <= 0.5, 2 * b * s, 1 - 2 * (1 - b) * (1 - s))


def soft(b, s):
    bright = np.where(b <= 0.25, 16 * b**3 - 12 * b**2 + 4 * b, b**0.5)
    return b + (2 * s - 1) * np.where(s <= 0.5, b * (1 - b), bright - b)


FORMULAS = [
    lambda b, s: s,
    lambda b, s: b * s,
    lambda b, s: 1 - (1 - b) * (1 - s),
    lambda b, s: hard(s, b),
    np.minimum,
    np.maximum,
    lambda b, s: b / (1 - s),
    lambda b, s: 1 - (1 - b) / s,
    hard,
    soft,
    lambda b, s: abs(b - s),
    lambda b, s: b + s - 2 * b * s,
    lambda b, s: lit(vivid(s, b), b),
    lambda b, s: lit(vivid(b, s), b),
    lambda b, s: lit(s, b),
    lambda b, s: lit(b, s),
    lambda b, s: b + s,
    lambda b, s: b - s,
    lambda b, s: b / s,
]


@pytest.mark.parametrize("mode", range(19))
def test_each_blend_mode_follows_its_formula(draw, mode):
    rng = random.Random(mode)
    below, above = ([[*rng.sample(range(1, 255), 3), 255] for _ in range(200)] for _ in "ba")
    chunks = layer(), layer(mode=mode), cel(0, [below]), cel(1, [[*above, [9, 8, 7, 6]]])
    (row,) = draw(*chunks, size=(201, 1))
    assert row.pop() == [9, 8, 7, 6], "over nothing, every mode is Normal"
    for b, s, result in zip(np.array(below), np.array(above), row, strict=True):
        colour = np.clip(FORMULAS[mode](b[:3] / 255, s[:3] / 255), 0, 1) * 255
        assert result == pytest.approx([*colour, 255], abs=1.01)


@pytest.mark.parametrize("mode", [6, 7, 18])
def test_modes_that_divide_survive_zero(draw, mode):
    for above in [0, 0, 255, 255], [255, 255, 0, 255]:
        assert draw(layer(), layer(mode=mode), cel(0, [[GREEN]]), cel(1, [[above]])) == [[GREEN]]


def test_a_mode_fades_with_what_is_below(draw):
    # Half-clear red over half-clear blue gives a red of 170, and multiplied, 0. The mode takes
    # a half of that gap, and then a quarter of the rest.
    cels = cel(0, [[[0, 0, 255, 128]]]), cel(1, [[[255, 0, 0, 128]]])
    assert draw(layer(), layer(mode=1), *cels) == [[[64, 0, 85, 192]]]


@pytest.mark.parametrize(
    ("data", "feature"),
    [
        (sprite([layer(mode=40), layer(mode=40)]), "blend mode 40"),
        (sprite([layer(kind=9)]), "layer of type 9"),
        (sprite([layer(), any_cel(0, 9, b"")]), "cel of type 9"),
        (sprite([tileset([[[RED]]], 1), layer(kind=TILEMAP), grid(0, [[1]])]), "another file"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_drawn_warns_once(read, data, feature):
    with pytest.warns(UnsupportedFeature, match=f"hero.ASE.*{feature}") as caught:
        read(data)
    assert len(caught) == 1


def many_links():
    first = [*[layer()] * 30, *(cel(n, np.zeros((512, 512))) for n in range(30))]
    return sprite(first, *[[link(n, 0) for n in range(30)]] * 70, size=(512, 512), bits=8)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: b"", "does not start as an Aseprite file"),
        (lambda: sprite(), "no frames"),
        (lambda: sprite([], bits=24), "24 bits"),
        (lambda: sprite([], size=(0, 4)), "0x4"),
        (lambda: sprite([], [layer()])[:-1], "frame 1: it is truncated"),
        (lambda: sprite([cel(3, [[RED]])]), "layer 3"),
        (lambda: sprite([layer(level=1)]), "'Cape': it is inside a group"),
        (lambda: sprite([layer(), link(0, 0)]), "frame 0, layer 'Cape': .*links to frame 0"),
        (lambda: sprite([layer(kind=TILEMAP), grid(0, [[1]])]), "tileset is not there"),
        (lambda: sprite([layer(), cel(0, [[1]])]), "should unpack to 4 bytes"),
        (lambda: sprite([layer(kind=GROUP, level=n) for n in range(70)]), "64 deep"),
        (lambda: sprite([layer(), any_cel(0, 2, pack("2H", 65535, 65535))]), "limit"),
        (lambda: sprite([], size=(16384, 16384)), "limit"),
        (lambda: sprite([tags(("a", 0, 4, 0, 65535))], [], [], [], []), "tag 'a'.*limit"),
        (many_links, "layers cover over the limit"),
    ],
)
def test_faults_name_the_file_and_the_place_in_little_memory(read, make, message):
    data = make()
    tracemalloc.start()
    try:
        with pytest.raises(BadFile, match=f"hero.ASE.*{message}"):
            read(data)
        assert tracemalloc.get_traced_memory()[1] < 100 << 20
    finally:
        tracemalloc.stop()


def test_damage_gives_a_result_or_a_clear_error(read):
    first = [palette(NONE, RED), old_palette(4, [1, 2, 3]), tileset([[[0, 0]], [[1, 1]]])]
    first += [layer(kind=GROUP), layer(level=1, mode=12), layer(kind=TILEMAP)]
    first += [tags(("run", 0, 1, 2, 3)), cel(1, [[1, 0]], raw=True), grid(2, [[1 | X, 0]])]
    whole = sprite(first, [link(1, 0), link(2, 0, z=-1)], size=(4, 2), bits=8, flags=3)
    for length in range(len(whole)):
        with pytest.raises(BadFile, match=r"hero\.ASE"):
            read(whole[:length])
    rng, refused = random.Random(6), 0
    for _ in range(1500):
        data = bytearray(whole)
        for _ in range(rng.randint(1, 4)):
            data[rng.randrange(len(data))] = rng.choice([0, 1, 2, 255, rng.randrange(256)])
        with warnings.catch_warnings():
            warnings.simplefilter("error")
            warnings.simplefilter("ignore", UnsupportedFeature)
            try:
                assert read(data).frames[0].shape[2] == 4
            except BadFile as error:
                assert "hero.ASE" in str(error)
                assert "malformed" not in str(error), "each fault has its own words"
                refused += 1
    assert 100 < refused < 1400


@pytest.mark.parametrize(("ratio", "across", "down"), [((2, 1), 2, 1), ((2, 4), 1, 2)])
def test_pixels_that_are_not_square_are_as_the_editor_shows_them(read, ratio, across, down):
    clear = [0, 0, 0, 0]
    (frame,) = read(sprite([layer(), cel(0, [[RED]])], size=(2, 1), ratio=ratio)).frames
    assert frame.tolist() == [[list(RED)] * across + [clear] * across] * down
