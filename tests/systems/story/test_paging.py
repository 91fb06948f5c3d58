import pygame
import pytest

from tickwork import Game, Input, TextBox, ui
from tickwork.content.text import layout

WORDS = (
    " ".join(["Every word of this long speech must be seen."] * 7)
    + " And that is [red]all[/] of it."
)


def showing(box):
    game = Game(size=(320, 180), renderer="sdl")
    game.add_resource(ui.Theme(size=16, ink="#00ff00", paper="black", accent="blue"))
    game.world.spawn(box)
    game.step()
    return game


def press(game):
    game.resource(Input).press("enter")
    game.resource(Input).release("enter")
    game.step(2)


def ink(game, colour="#00ff00"):
    return pygame.mask.from_threshold(game.screenshot(), colour, (90, 90, 90))


@pytest.mark.parametrize("rows", [None, 2])
def test_a_long_text_is_paged_and_every_word_is_seen(rows):
    game, pages = showing(TextBox(WORDS, speed=0, rows=rows, markup=True)), []
    while game.world.count(TextBox):
        pages.append((ink(game).count(), ink(game, "red").count()))
        press(game)
    assert len(pages) >= (4 if rows else 2)
    assert [red > 0 for _, red in pages] == [False] * (len(pages) - 1) + [True]
    tall = Game(size=(320, 500), renderer="sdl")
    tall.add_resource(game.resource(ui.Theme))
    tall.world.spawn(TextBox(WORDS, speed=0, markup=True))
    assert sum(green for green, _ in pages) == pytest.approx(
        ink(tall).count(), abs=20
    )  # under a letter


def test_typing_moves_no_letter_and_wraps_once(monkeypatch):
    arranged, arrange = [], layout.arrange
    monkeypatch.setattr(layout, "arrange", lambda *a: arranged.append(a[1]) or arrange(*a))
    game = showing(TextBox("AVATAR office word " * 170, speed=150))
    before = ink(game)
    for _ in range(12):
        game.step(2)
        now = ink(game)
        assert now.overlap_area(before, (0, 0)) == before.count() < now.count()
        before = now
    assert len(arranged) == 1


def test_timed_pages_turn_by_themselves_and_a_save_keeps_the_page(tmp_path):
    game = showing(TextBox(WORDS, speed=0, seconds=0.5, rows=2))
    game.step(40)
    game.save(tmp_path / "paged.save")
    other = showing(TextBox("other"))
    other.load(tmp_path / "paged.save")
    assert other.world.single(TextBox)[1].page == 1
    assert pygame.image.tobytes(other.screenshot(), "RGB") == pygame.image.tobytes(
        game.screenshot(), "RGB"
    )
    game.step(200)
    assert not game.world.count(TextBox)
