import pygame
import pytest

import tickwork as tw


def sheet(game, directions, rows=4, **animations):
    image = pygame.Surface((3, rows))
    game.assets.add_sheet("ada", image, cell=(1, 1), directions=directions, animations=animations)


@pytest.mark.parametrize(
    ("directions", "rows", "expected"),
    [
        (4, 4, {(9, 0): 0, (0, -9): 1, (-9, 0): 2, (0, 9): 3, (9, 9): 0, (-9, -9): 2, (8, 9): 3}),
        (8, 8, {(9, -9): 1, (-9, 9): 5, (9, 1): 0}),
        (3, 3, {(-5, -9): 1, (-5, 9): 2}),
        (["down", "left", "right", "up"], 4, {(0, 9): 0, (-9, 0): 1, (9, 0): 2, (0, -9): 3}),
        ([180, 0], 2, {(-1, 9): 0, (1, 9): 1}),
    ],
)
def test_the_row_follows_the_way_it_moves(game, directions, rows, expected):
    sheet(game, directions, rows, walk=tw.Frames([1, 2]))
    for way, row in expected.items():
        walker = game.world.spawn(tw.Sprite("ada"), tw.Animation("walk"), tw.Walk(*way))
        still = tw.Position(), tw.Sprite("ada", frame=2), tw.Facing()
        drifter = game.world.spawn(still, tw.Velocity(*way))
        game.step(2)
        assert game.world.get(walker, tw.Sprite).frame == 3 * row + 1
        assert game.world.get(drifter, tw.Sprite).frame == 3 * row + 2


def test_it_keeps_its_way_at_rest_or_locked_and_in_a_later_set_of_rows(game):
    sheet(game, 2, sit=tw.Frames([7]))
    ada = game.world.spawn(tw.Sprite("ada"), tw.Animation("sit"), tw.Walk(-4, 0))
    crab = game.world.spawn(tw.Facing(10, locked=True), tw.Walk(-400, 0))
    game.step(9)
    assert game.world.get(ada, tw.Facing) == tw.Facing(180)
    assert game.world.get(ada, tw.Sprite).frame == 10
    facing = game.world.get(crab, tw.Facing)
    assert (facing.angle, facing.moving) == (10, True)


@pytest.mark.parametrize(
    ("directions", "frame", "message"),
    [
        (3, 0, "4 rows, which 3 directions"),
        (0, 0, "at least 1"),
        ("down", 0, "whole number"),
        (["dwon", "up"], 0, "did you mean 'down'"),
        (["down", 90], 0, "once"),
        (4, 7, "first row: here 1"),
    ],
)
def test_bad_directions_are_refused(directions, frame, message):
    with pytest.raises(tw.TickworkError, match=message):
        sheet(tw.Game(), directions, walk=tw.Frames([frame]))
