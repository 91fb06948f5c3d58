import pytest

import tickwork as tw
from tickwork import AxisLock, Body, Box, Circle, Game, Physics, Position


def falling():
    game = Game(max_entities=9, rewind=1)
    game.resource(Physics).gravity = 0, 900
    return game


@pytest.mark.parametrize("x", [0, 40])
@pytest.mark.parametrize(
    "ledge",
    [
        (Body(Box(40, 20), mass=50), AxisLock(y=True, rotation=True)),
        (Body(Box(40, 20), mass=50), AxisLock(rotation=True)),
        (Body(Box(40, 20), mass=0, one_way=True),),
    ],
)
def test_a_disc_rests_on_the_very_corner_of_a_body(ledge, x):
    game = falling()
    game.world.spawn(Position(0, 20), tw.Tilemap([[1]], tile_size=400))
    game.world.spawn(Position(20 + 100, 10), *ledge)
    disc = game.world.spawn(Position(x + 100, -12), Body(Circle(8)))
    game.step(15)
    game.rewind(3)
    game.step(10)
    assert tuple(game.world.get(disc, Position).xy) == pytest.approx((x + 100, -8), abs=0.3)


@pytest.mark.parametrize("x", [0, 40])
@pytest.mark.parametrize("tiled", [False, True])
def test_a_box_rests_on_a_peg_under_its_very_corner(tiled, x):
    game = falling()
    if tiled:
        peg = tw.Tilemap([[1]], tile_size=16, tiles={1: tw.Tile(Circle(8))})
        game.world.spawn(Position(x - 8, -20), peg)
    else:
        game.world.spawn(Position(x, -12), Body(Circle(8), mass=0))
    box = game.world.spawn(Position(20, -40), Body(Box(40, 20)), AxisLock(rotation=True))
    game.step(25)
    assert tuple(game.world.get(box, Position).xy) == pytest.approx((20, -30), abs=0.15)
