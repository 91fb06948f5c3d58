"""Trees that are mended piece by piece are held to the same ones loaded afresh."""

import random

import pygame
import pytest
from menus import buttons, game_with, menu

from tickwork import Attached, Children, Group, Immortal, Position, Sprite, ui
from tickwork.systems.ui.screen import screen_of

KINDS = ui.Column, ui.Label, ui.Button


def piece(rng, depth=0):
    if depth > 1 or rng.random() < 0.4:
        word = "w" * rng.randint(1, 3)
        return rng.choice([ui.Label(word), ui.Button(word), Sprite.box(rng.randint(4, 30), 9)])
    extra = rng.choice([(), (), (), Group(), ui.Theme(size=7), ui.Modal(), Immortal()])
    return ui.Column(), extra, Children(*(piece(rng, depth + 1) for _ in range(rng.randrange(4))))


def change(world, rng):
    entities = [entity for kind in (*KINDS, Sprite) for entity, _ in world.query(kind)]
    one, other = sorted(rng.choices(entities or [0], k=2))
    match rng.randrange(8) if one else 0:
        case 0:
            world.spawn(Position(rng.randrange(300), rng.randrange(170)), piece(rng))
        case 1 | 2:
            world.add(one, Children(piece(rng)))
        case 3:
            world.kill(other)
        case 4 if one != other:
            world.add(other, Attached(one))
        case 5 if world.has(one, Attached):
            world.remove(one, Attached)
        case 6 if world.has(one, ui.Column):
            world.remove(one, ui.Column)
        case 7:
            world.add(one, ui.Column(padding=3))


@pytest.mark.parametrize("seed", range(3))
def test_random_changes_look_as_they_do_after_a_load(seed, tmp_path):
    game, rng = game_with(), random.Random(seed)
    for _ in range(5):
        for _ in range(10):
            change(game.world, rng)
            game.step(draw=True)
        game.step(2)
        game.save(tmp_path / "save")
        (fresh := game_with()).load(tmp_path / "save")
        ours, theirs = (pygame.image.tobytes(each.screenshot(), "RGB") for each in (game, fresh))
        assert ours == theirs
        game.step()
        fresh.step()
        assert game.checksum() == fresh.checksum()


def test_a_widget_that_comes_and_goes_leaves_the_other_trees_alone(monkeypatch):
    game, drawn = game_with(menu(*buttons("abc"))), []
    game.step(draw=True)
    (tree,) = screen_of(game.world._table).trees
    looks = tree.looks
    monkeypatch.setattr(ui.Button, "draw", lambda *_: drawn.append(1))
    for _ in range(3):
        toast = game.world.spawn(ui.Column(anchor="top"), Children(ui.Label("Saved")))
        game.step(draw=True)
        game.world.kill(toast)
        game.step(draw=True)
    assert screen_of(game.world._table).trees == [tree] and tree.looks == looks and not drawn
