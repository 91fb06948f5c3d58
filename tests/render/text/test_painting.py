import shutil
import subprocess
from itertools import pairwise

import numpy as np
import pygame
import pytest
from font_files import noto

from tickwork import Camera, Canvas, Draw, Game, Group, Position, Sprite, Text, Viewport
from tickwork.content.frame_table import FrameTable


def new_game(renderer="sdl", size=(240, 120)):
    return Game(size=size, renderer=renderer, background="black")


def pixels(game, **options):
    return pygame.surfarray.array3d(game.screenshot(**options)).astype(int)


def shown(text, at=(120, 40)):
    game = new_game()
    game.world.spawn(Position(*at), text)
    return pixels(game)[..., 0]


def cropped(cover):
    x, y = (cover > 60).nonzero()
    return cover[x.min() : x.max() + 1, y.min() : y.max() + 1]


def softness(cover):
    """The share of the inked pixels that are neither nearly clear nor nearly solid."""
    return ((cover > 40) & (cover < 215)).sum() / (cover > 40).sum()


SAMPLES = {
    "": "The forgotten office, AVATAR",
    "Arabic": "ألحق 125 ضررًا (Fire Ball) بالعدو",
    "Hebrew": "גרום 6 נזק (Fire Ball 2) לאויב!",
    "Devanagari": "शत्रु को क्षति पहुँचाएँ। हिन्दी श्री",
    "Thai": "สร้างความเสียหายแก่ศัตรูน้ำที่ป่า",
    "CJK": "敵にダメージを与える。毒",
}


@pytest.mark.skipif(not shutil.which("pango-view"), reason="needs pango-view")
@pytest.mark.parametrize("script", SAMPLES)
def test_a_script_looks_as_pango_draws_it(script, tmp_path):
    game, words = new_game(size=(900, 140)), SAMPLES[script]
    game.assets.add_font("own", noto(script))
    game.assets.add_font("latin", noto(""))
    game.world.spawn(Position(10, 10), Text(words, font=("own", "latin"), size=48))
    family = f"Noto Sans {script.replace('CJK', 'CJK JP')},Noto Sans 48px"
    options = "-q", "--hinting=none", "--hint-metrics=off", "--subpixel-positions"
    files = f"--font={family}", "-o", tmp_path / "pango.png", tmp_path / "words.txt"
    (tmp_path / "words.txt").write_text(words, encoding="utf-8")
    subprocess.run(["pango-view", *options, *files], check=True, timeout=60)
    theirs = cropped(
        255 - pygame.surfarray.array3d(pygame.image.load(files[2]))[..., 1].astype(int)
    )
    ours = cropped(pixels(game)[..., 0])
    assert ours.shape == pytest.approx(theirs.shape, abs=2)
    w, h = np.minimum(ours.shape, theirs.shape)
    assert np.corrcoef(ours[:w, :h].ravel(), theirs[:w, :h].ravel())[0, 1] > 0.85


def test_an_accent_does_not_move_its_line():
    plain, accented = (shown(Text(words, size=32)) for words in ("HA", "HÅ"))
    assert plain[:140].any() and np.array_equal(plain[:140], accented[:140])


def test_wrapped_lines_end_at_one_x():
    cover = shown(Text("HHH HHH", width=50, align="right"))
    assert cover[:, 40:60].any() and np.array_equal(cover[:, 40:60], cover[:, 60:80])


def test_a_second_line_does_not_move_the_left_edge():
    covers = [shown(Text(words, width=200, anchor=(0.5, 0.5))) for words in ("HH", "HH\nHH")]
    assert [cover.nonzero()[0].min() for cover in covers] == [21, 21]


@pytest.mark.parametrize("size", [11, 12, 13])
def test_small_letters_are_evenly_spaced_and_stand_on_whole_pixels(size):
    columns = shown(Text("l" * 20, size=size)).sum(axis=1)
    step = (game := new_game()).assets.measure(Text("l" * 1000, size=size))[0] / 1000
    cuts = [round(120 + n * step) for n in range(21)]
    middles = [np.average(range(a, b), weights=columns[a:b]) for a, b in pairwise(cuts)]
    assert np.abs(np.diff(middles) - step).max() < 0.4
    game.world.spawn(Position(10, 10), Text("T", size=size))
    bar = cropped(pixels(game)[..., 0])[1]
    assert bar[0] > 200 or bar[1] > 200


def test_text_is_as_sharp_enlarged_as_at_that_size(renderer):
    def picture(size, *more, zoom=1, scale=1):
        game = new_game(renderer, size=(240 // scale, 120 // scale))
        game.resource(Camera).zoom = zoom
        game.world.spawn(Position(120 / scale, 60 / scale), Text("Sharp", size=size), *more)
        return cropped(pixels(game, scale=scale)[..., 0])

    large = picture(36)
    for other in picture(12, zoom=3), picture(12, scale=3), picture(12, Group(scale=3)):
        assert other.shape == large.shape and np.abs(other - large).max() <= 2


def test_turned_text_is_nearly_as_sharp_as_upright(renderer):
    game = new_game(renderer)
    entity = game.world.spawn(Position(60, 20), Text("Sharp words", size=24))
    upright = pixels(game)[..., 0]
    game.world.get(entity, Position).angle = 25
    turned = pixels(game)[..., 0]
    assert turned.sum() == pytest.approx(upright.sum(), rel=0.05)
    assert softness(turned) < 1.5 * softness(upright)


def test_each_viewport_has_the_text_at_its_own_zoom(renderer):
    game = new_game(renderer)
    game.world.spawn(Position(10, 10), Text("Hi", size=12))
    game.world.spawn(Viewport((120, 0, 120, 120), x=20, y=20, zoom=3))
    both = pixels(game)[..., 0]
    assert np.abs(cropped(both[120:]) - cropped(shown(Text("Hi", size=36)))).max() <= 2
    assert np.abs(cropped(both[:120]) - cropped(shown(Text("Hi", size=12)))).max() <= 2


def test_markup_outline_and_shadow_take_their_colours_and_canvas_agrees(renderer):
    game, text = new_game(renderer), Text("H[#00ff00]H[/][icon=dot]", size=40, markup=True)
    (dot := pygame.Surface((4, 4))).fill("cyan")
    game.assets.add("dot", dot)
    text.colour, text.outline, text.outline_colour = "red", 2, "blue"
    text.shadow, text.shadow_colour = (0, 50), "yellow"
    entity = game.world.spawn(Position(20, 4), text)
    picture = pixels(game, scale=2)

    def where(colour):
        x, y = (picture == pygame.Color(colour)[:3]).all(axis=2).nonzero()
        return np.array([x.min(), y.min(), x.max(), y.max()])

    assert where("red")[2] < where("#00ff00")[0] < where("#00ff00")[2] < where("cyan")[0]
    assert np.array_equal(where("cyan")[2:] - where("cyan")[:2], [79, 79])
    assert where("red")[0] - where("blue")[0] == pytest.approx(4, abs=1)
    assert np.array_equal(where("yellow") - where("blue"), [0, 100, 0, 100])
    game.world.remove(entity, Text)

    def paint(canvas: Canvas):
        canvas.text(text, (20, 4))

    game.add_system(paint, after=Draw)
    assert np.abs(pixels(game, scale=2) - picture).max() <= 3


def test_text_off_the_screen_waits_and_shows_when_it_is_reached(renderer):
    game = new_game(renderer)
    game.world.spawn(Position(5120, 40), Text("far"))
    assert not pixels(game).any() and not any(game.resource(FrameTable).pictures)
    game.resource(Camera).x += 5000
    assert np.abs(pixels(game)[..., 0] - shown(Text("far"))).max() <= 2


def crowd(game, **style):
    random = np.random.default_rng(1)
    for n in range(36):
        x, y = 30 + n % 6 * 70 + random.random(), 14 + n // 6 * 30 + random.random()
        game.world.spawn(Position(x, y), Text(**style))
    return [text for _, text in game.world.query(Text)]


@pytest.mark.parametrize(
    ("style", "scale", "most"),
    [
        ({"align": "centre", "colour": "gold"}, 1, 3),
        ({"size": 11, "anchor": (1, 0.5)}, 1.5, 3),
        ({"outline": 1, "outline_colour": "blue", "shadow": (1, 1)}, 1, 70),
    ],
)
def test_a_crowd_of_numbers_looks_as_each_does_alone(renderer, style, scale, most):
    games = new_game(renderer, (460, 200)), new_game(renderer, (460, 200))
    fast, slow = (crowd(game, **style) for game in games)
    random = np.random.default_rng(2)
    for turn in range(3):
        for n, (a, b) in enumerate(zip(fast, slow, strict=True)):
            words = random.choice(["{}", "-{}", "+{}%", "1.{}", "{}!", "x{}", ""])
            a.text = words.format(random.integers(10 ** (n % 4)))
            b.text = a.text + "\u2060"  # unseen, but no number
            if turn == 2 and "outline" not in style:
                a.alpha, a.colour = b.alpha, b.colour = n / 36, (255, 7 * n, 0)
        gaps = np.abs(pixels(games[0], scale=scale) - pixels(games[1], scale=scale))
        assert gaps.max() <= most and gaps.mean() < 0.1


def test_a_crowd_of_numbers_makes_no_new_pictures_and_follows_its_entities(renderer):
    game, counts = new_game(renderer, (460, 200)), []
    texts, table = crowd(game), game.resource(FrameTable)
    for turn in range(40):
        for n, text in enumerate(texts):
            text.text = str((turn * 36 + n) * 7919 % 10_000)
        game.step(draw=True)
        counts.append(len(table.pictures))
    assert counts[-1] == counts[10] <= 40
    first = min(entity for entity, _ in game.world.query(Text))
    game.world.add(first, Group(visible=False))
    game.world.spawn(Position(100, 30, z=1), Sprite.box(70, 50, "black"))
    picture = pixels(game)
    assert not picture[:135, :40].any() and picture[:135, 40:].any()


def test_changing_and_zooming_text_leaves_no_pictures_behind(renderer):
    game = new_game(renderer)
    text = game.world.get(game.world.spawn(Position(120, 60), Text(outline=1)), Text)
    for turn in range(60):
        text.text, game.resource(Camera).zoom = f"turn {turn}", 1 + turn / 50
        game.step(draw=True)
    assert sum(each is not None for each in game.resource(FrameTable).pictures) == 1


def test_a_tower_of_accents_is_cut_off():
    game = new_game()
    game.world.spawn(Position(20, 100), Text("a" + "\u0301" * 6000))
    assert pixels(game)[:, 100:].any() and not pixels(game)[:, :50].any()


def test_slanted_letters_outlines_and_shadows_are_not_cut_at_the_texts_edges():
    def ink(text, at):
        look = {"outline": 4, "outline_colour": "red", "shadow": (-9, 12), "shadow_colour": "red"}
        return shown(Text(text, size=30, markup=True, **look), at).sum()

    padded = ink("\n  [i]jÅgf[/]  \n", (40, -10))
    assert ink("[i]jÅgf[/]", (40, 30)) == pytest.approx(padded, rel=0.005)
