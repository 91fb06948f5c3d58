import heapq
import math
import tracemalloc
from itertools import pairwise

import numpy as np
import pygame
import pytest
from work import calls

import tickwork as tw
from tickwork.navigation import routes


def shortest(grid, start):
    """Dijkstra's, in eight directions and cutting no corner."""
    free, found = {(x, y) for y, x in np.argwhere(grid == 0).tolist()}, {}
    heap = [(0, start)]
    while heap:
        cost, (x, y) = heapq.heappop(heap)
        if (x, y) not in found:
            found[x, y] = cost
            for dx, dy in np.ndindex(3, 3):
                if {(x + dx - 1, y + dy - 1), (x + dx - 1, y), (x, y + dy - 1)} <= free:
                    step = math.hypot(dx - 1, dy - 1)
                    heapq.heappush(heap, (cost + step, (x + dx - 1, y + dy - 1)))
    return found


def along(path):
    return np.concatenate([np.linspace(a, b, 200) for a, b in pairwise(map(tuple, path))])


def rubble(seed, shape=(60, 80), share=0.15):
    return (np.random.default_rng(seed).random(shape) < share).astype(int)


def send_walkers(game, grid, count, goals):
    free = np.random.default_rng(1).permutation(np.argwhere(grid == 0))[:, ::-1] * 16 + 8
    return [
        game.world.spawn(tw.Position(*free[i]), tw.Walk(*free[-1 - i % goals]))
        for i in range(count)
    ]


@pytest.fixture
def searched(monkeypatch):
    """The cells that each search for a route has reached."""
    counts, real = [], routes.flood

    def flood(grid, fields, searches, compiled):
        limits = real(grid, fields, searches, compiled)
        counts.extend(np.count_nonzero(fields[each.field] < routes.FAR) for each in searches)
        return limits

    monkeypatch.setattr(routes, "flood", flood)
    return counts


@pytest.mark.parametrize("seed", range(4))
def test_a_path_is_clear_and_no_longer_than_dijkstras(seed):
    game, grid = tw.Game(), rubble(seed, (14, 19), 0.33)
    grid[6:9, 8:11] = 0
    game.world.spawn(tw.Tilemap(grid, tile_size=10))
    lengths = shortest(grid, (9, 7))
    for x, y in list(np.ndindex(19, 14))[seed::9]:
        goal = 10 * x + 5, 10 * y + 5
        path = game.resource(tw.Navigation).path((95, 75), goal)
        assert (path is not None) == ((x, y) in lengths)
        if path:
            assert (tuple(path[0]), tuple(path[-1])) == ((95, 75), goal)
            assert not grid[tuple((along(path) // 10).astype(int).T[::-1])].any()
            assert sum(math.dist(*leg) for leg in pairwise(path)) <= 10.001 * lengths[x, y]


def test_each_room_has_its_own_and_an_empty_one_is_open():
    game = tw.Game()
    game.room("cellar").spawn(tw.Tilemap([[0, 1, 0]], tile_size=10))
    assert game.resource(tw.Navigation).path((5, 5), (25, 5)) == [(5, 5), (25, 5)]
    cellar = game.resource(tw.Navigation, room="cellar")
    assert cellar.path((5, 5), (25, 5)) is None
    assert cellar.path((15, 5), (25, 5)) is None


@pytest.mark.parametrize("bad", [(1, 2, 3), (math.nan, 0), (1e300, 0), "ab", 3])
def test_a_bad_point_is_named(bad):
    with pytest.raises(tw.TickworkError, match="goal"):
        tw.Game().resource(tw.Navigation).path((0, 0), bad)


@pytest.mark.parametrize("ground", [None, 0, 1])
@pytest.mark.parametrize("obstacle", ["box", "turned", "sprite", "disc", "terrain"])
def test_a_walk_goes_round_bodies_and_terrain(obstacle, ground):
    game, (x, y) = tw.Game(), (103, 97)
    world, rock = game.world, pygame.Surface((20, 70))
    game.assets.add("rock", rock)
    if ground is not None:
        world.spawn(tw.Tilemap(np.diag([ground] + [0] * 6), tile_size=32))
    world.spawn(
        {
            "box": (tw.Position(x, y), tw.Body(tw.Box(20, 70), mass=0)),
            "turned": (tw.Position(x, y, angle=90), tw.Body(tw.Box(70, 20), mass=0)),
            "sprite": (tw.Position(x, y), tw.Sprite("rock"), tw.Body(mass=0)),
            "disc": (tw.Position(x, y), tw.Body(tw.Circle(37), mass=0)),
            "terrain": (tw.Position(x - 10, y - 35), tw.Terrain("rock")),
        }[obstacle]
    )
    walker = world.spawn(tw.Position(20, 100), tw.Walk(200, 100, speed=1))
    game.step()
    points = along([(20, 100), *world.get(walker, tw.Route).points])
    assert tuple(points[-1]) == (200, 100)
    assert not (np.abs(points - (x, y)) < (10, 35)).all(axis=1).any()
    assert np.abs(points[:, 1] - y).max() < 55


def test_it_follows_what_moves_opens_and_is_carved():
    game = tw.Game()
    world, navigation = game.world, game.resource(tw.Navigation)
    world.spawn(tw.Tilemap([[1] * 9, [0] * 9, [1] * 9], tile_size=16))

    def is_open():
        return navigation.path((8, 24), (136, 24)) is not None

    door = world.spawn(tw.Position(70, 24), tw.Body(tw.Box(2, 16), mass=0))
    for name, value in ("sensor", True), ("one_way", True), ("mass", 1):
        assert not is_open()
        before = getattr(body := world.get(door, tw.Body), name)
        setattr(body, name, value)
        assert is_open()
        setattr(body, name, before)
    world.get(door, tw.Position).y = 8
    assert is_open()
    game.assets.add("rock", pygame.Surface((8, 16)))
    rock = world.get(world.spawn(tw.Position(30, 16), tw.Terrain("rock")), tw.Terrain)
    assert not is_open()
    rock.carve(4, 8, tw.Circle(20))
    assert is_open()


def test_a_vast_body_costs_no_vast_grid():
    for ground in (), (tw.Tilemap([[1]], tile_size=4),):
        game = tw.Game()
        game.world.spawn(ground)
        game.world.spawn(tw.Position(0, 5e6 + 50), tw.Body(tw.Box(1e7, 1e7), mass=0))
        assert game.resource(tw.Navigation).path((20, -9e4), (20, 90)) is None


@pytest.mark.parametrize("goals", [1, 300])
def test_300_walks_begun_together_are_searched_together(goals, searched):
    game, grid = tw.Game(renderer="sdl"), rubble(0)
    game.world.spawn(tw.Tilemap(grid, tile_size=16))
    send_walkers(game, grid, 300, goals)
    assert calls(game.step, named="_flood") <= 6
    assert sum(searched) < (2 if goals == 1 else 75) * grid.size


def test_a_changed_tile_sends_only_those_it_blocks_to_search_again():
    game, grid = tw.Game(), np.zeros((60, 80), int)
    grid[0, 0] = 1
    tilemap = game.world.get(game.world.spawn(tw.Tilemap(grid, tile_size=16)), tw.Tilemap)
    rows = range(2, 42, 2)
    walkers = [game.world.spawn(tw.Position(8, 16 * r + 8), tw.Walk(999, 16 * r + 8)) for r in rows]
    game.step()
    for cell, blocked in ((70, 55), []), ((30, 10), [walkers[4]]):
        before = [game.world.get(each, tw.Route) for each in walkers]
        tilemap.set(*cell, 1)
        game.step()
        after = [game.world.get(each, tw.Route) for each in walkers]
        assert [e for e, a, b in zip(walkers, before, after, strict=True) if a is not b] == blocked
    assert len(after[4].points) > 1


def test_a_door_that_opens_lets_a_walk_reach_its_goal():
    game = tw.Game()
    tilemap = game.world.get(
        game.world.spawn(tw.Tilemap([[0, 0, 1, 0, 1]], tile_size=16)), tw.Tilemap
    )
    walker = game.world.spawn(tw.Position(2, 8), tw.Walk(56, 8))
    game.step()
    tilemap.set(2, 0, 0)
    game.step()
    assert game.world.get(walker, tw.Route).points == [(56, 8)]


def test_a_walk_over_open_ground_costs_by_its_length(searched):
    def cost(tiles):
        game, grid = tw.Game(), np.zeros((tiles, tiles), np.int8)
        grid[0, -1] = 1
        game.world.spawn(tw.Tilemap(grid, tile_size=16), tw.Position())
        game.world.spawn(tw.Position(8, 8), tw.Walk(8, 9999))
        game.step()
        game.world.spawn(tw.Position(8, 8), tw.Walk(tiles * 16 - 8, tiles * 11))
        tracemalloc.start()
        count = calls(game.step)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return np.array([count, peak])

    assert (cost(1600) < 20 * cost(100)).all()
    assert not searched


def test_routes_are_the_same_with_and_without_numba():
    pytest.importorskip("numba")
    found = []
    for renderer in "sdl", "compiled":
        game, grid = tw.Game(size=(16, 16), renderer=renderer), rubble(2, (30, 40), 0.3)
        game.world.spawn(tw.Tilemap(grid, tile_size=16))
        walkers = send_walkers(game, grid, 60, 19)
        assert bool(calls(lambda: game.step(draw=True), named="_flood")) == (renderer == "sdl")  # noqa: B023
        found.append([game.world.try_get(each, tw.Route) for each in walkers])
    assert found[0] == found[1]


def test_a_path_is_blocked_only_by_the_layers_that_it_hits():
    game = tw.Game()
    lake = game.world.spawn(tw.Tilemap([[0, 1, 0]], tile_size=16, layer="water"))
    navigation, ends = game.resource(tw.Navigation), [(8, 8), (40, 8)]
    assert navigation.path(*ends) is navigation.path(*ends, hits="water") is None
    assert navigation.path(*ends, hits=["rock"]) == ends
    game.world.get(lake, tw.Tilemap).layer = "rock"
    assert navigation.path(*ends, hits=["rock"]) is None


def test_asking_for_a_path_again_searches_only_if_the_room_has_changed():
    game = tw.Game()
    tiles = game.world.get(
        game.world.spawn(tw.Tilemap([[0, 1, 0], [0] * 3], tile_size=16)), tw.Tilemap
    )

    def ask():
        return game.resource(tw.Navigation).path((8, 8), (40, 8))

    ask().clear()
    assert calls(ask, named="find_routes") == 0
    assert len(ask()) > 2
    tiles.set(1, 1, 1)
    assert ask() is None
