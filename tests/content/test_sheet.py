import zlib

import pygame
import pytest

from tickwork import Frames, Game, Position, Sprite, TickworkError

BEHIND = (0, 0, 255)
COLOURS = [(255, 0, 0), (0, 255, 0), (255, 0, 255), (0, 0, 0)]


def strip(depth, flags=0, masks=None):
    surface = pygame.Surface((4, 1), flags, depth, *([masks] if masks else []))
    if depth == 8:
        surface.set_palette(COLOURS)
    for x, colour in enumerate(COLOURS):
        surface.set_at((x, 0), colour)
    return surface


def drawn(image):
    game = Game(size=(4, 1), background=BEHIND, renderer="sdl")
    game.assets.add("strip", image)
    game.world.spawn(Position(), Sprite("strip", anchor=(0, 0)))
    picture = game.screenshot()
    return [pytest.approx(tuple(picture.get_at((x, 0)))[:3], abs=2) for x in range(4)]


def over(colour, alpha):
    return tuple(c * alpha + b * (1 - alpha) for c, b in zip(colour, BEHIND, strict=True))


@pytest.mark.parametrize("alpha", [None, 128, 0])
@pytest.mark.parametrize("key", [None, 2, 3])
@pytest.mark.parametrize(
    "kind",
    [
        (8,),
        (16,),
        (24,),
        (32,),
        (16, pygame.SRCALPHA),
        (32, pygame.SRCALPHA),
        (32, pygame.SRCALPHA, (0xFF, 0xFF00, 0xFF0000, 0xFF000000)),
    ],
    ids=str,
)
def test_every_surface_format_keeps_its_colours_key_and_alpha(kind, key, alpha):
    surface = strip(*kind)
    if key:
        surface.set_colorkey(COLOURS[key])
    if alpha is not None:
        surface.set_alpha(alpha)
    share = 1 if alpha is None else alpha / 255
    before = surface.get_colorkey(), surface.get_alpha()
    assert drawn(surface) == [over(c, share * (x != key)) for x, c in enumerate(COLOURS)]
    assert (surface.get_colorkey(), surface.get_alpha()) == before


@pytest.mark.parametrize("suffix", ["png", "bmp", "tga"])
@pytest.mark.parametrize("depth", [8, 24, 32])
def test_a_file_of_any_depth_keeps_its_colours(tmp_path, suffix, depth):
    pygame.image.save(strip(depth), path := tmp_path / f"strip.{suffix}")
    assert drawn(path) == COLOURS


def test_a_palette_file_keeps_its_alpha(tmp_path):
    def chunk(kind, data):
        return len(data).to_bytes(4) + kind + data + zlib.crc32(kind + data).to_bytes(4)

    for alphas in ([255, 128, 0, 255], [255, 255, 0, 255]):
        (path := tmp_path / "strip.png").write_bytes(
            b"\x89PNG\r\n\x1a\n"
            + chunk(b"IHDR", bytes([0, 0, 0, 4, 0, 0, 0, 1, 8, 3, 0, 0, 0]))
            + chunk(b"PLTE", b"".join(map(bytes, COLOURS)))
            + chunk(b"tRNS", bytes(alphas))
            + chunk(b"IDAT", zlib.compress(bytes([0, 0, 1, 2, 3])))
            + chunk(b"IEND", b"")
        )
        assert drawn(path) == [over(c, a / 255) for c, a in zip(COLOURS, alphas, strict=True)]


def test_each_pixel_keeps_its_own_alpha():
    surface = strip(32, pygame.SRCALPHA)
    surface.set_at((0, 0), (255, 0, 0, 51))
    assert drawn(surface) == [over(COLOURS[0], 0.2), *COLOURS[1:]]


def test_cells_are_numbered_along_the_rows_of_a_copy():
    game, image = Game(size=(1, 1), renderer="sdl"), pygame.Surface((2, 2))
    for index, colour in enumerate(COLOURS):
        image.set_at((index % 2, index // 2), colour)
    game.assets.add_sheet("grid", image, cell=(1, 1))
    image.fill("white")
    entity = game.world.spawn(Position(), Sprite("grid", anchor=(0, 0)))
    for frame, colour in enumerate(COLOURS):
        game.world.get(entity, Sprite).frame = frame
        assert game.screenshot().get_at((0, 0))[:3] == colour
    game.world.get(entity, Sprite).frame = 4
    with pytest.raises(TickworkError, match=f"entity {entity}: .* is 4, .* frames 0 to 3"):
        game.screenshot()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cell": (3, 1)}, "4x1, which cells of 3x1 do not divide"),
        ({"cell": (0, 1)}, "at least 1"),
        ({"cell": 2}, "width, height"),
        ({"animations": {"walk": Frames([4])}}, "'walk' uses frame 4"),
        ({"animations": {"walk": [0, 1]}}, "must be a Frames"),
        ({"animations": [Frames([0])]}, "name: Frames"),
    ],
)
def test_a_bad_sheet_is_refused_and_the_old_one_stays(options, message):
    assets = Game().assets
    assets.add("hero", pygame.Surface((7, 7)))
    with pytest.raises(TickworkError, match=message):
        assets.add_sheet("hero", strip(32), **{"cell": (1, 1), **options})
    assert assets.size("hero") == (7, 7)


@pytest.mark.parametrize(
    ("frames", "seconds"),
    [([], 1), (3, 1), ([-1], 1), ([0.5], 1), ([0], 0), ([0], 1e-320), ([0], "1"), ([0, 1], [1])],
)
def test_bad_frames_are_refused(frames, seconds):
    with pytest.raises(TickworkError, match=r"[Ff]rame"):
        Frames(frames, seconds=seconds)
