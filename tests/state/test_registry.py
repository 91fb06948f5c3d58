"""Which types a save may name."""

from dataclasses import dataclass
from enum import Enum

import pytest

from tickwork import Game, TickworkError

Metal = Enum("Metal", "TIN GOLD")


@dataclass
class Coin:
    metal: Metal


@dataclass
class Purse:
    coins: "list[Coin] | None" = None


def test_annotations_bring_their_types_along(path):
    old, new = Game(), Game()
    entity = old.world.spawn(Purse([Coin(Metal.GOLD)]))
    old.save(path)
    new.world.spawn(Purse())
    new.load(path)
    assert new.world.get(entity, Purse) == Purse([Coin(Metal.GOLD)])


def test_a_type_first_seen_in_play_is_warned_of(path, refused):
    game = Game()
    game.step()
    game.world.spawn(Coin(Metal.TIN))
    with pytest.warns(UserWarning, match="Coin.*register"):
        game.save(path)
    refused(Game(renderer="sdl"), "Coin.*register")


def test_two_types_cannot_share_a_name():
    with pytest.raises(TickworkError, match="two types are called Coin"):
        Game().register(Coin, type("Coin", (), {}))
