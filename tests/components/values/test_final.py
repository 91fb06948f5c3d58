import pytest

import tickwork


@pytest.mark.parametrize("name", ["Position", "Lifetime", "Body", "Text", "Overlay", "Immortal"])
def test_a_subclass_that_the_engine_would_ignore_is_refused(name):
    with pytest.raises(tickwork.TickworkError, match=f"Mine cannot derive from {name}"):

        class Mine(getattr(tickwork, name)): ...


def test_a_resource_may_derive_from_inventory():
    class Bag(tickwork.Inventory): ...

    game = tickwork.Game()
    game.add_resource(bag := Bag())
    assert game.resource(tickwork.Inventory) is bag
