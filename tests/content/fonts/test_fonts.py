import shutil

import numpy as np
import pygame
import pytest
from font_files import DEJAVU, noto
from fontTools import subset
from fontTools.colorLib.builder import buildCOLR, buildCPAL
from fontTools.ttLib import TTCollection, TTFont

from tickwork import Game, Position, Saves, Text, TickworkError


def picture(game, text):
    entity = game.world.spawn(Position(2, 2), text)
    try:
        return pygame.surfarray.array3d(game.screenshot())
    finally:
        game.world.kill(entity)


def new_game(**options):
    return Game(size=(120, 40), background="black", renderer="sdl", **options)


@pytest.fixture(scope="module")
def small(tmp_path_factory):
    """DejaVu's regular and bold, with only a few letters."""
    paths = []
    for name in "DejaVuSans.ttf", "DejaVuSans-Bold.ttf":
        font, cutter = (
            TTFont(DEJAVU.with_name(name)),
            subset.Subsetter(subset.Options(layout_features=[])),
        )
        cutter.populate(text="abc")
        cutter.subset(font)
        paths.append(tmp_path_factory.mktemp("fonts") / name)
        font.save(paths[-1])
    return paths


def test_a_collection_is_found_by_name_and_its_other_fonts_by_index(small, tmp_path):
    both = TTCollection()
    both.fonts = [TTFont(path) for path in small]
    both.save(tmp_path / "Pair.TTC")
    game = new_game(assets=tmp_path)
    game.assets.add_font("second", "Pair.TTC", index=1)
    game.assets.add_font("family", small[0], bold=small[1])
    regular, bold = (Text(words, font="family", markup=True) for words in ("abc", "[b]abc"))
    assert np.array_equal(picture(game, Text("abc", font="Pair")), picture(game, regular))
    assert np.array_equal(picture(game, Text("abc", font="second")), picture(game, bold))
    assert picture(game, bold).sum() > 1.3 * picture(game, regular).sum()
    with pytest.raises(TickworkError, match=r"Pair\.TTC.*0 to 1"):
        game.assets.add_font("third", "Pair.TTC", index=2)


@pytest.mark.parametrize("font", [None, "plain"])
def test_bold_is_heavier_and_italic_leans(font):
    game = new_game()
    game.assets.add_font("plain", DEJAVU)
    plain, bold, italic = (
        picture(game, Text(f"{tag}H", font=font, size=30, markup=True))[..., 0]
        for tag in ("", "[b]", "[i]")
    )
    assert bold.sum() > 1.2 * plain.sum()
    top, *_, bottom = italic.any(axis=0).nonzero()[0]
    assert italic[:, top].nonzero()[0][0] >= italic[:, bottom].nonzero()[0][0] + 3


@pytest.mark.filterwarnings("ignore:.*shows as a box")
def test_a_damaged_byte_draws_or_is_an_error_that_names_the_file(small, tmp_path):
    game, whole, refused = new_game(), small[0].read_bytes(), 0
    glyphs = TTFont(small[0]).reader.tables["glyf"]
    places = [*range(0, 300, 3), *range(glyphs.offset, glyphs.offset + glyphs.length, 7)]
    for at in places:
        (tmp_path / "hurt.ttf").write_bytes(
            whole[:at] + bytes([whole[at] ^ 0xFF]) + whole[at + 1 :]
        )
        try:
            game.assets.add_font("hurt", tmp_path / "hurt.ttf")
            picture(game, Text("abc", font="hurt", outline=1))
        except TickworkError as error:
            assert "hurt.ttf" in str(error)
            refused += 1
    assert refused > 5


def test_a_save_keeps_a_list_of_fonts_and_needs_them_all(tmp_path):
    for name in "ab":
        shutil.copy(DEJAVU, tmp_path / f"{name}.ttf")
    game = new_game(assets=tmp_path)
    text = Text("[b]x", font=["a", "b"], markup=True, outline=1, shadow=(1, 2), line_spacing=2)
    entity = game.world.spawn(Position(), text)
    game.save(tmp_path / "game.save")
    other = new_game(assets=tmp_path)
    other.load(tmp_path / "game.save")
    assert other.world.get(entity, Text) == text
    (tmp_path / "b.ttf").unlink()
    with pytest.raises(TickworkError, match="no font 'b'"):
        new_game(assets=tmp_path).load(tmp_path / "game.save")


@pytest.fixture
def grid():
    image = pygame.Surface((12, 6), pygame.SRCALPHA)
    image.fill("white", (1, 0, 1, 5))
    image.fill("white", (4, 3, 3, 2))
    image.fill("white", (8, 0, 4, 1))
    return image


@pytest.mark.parametrize(("size", "times"), [(3, 1), (6, 1), (8, 1), (12, 2), (17, 3)])
def test_a_bitmap_font_is_its_own_pixels_in_whole_multiples(grid, size, times):
    game = new_game()
    game.assets.add_bitmap_font("grid", grid, cell=(4, 6), characters="Iøé")
    expected = np.zeros((120, 40, 3))
    cover = pygame.surfarray.array_alpha(grid).repeat(times, 0).repeat(times, 1)
    expected[2 : 2 + 12 * times, 2 : 2 + 6 * times, 0] = cover
    assert np.array_equal(
        picture(game, Text("Iøe\u0301", font="grid", size=size, colour="red")), expected
    )


def test_a_proportional_bitmap_font_is_as_wide_as_its_pixels(grid):
    game = new_game()
    game.assets.add_bitmap_font("grid", grid, cell=(4, 6), characters="Io-", proportional=True)
    assert game.assets.measure(Text("Io I", font="grid", size=6)) == (2 + 4 + 2 + 2, 6)
    edged = picture(game, Text("I", font="grid", size=6, outline=1, outline_colour="blue"))
    assert edged[..., 2].astype(bool).sum() == 3 * 7 and edged[..., 0].astype(bool).sum() == 5
    with pytest.raises(TickworkError, match="3 cells for 4"):
        game.assets.add_bitmap_font("grid", grid, cell=(4, 6), characters="abcd")


def test_an_emoji_keeps_its_own_colours():
    game = new_game()
    game.assets.add_font("emoji", noto("Emoji"))
    red, green, blue = picture(game, Text("🍊", font="emoji", colour="blue")).sum(axis=(0, 1))
    assert red > green > 2 * blue > 0


def test_a_layered_glyph_has_its_palette_and_the_others_take_the_texts_colour(small, tmp_path):
    font = TTFont(small[0])
    a, b = (font.getBestCmap()[ord(letter)] for letter in "ab")
    font["COLR"], font["CPAL"] = buildCOLR({a: [(b, 0)]}), buildCPAL([[(1, 0, 0, 1)]])
    font.save(tmp_path / "layers.ttf")
    game = new_game(assets=tmp_path)
    layered, plain = (
        picture(game, Text(letter, font="layers", size=28, colour="blue")) for letter in "ab"
    )
    assert not layered[..., 1:].any() and not plain[..., :2].any()
    assert np.corrcoef(layered[..., 0].ravel(), plain[..., 2].ravel())[0, 1] > 0.9


def test_a_migration_renames_fallback_fonts_and_icons(tmp_path):
    games = new_game(), new_game(version=2)
    for game, age in zip(games, ("old", "new"), strict=True):
        game.assets.add_font(f"{age} font", DEJAVU)
        game.assets.add(age, pygame.Surface((4, 4)))
    text = Text("[[icon=old] [icon=old]", font=("old font",), markup=True)
    entity = games[0].world.spawn(Position(), text)
    games[0].save(tmp_path / "game.save")
    patch = games[1].resource(Saves).migrate(1)
    patch.rename_asset("old font", "new font").rename_asset("old", "new")
    games[1].load(tmp_path / "game.save")
    text = games[1].world.get(entity, Text)
    assert (text.text, text.font) == ("[[icon=old] [icon=new,0]", ("new font",))


def test_a_font_of_emoji_gives_the_emoji_and_nothing_else():
    game = new_game()
    game.assets.add_font("emoji", noto("Emoji"))
    game.assets.add_font("plain", DEJAVU)
    words = "Got 10 #1 ©"
    assert game.assets.measure(Text(words, font="emoji"))[0] == game.assets.measure(Text(words))[0]
    for text, coloured in ("😀", True), ("❤\ufe0f", True), ("❤", False), ("1\ufe0f\u20e3", True):
        assert np.ptp(picture(game, Text(text, font=("plain", "emoji"))), axis=2).any() == coloured
    alone = picture(game, Text("10", font="emoji"))
    for _ in range(40):  # a crowd of numbers is drawn in another way
        game.world.spawn(Position(500, 0), Text("10", font="emoji"))
    assert np.array_equal(picture(game, Text("10", font="emoji")), alone)
