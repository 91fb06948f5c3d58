import math

import numpy as np
import pytest

import tickwork as tw

WALL = [[0, 0, 1, 0, 0], [0, 0, 1, 0, 0], [0, 0, 0, 0, 0]]


def trail(game, entity):
    """Every place that it stands on until it arrives."""
    at = game.world.get(entity, tw.Position)
    places = [(at.x, at.y)]
    while game.world.has(entity, tw.Walk):
        game.step()
        places.append((at.x, at.y))
        assert len(places) < 2000
    return places


def test_it_takes_distance_over_speed_and_ends_exactly():
    game = tw.Game()
    walker = game.world.spawn(tw.Position(0, 0), tw.Walk(30, 40, speed=100))
    places = trail(game, walker)
    assert (len(places) - 1, places[-1]) == (30, (30, 40))
    assert places[15] == pytest.approx((15, 20))
    assert game.world.events(tw.Arrived) == [tw.Arrived(walker)]
    assert not game.world.has(walker, tw.Route)


@pytest.mark.parametrize("seed", range(30))
def test_it_keeps_off_walls_and_gets_as_near_as_a_flood_does(seed):
    chance, game = np.random.default_rng(seed), tw.Game()
    grid = chance.random((9, 12)) < 0.33
    grid[4, 5] = False
    corner, size = np.array([-37.0, 11.0]), np.array([16, 12])
    game.world.spawn(tw.Tilemap(grid, tile_size=(16, 12)), tw.Position(*corner))
    flood = [(5, 4)]
    for x, y in flood:
        for cell in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if (
                0 <= cell[0] < 12
                and 0 <= cell[1] < 9
                and not grid[cell[::-1]]
                and cell not in flood
            ):
                flood.append(cell)
    start, goal = corner + size * (chance.random(2) + np.array([5, 4])), chance.random(2) * (12, 9)
    walk = tw.Walk(*corner + size * goal, speed=120)
    places = np.array(trail(game, game.world.spawn(tw.Position(*start), walk)))
    assert {tuple(cell) for cell in ((places - corner) // size).tolist()} <= set(flood)
    assert np.hypot(*np.diff(places, axis=0).T).max() <= 2 + 1e-6
    reachable, left = tuple(goal // 1) in flood, math.dist(places[-1], (walk.x, walk.y))
    assert game.world.events(tw.Arrived)[0].reached == reachable == (left == 0)
    best = min(np.hypot(*(np.clip(goal, c, np.add(c, 1)) - goal) * size) for c in flood)
    assert left <= best + 0.2 * math.hypot(*size) + 1e-9


def test_the_way_round_is_short_and_straight():
    game, grid = tw.Game(), np.zeros((30, 40), int)
    grid[:20, 20] = 1
    game.world.spawn(tw.Tilemap(grid, tile_size=10))
    walker = game.world.spawn(tw.Position(25, 35), tw.Walk(385, 75, speed=240))
    game.step()
    assert len(game.world.get(walker, tw.Route).points) <= 4
    taut = math.dist((25, 35), (200, 200)) + 10 + math.dist((210, 200), (385, 75))
    assert taut < 4 * len(trail(game, walker)) < 1.06 * taut


def test_a_door_that_shuts_on_the_way_stops_it():
    game = tw.Game()
    walls = game.world.spawn(tw.Tilemap(WALL, tile_size=16))
    walker = game.world.spawn(tw.Position(8, 8), tw.Walk(72, 8))
    game.step(5)
    game.world.get(walls, tw.Tilemap).set(2, 2, 1)
    assert trail(game, walker)[-1] == pytest.approx((28.8, 8))
    assert game.world.events(tw.Arrived) == [tw.Arrived(walker, reached=False)]


def test_a_new_goal_a_teleport_and_a_stop_are_obeyed():
    game = tw.Game()
    walker = game.world.spawn(tw.Walk(100, 0, speed=60))
    at = game.world.get(walker, tw.Position)
    game.step(10)
    game.world.get(walker, tw.Walk).x = -100
    game.step(4)
    assert (at.x, at.y) == pytest.approx((6, 0))
    at.teleport(-100, 50)
    game.step(5)
    game.world.remove(walker, tw.Walk)
    game.step()
    assert (at.x, at.y) == pytest.approx((-100, 45))
    assert not game.world.has(walker, tw.Route)
    assert not game.world.events(tw.Arrived)


def test_every_map_blocks_from_outside_too_but_only_with_solid_tiles():
    game, passable = tw.Game(), {1: tw.Tile(solid=False), 2: tw.Tile(one_way=True)}
    game.world.spawn(tw.Tilemap([[1, 2]] * 9, tile_size=50, tiles=passable), tw.Position(0, -200))
    game.world.spawn(tw.Tilemap([[1]], tile_size=20), tw.Position(23, -11))
    game.world.spawn(tw.Tilemap([[1], [1]], tile_size=8), tw.Position(60, -8))
    places = trail(game, game.world.spawn(tw.Position(-20, 0), tw.Walk(130, 0)))
    assert places[-1] == (130, 0)
    assert not any((23 < x < 43 and -11 < y < 9) or (60 < x < 68 and abs(y) < 8) for x, y in places)
    assert max(abs(y) for _, y in places) < 30


def test_it_walks_out_of_a_wall():
    game = tw.Game()
    game.world.spawn(tw.Tilemap(WALL, tile_size=16))
    assert trail(game, game.world.spawn(tw.Position(34, 8), tw.Walk(72, 8)))[-1] == (72, 8)


def test_a_save_in_mid_walk_goes_on_exactly(tmp_path):
    whole, resumed = tw.Game(), tw.Game()
    for game in whole, resumed:
        game.world.spawn(tw.Tilemap(WALL, tile_size=16))
        walker = game.world.spawn(tw.Actor("Ada"), tw.Position(7.3, 8.1), tw.Walk(71, 9, speed=97))
    for _ in range(8):
        resumed.save(tmp_path / "walk")
        resumed = tw.Game()
        resumed.load(tmp_path / "walk")
        whole.step(9)
        resumed.step(9)
        assert resumed.checksum() == whole.checksum()
    assert resumed.world.get(walker, tw.Position) == tw.Position(71, 9)


def test_a_walker_that_is_too_far_away_is_named():
    game = tw.Game()
    lost = game.world.spawn(tw.Position(1e300, 0), tw.Walk(0, 0))
    with pytest.raises(tw.TickworkError, match=f"entity {lost}.*Position"):
        game.step()
