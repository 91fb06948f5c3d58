import subprocess
import sys
import warnings
from itertools import pairwise

import pygame
import pytest
from font_files import DEJAVU, noto
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ImageFont

from tickwork import Game, Text, TextBox, TickworkError
from tickwork.content.asset_store import AssetStore
from tickwork.content.text import carets
from tickwork.content.text.layout import lay_out, shortened
from tickwork.content.text.model import Style
from tickwork.content.text.segments import graphemes


@pytest.fixture(scope="module")
def game():
    game = Game()
    game.assets.add_font("dejavu", DEJAVU)
    return game


def laid(game, text, font="dejavu", **style):
    return lay_out(game.resource(AssetStore), text, Style(font, **style))


def rows(layout):
    return [layout.text[line.start : line.end] for line in layout.lines]


def left_to_right(layout):
    return ["".join(layout.text[c.start : c.end] for c in line.clusters) for line in layout.lines]


@pytest.mark.parametrize("words", ["forgotten", "AVATAR To", "Ελληνικά и русский"])
def test_a_width_is_that_which_pillow_gives_unhinted(game, words):
    huge = ImageFont.truetype(DEJAVU, 2048).getlength(words)
    assert game.assets.measure(Text(words, font="dejavu", size=32))[0] == pytest.approx(
        huge / 64 + 0.5, abs=0.6
    )


@pytest.mark.parametrize(
    ("written", "seen"),
    [
        ("אבג 123 דה", "הד 123 גבא"),
        ("go אב גד 12 now", "go 12 דג בא now"),
        ("אב (go on) גד", "דג )go on( בא"),  # each bracket is then drawn mirrored
        ("go (אב) גד", "go (בא) דג"),
        ("a \u2067אב!\u2069 b", "a \u2067!בא\u2069 b"),
    ],
)
def test_mixed_directions_are_in_reading_order(game, written, seen):
    def plain(text):
        return text.replace("\u2067", "").replace("\u2069", "")

    assert plain(left_to_right(laid(game, written))[0]) == plain(seen)


def test_a_right_to_left_paragraph_wraps_from_its_first_word(game):
    layout = laid(game, "אאא בבב גגג דדד", width=70, align="right")
    assert left_to_right(layout) == [" בבב אאא", "דדד גגג"]
    assert [line.left + line.clusters[-1].right for line in layout.lines] == pytest.approx([70, 70])


def test_arabic_joins_even_across_a_change_of_colour(game):
    def glyphs(text):
        return [each.number for each in laid(game, text, markup=True).lines[0].glyphs]

    assert len({*glyphs("ببب"), *glyphs("ب")}) == 4  # first, middle, last and alone
    assert glyphs("ب[red]ب[/][size=20]ب") == glyphs("ببب")


@pytest.mark.parametrize("width", [176, 160, 144, 100, 50])
def test_japanese_keeps_its_punctuation_with_its_words(game, width):
    game.assets.add_font("cjk", noto("CJK"))
    words = "敵に6ダメージを与える。カードを1枚引く。「毒」を2付与する。"
    lines = rows(laid(game, words, "cjk", width=width))
    assert "".join(lines) == words and len(lines) > 2
    assert not [line for line in lines if line[0] in "。」" or line[-1] == "「"]


def test_thai_breaks_between_words(game):
    game.assets.add_font("thai", noto("Thai"))
    assert rows(laid(game, "ภาษาไทยง่าย", "thai", width=40)) == ["ภาษา", "ไทย", "ง่าย"]


def test_a_soft_hyphen_shows_only_at_a_break(game):
    assert laid(game, "for\xadgot").width == pytest.approx(laid(game, "forgot").width)
    first, _ = laid(game, "for\xadgot", width=35).lines
    assert first.width == pytest.approx(laid(game, "for-").width)


def test_no_letter_changes_the_height(game):
    texts = "", "HA", "HÅ", "gjpq", "אב"
    assert len({game.assets.measure(Text(t, font=("dejavu",)))[1] for t in texts}) == 1
    one, two, wide = (
        game.assets.measure(Text(t, line_spacing=s))[1]
        for t, s in [("a", 2), ("a\nb", 1), ("a\nb", 2)]
    )
    assert (two, wide) == (2 * one, 3 * one)


PIECES = [
    "a",
    "fi",
    "word",
    " ",
    "  ",
    "\n",
    "\r\n",
    "אב",
    "سلام",
    "12",
    "e\u0301",
    "(",
    "\t",
    "\0",
    "\xad",
    "😀",
]


@settings(max_examples=100, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.sampled_from([None, 1, 45]))
def test_any_text_is_all_there_and_its_carets_lead_back_to_themselves(game, words, width):
    layout = laid(game, words, width=width, align="centre")
    assert "".join(rows(layout)) == words.replace("\r", "").replace("\n", "")
    assert width != 45 or layout.width <= 45.001
    for index in graphemes(words):
        x, top, height = carets.caret(layout, index)
        back = carets.index_at(layout, x, top + height / 2)
        assert carets.caret(layout, back) == pytest.approx((x, top, height))
        assert carets.beside(layout, index, 1) in range(len(words) + 1)
    covered = sum(area[2] for area in carets.selection(layout, 0, len(words)))
    assert covered == pytest.approx(sum(c.right - c.left for n in layout.lines for c in n.clusters))


def test_carets_step_by_graphemes_and_by_sight(game):
    layout, path = laid(game, "fie\u0301 אבג z"), [0]
    while (onward := carets.beside(layout, path[-1], 1)) != path[-1]:
        path.append(onward)
    assert path == [0, 1, 2, 4, 7, 6, 5, 8, 9, 10]
    assert all(a <= b for a, b in pairwise(carets.caret(layout, at)[0] for at in path))
    assert len(carets.selection(layout, 2, 6)) == 2  # the first Hebrew letter is at the far end


@pytest.mark.parametrize("markup", [False, True])
def test_a_shortened_line_fits(game, markup):
    words = "[b]one[/] [[two] three four" if markup else "one [two] three four"
    cut = shortened(game.resource(AssetStore), words, Style(markup=markup), 100)
    assert cut.text.startswith("one [two]") and cut.text.endswith("…") and 80 < cut.width <= 100


def test_a_fallback_fills_in_and_only_what_no_font_has_warns_once():
    game = Game()
    game.assets.add_font("hebrew", noto("Hebrew"))
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        assert all(each.number for each in laid(game, "א → ♥", "hebrew").lines[0].glyphs)
        assert not said
        for words in "敵", "敵を", "を":
            assert laid(game, words, "hebrew").lines[0].glyphs[0].number == 0
    assert len(said) == 1 and "U+6575" in str(said[0].message)


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("a [rde]b", r"'\[rde\]' at character 2.*'red'"),
        ("[b]a[/i]", r"\[/i\].*\[bold\]"),
        ("a[/]", "no tag is open"),
        ("a [b", "no ]"),
        ("[size=big]", "whole number"),
        ("[#12]", "colour"),
        ("[icon]", "image's name"),
        ("[]", "not a colour"),
    ],
)
def test_a_bad_tag_is_refused_where_it_is_written(words, named):
    for kind in Text, TextBox:
        with pytest.raises(TickworkError, match=named):
            kind(words, markup=True)
    text = Text("fine", markup=True)
    with pytest.raises(TickworkError, match=named):
        text.text = words
    assert (text.text, Text(words).text) == ("fine", words)


@settings(max_examples=60, deadline=None, derandomize=True, database=None)
@given(st.text("[]/b=\\ ", max_size=8))
def test_escaped_text_stays_text(game, typed):
    assert laid(game, f"[red]{Text.escape(typed)}[/]!", markup=True).text == typed + "!"


def test_a_vast_text_is_refused(game):
    with pytest.raises(TickworkError, match="100,000"):
        game.assets.measure(Text("a" * 10**6))


def test_a_score_loads_no_unicode_library_and_no_text_loads_no_font():
    code = """
import sys
from tickwork import Game, Position, Text
game = Game(renderer="sdl")
for _ in range(2):
    game.step(draw=True)
    print(sorted({"uharfbuzz", "freetype", "icu4py", "bidi"} & sys.modules.keys()))
    game.world.spawn(Position(), Text("Score: 10"))
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, encoding="utf-8")
    assert done.stdout.splitlines()[-2:] == ["[]", "['freetype', 'uharfbuzz']"], done.stderr


def test_an_icon_stays_with_a_number_that_it_touches(game):
    game.assets.add("pip", pygame.Surface((8, 8)))
    layout = laid(game, "Deal [icon=pip]12 now", None, width=62, markup=True)
    assert [row.strip() for row in rows(layout)] == ["Deal", "\ufffc12", "now"]


def test_tags_inside_words_change_no_break(game):
    words = "Mind the gap, please, and stand clear"
    tagged = "".join(f"[red]{letter}[/]" for letter in words)
    for width in range(1, 200, 13):
        plain = rows(laid(game, words, width=width))
        assert rows(laid(game, tagged, width=width, markup=True)) == plain


def test_each_kind_of_line_end_is_one_and_a_full_line_adds_none(game):
    measure = game.assets.measure
    assert {measure(Text(f"a{end}b")) for end in ("\r\n", "\r", "\u2028")} == {
        measure(Text("a\nb"))
    }
    for size in 9, 13, 23:
        whole = measure(Text("ill, fill it", size=size))
        assert measure(Text("ill, fill it", size=size, width=whole[0])) == whole
