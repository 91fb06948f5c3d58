import pytest

from tickwork import Game, Inventory, TickworkError


def test_a_quantity_of_nought_is_not_held():
    bag = Inventory({"rope": 0, "coin": 2})
    bag.give("key")
    bag.give("coin", 3)
    assert (list(bag), bag["coin"], bag["rope"], "rope" in bag) == (["coin", "key"], 5, 0, False)
    bag.take("coin", 5)
    bag["key"] = 0
    assert bag == Inventory()


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda bag: bag.take("coin", 3), "has 2"),
        (lambda bag: bag.take("con"), "did you mean 'coin'"),
        (lambda bag: bag.give("coin", -1), "at least 0"),
        (lambda bag: bag.give("coin", 0.5), "whole number"),
        (lambda bag: bag.__setitem__("coin", -1), "at least 0"),
        (lambda bag: Inventory(["coin"]), "quantities by name"),
    ],
)
def test_a_mistake_changes_nothing(mistake, message):
    bag = Inventory({"coin": 2})
    with pytest.raises(TickworkError, match=message):
        mistake(bag)
    assert bag.items == {"coin": 2}


def test_the_games_and_an_actors_are_saved_apart(tmp_path):
    game, bag = Game(), Inventory({"coin": 1})
    game.add_resource(bag)
    actor = game.world.spawn(bag)
    game.world.get(actor, Inventory).give("key")
    game.save(tmp_path / "a")
    bag.give("rope")
    game.load(tmp_path / "a")
    assert (list(bag), list(game.world.get(actor, Inventory))) == (["coin"], ["coin", "key"])


def test_its_items_change_only_through_it():
    bag = Inventory({"coin": 2})
    with pytest.raises(TickworkError, match=r"write inventory\['key'\] = -3"):
        bag.items["key"] = -3
    assert (bag.items, len(bag), bool(Inventory())) == ({"coin": 2}, 1, False)
    assert repr(bag) == "Inventory(items={'coin': 2})"
