import math

import numpy as np
import pytest
from work import calls

import tickwork as tw

PLAN = """
####################
#.......#..........#
#..................#
#.......#..........#
#.......#..........#
#.......######.#####
#.......#..........#
#.......#..........#
#.......#..........#
#.......#..........#
#.......#..........#
####################"""
GRID = np.array([[letter == "#" for letter in line] for line in PLAN.split()], int)
BODIES = {
    "none": (),
    "disc": (tw.Body(tw.Circle(6)),),
    "box": (tw.Body(tw.Box(12, 12)),),
    "locked": (tw.Body(tw.Box(14, 14)), tw.AxisLock(rotation=True)),
    "feet": (tw.Body(tw.Circle(5, offset=(0, 9))), tw.AxisLock(rotation=True)),
    "sensor": (tw.Body(tw.Circle(6), sensor=True),),
}


def dungeon(grid=GRID, at=(225, 140), **options):
    game = tw.Game(**options)
    game.world.spawn(tw.Tilemap(grid, tile_size=16))
    return game, game.world.spawn(tw.Position(*at))


def places(game):
    return np.array([(at.x, at.y) for _, at, _ in game.world.query(tw.Position, tw.Chase)])


def closest(points):
    return (np.hypot(*(points[:, None] - points).T) + 999 * np.eye(len(points))).min()


@pytest.mark.parametrize("walls", [False, True])
def test_in_the_open_it_goes_straight_at_its_speed_and_stops_on_its_target(walls):
    game, target = dungeon(np.pad(np.zeros((20, 20), int), 1, constant_values=walls), (130, 170))
    chaser = game.world.spawn(tw.Position(40, 50), tw.Chase(target, speed=100))
    game.step(30)
    assert places(game)[0] == pytest.approx((70, 90))
    facing = game.world.get(chaser, tw.Facing)
    assert (facing.moving, facing.angle) == (True, pytest.approx(math.degrees(math.atan2(4, 3))))
    game.step(62)
    assert places(game)[0] == pytest.approx((130, 170))
    assert not facing.moving


@pytest.mark.parametrize("kind", BODIES)
def test_a_crowd_passes_two_doors_without_touching_a_wall_or_piling_up(kind):
    game, target = dungeon(at=(290, 160))
    for x, y in np.ndindex(4, 3):
        at = tw.Position(30 + 25 * x, 40 + 45 * y)
        game.world.spawn(at, tw.Chase(target, speed=150), *BODIES[kind])
    for _ in range(420):
        game.step()
        feet = places(game) + np.array([0, 9 * (kind == "feet")])
        for corner in (-3, -3), (-3, 3), (3, -3), (3, 3):
            assert not GRID[tuple(((feet + corner) // 16).astype(int).T[::-1])].any()
    assert (feet > (144, 96)).all()
    assert closest(feet) > 8


def test_boxes_that_are_askew_do_not_wedge_in_a_door():
    game, target = dungeon()
    box = tw.Body(tw.Box(13, 13), friction=2)
    game.world.spawn(tw.Position(116, 40, angle=40), tw.Chase(target, speed=300), box)
    game.step(70)
    assert math.dist(places(game)[0], (225, 140)) < 3


def test_a_sleeping_body_wakes_for_a_target():
    game, target = dungeon()
    chaser = game.world.spawn(tw.Position(40, 40), tw.Chase(None), tw.Body(tw.Circle(4)))
    game.step(45)
    game.world.get(chaser, tw.Chase).target = target
    game.step(10)
    assert places(game)[0, 0] > 48


def test_those_spawned_on_one_point_spread_out():
    game, target = dungeon(at=(72, 96))
    game.world.spawn_many(30, tw.Position(72, 96), tw.Chase(target))
    game.step(150)
    assert closest(places(game)) > 8


@pytest.mark.parametrize("speed", [80, 5000])
def test_it_slips_through_no_diagonal_gap(speed):
    game, target = dungeon(np.eye(6, dtype=int), (60, 30))
    game.world.spawn_many(9, tw.Position(30, 60), tw.Chase(target, speed=speed))
    game.step(40)
    x, y = (places(game) // 16).T
    assert (x < y).all()


def test_a_wide_body_takes_the_wide_door():
    grid = np.zeros((12, 9), int)
    grid[:, 4] = [1, 1, 0, 1, 1, 1, 1, 1, 0, 0, 1, 1]
    game, target = dungeon(grid, (120, 40))
    game.world.spawn(tw.Position(24, 40), tw.Chase(target, speed=200), tw.Body(tw.Circle(13)))
    game.step(120)
    assert math.dist(places(game)[0], (120, 40)) < 3


def test_a_body_reaches_its_speed_and_can_be_knocked_back():
    game = tw.Game()
    target = game.world.spawn(tw.Position(900, 0))
    chaser = game.world.spawn(tw.Position(), tw.Chase(target), tw.Body(tw.Circle(4), mass=7))
    game.step(5)
    velocity, start = game.world.get(chaser, tw.Velocity), places(game)[0, 0]
    assert (velocity.x, velocity.y) == pytest.approx((80, 0))
    velocity.x = -300
    game.step(10)
    assert places(game)[0, 0] < start - 20
    game.world.kill(target)
    game.step(10)
    assert velocity.x == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("start", [(-200, 100), (136, 104), (100, 100)])
def test_it_comes_from_outside_or_out_of_a_wall_to_a_solid_target(start):
    grid = GRID.copy()
    grid[0, 3] = 0
    game, target = dungeon(grid)
    game.world.add(target, tw.Body(tw.Box(30, 30), mass=0))
    game.world.spawn(tw.Position(*start), tw.Chase(target, speed=400))
    game.step(140)
    assert 15 <= np.abs(places(game)[0] - (225, 140)).max() < 26


def test_it_waits_without_a_target_in_a_pause_and_while_it_walks():
    game, target = dungeon()
    world = game.world
    chase = world.get(chaser := world.spawn(tw.Position(40, 40), tw.Chase(None)), tw.Chase)
    for chase.target in None, 999, game.room("cellar").spawn(tw.Position()):
        game.step()
    chase.target, game.resource(tw.Time).scale = target, 0
    game.step()
    game.resource(tw.Time).scale = 1
    world.add(chaser, tw.Walk(99, 40, speed=0))
    game.step()
    assert places(game).tolist() == [[40, 40]]
    world.remove(chaser, tw.Walk)
    game.step()
    assert places(game)[0, 0] > 41


@pytest.mark.parametrize("cells_at_once", [1, 1 << 22])
def test_each_goes_after_its_own_target(cells_at_once, monkeypatch):
    monkeypatch.setattr("tickwork.navigation.flow.MOST_AT_ONCE", cells_at_once)
    game, first = dungeon()
    second = game.world.spawn(tw.Position(40, 150))
    for target in first, second, 999:
        game.world.spawn(tw.Position(200, 40), tw.Chase(target, speed=300, spacing=0))
    game.step(70)
    assert places(game) == pytest.approx(np.array([(225, 140), (40, 150), (200, 40)]))


def hunt(count=40, **options):
    """Two targets that circle, and a door that opens and shuts."""
    game, first = dungeon(size=(16, 16), **options)
    second = game.world.spawn(tw.Position())
    for i, (x, y) in enumerate(np.random.default_rng(0).uniform(20, 120, (count, 2))):
        chase = tw.Chase(first + i % 2, speed=60 + i % 40 * 4, spacing=8 + i % 3 * 9)
        game.world.spawn(tw.Position(x, y) if i % 9 else tw.Position(40, 40), chase)

    def move(world: tw.World, time: tw.Time):
        world.get(first, tw.Position).teleport(40 + time.tick * 3 % 260, 40)
        world.get(second, tw.Position).teleport(100, 20 + time.tick * 2 % 150)
        world.first(tw.Tilemap)[1].set(8, 2, time.tick // 25 % 2)

    game.add_system(move)
    return game


def test_a_save_at_any_tick_goes_on_exactly(tmp_path):
    whole, resumed = hunt(), hunt()
    for _ in range(9):
        resumed.save(tmp_path / "hunt")
        resumed = hunt(0)
        resumed.load(tmp_path / "hunt")
        whole.step(7)
        resumed.step(7)
        assert resumed.checksum() == whole.checksum()


def test_the_same_bits_with_and_without_numba():
    pytest.importorskip("numba")
    games = [hunt(renderer=name) for name in ("sdl", "compiled")]
    for game in games:
        assert bool(calls(lambda g=game: g.step(draw=True), named="_flood")) == (game is games[0])
        game.step(80)
    assert places(games[0]).tobytes() == places(games[1]).tobytes()


def test_a_crowd_shares_one_search_and_runs_no_python_for_each():
    counts = []
    for count in 50, 2000:
        game, target = dungeon(renderer="sdl")
        game.world.spawn_many(count, tw.Position(40, 40), tw.Chase(target))
        assert calls(game.step, named="_flood") == 1
        game.step(3)
        game.world.get(target, tw.Position).x += 16
        counts.append(calls(game.step))
    assert counts[1] < 1.5 * counts[0]


def test_a_chaser_that_is_too_far_away_is_named():
    game, target = dungeon()
    lost = game.world.spawn(tw.Position(1e300, 0), tw.Chase(target))
    with pytest.raises(tw.TickworkError, match=f"entity {lost}.*Position"):
        game.step()


@pytest.mark.parametrize("speed", [300, 800, 2000])
@pytest.mark.parametrize("body", ["none", "disc", "sensor"])
def test_a_fast_one_comes_to_rest_on_its_target(speed, body):
    game, target = dungeon()
    chaser = game.world.spawn(tw.Position(40, 140), tw.Chase(target, speed=speed), *BODIES[body])
    at = game.world.get(chaser, tw.Position)
    gaps = [(game.step(), math.dist(at.xy, (225, 140)))[1] for _ in range(120)]
    arrival = next(tick for tick, gap in enumerate(gaps) if gap < 2)
    assert max(gaps[arrival:]) < 3 and gaps[-1] < 0.1


def test_out_of_sight_of_its_target_it_goes_straight_to_the_corner():
    grid = np.zeros((24, 44), int)
    grid[:15, 40] = 1
    game, target = dungeon(grid, (680, 24))
    game.world.spawn(tw.Position(24, 24), tw.Chase(target, speed=300))
    game.step(60)
    (x, y), corner = places(game)[0], (632, 248)
    assert math.dist((24, 24), (x, y)) == pytest.approx(300, abs=2)
    assert y - 24 == pytest.approx((x - 24) * (corner[1] - 24) / (corner[0] - 24), abs=10)


@pytest.mark.parametrize("wall", ["tiles", "body", "refusing body"])
@pytest.mark.parametrize("mover", ["Chase", "Walk"])
def test_a_body_goes_through_what_its_layers_do_not_meet(wall, mover):
    game = tw.Game()
    world, target = game.world, game.world.spawn(tw.Position(200, 40))
    if wall == "tiles":
        world.spawn(tw.Position(90, -60), tw.Tilemap([[1]] * 10, tile_size=20, layer="fence"))
    else:
        hits = "sheep" if wall == "refusing body" else None
        world.spawn(
            tw.Position(100, 40), tw.Body(tw.Box(20, 200), mass=0, layer="fence", hits=hits)
        )
    goes = (
        tw.Chase(target, speed=200, spacing=0) if mover == "Chase" else tw.Walk(200, 40, speed=200)
    )
    disc, hits = tw.Circle(3), None if wall == "refusing body" else "hero"
    ghost, *others = (
        world.spawn(tw.Position(20, y), goes, *body)
        for y, body in [
            (40, [tw.Body(disc, layer="ghost", hits=hits)]),
            (50, [tw.Body(disc, layer="sheep", hits="fence")]),
            (30, [tw.Body(disc, layer="ghost", hits="hero", sensor=True)]),
            (30, []),
        ]
    )
    game.step(60)
    assert world.get(ghost, tw.Position).xy.distance_to((200, 40)) < 4
    assert all(world.get(each, tw.Position).x < 150 for each in others)
    game.step(60)
    assert all(world.get(e, tw.Position).xy.distance_to((200, 40)) < 8 for e in others)


def test_chasers_with_and_without_bodies_keep_apart_and_pass_a_door():
    game, target = dungeon()
    for x, y in np.ndindex(3, 3):
        body = BODIES["disc" if (x + y) % 2 else "none"]
        game.world.spawn(tw.Position(30 + 25 * x, 40 + 45 * y), tw.Chase(target, speed=200), *body)
    game.step(240)
    assert np.hypot(*(places(game) - (225, 140)).T).max() < 45
    assert closest(places(game)) > 8


def test_small_chasers_make_way_for_a_giant():
    game = tw.Game()
    target = game.world.spawn(tw.Position(200, 200))
    game.world.spawn(tw.Position(100, 200), tw.Chase(target, spacing=80))
    game.world.spawn_many(20, tw.Position(200, 200), tw.Chase(target, speed=120, spacing=10))
    game.step(150)
    giant, *rest = places(game)
    assert giant == pytest.approx((200, 200))
    assert np.hypot(*(rest - giant).T).min() > 30


def test_with_no_map_it_heads_for_the_end_of_a_wall():
    game = tw.Game()
    target = game.world.spawn(tw.Position(300, 0))
    game.world.spawn(tw.Position(200, 0), tw.Body(tw.Box(16, 160), mass=0))
    game.world.spawn(tw.Position(0, 10), tw.Chase(target, speed=100))
    game.step(60)
    x, y = places(game)[0]
    assert y == pytest.approx(10 + x * 74 / 188, abs=8)


@pytest.mark.parametrize("body", ["none", "disc"])
def test_it_does_not_try_a_way_through_the_walls_of_enclose(body):
    game = tw.Game(size=(200, 120))
    world, physics, navigation = game.world, game.resource(tw.Physics), game.resource(tw.Navigation)
    world.spawn(tw.Position(100, 40), tw.Body(tw.Box(10, 80), mass=0))
    for top in False, True:
        physics.enclose(top=top)
        assert (min(y for _, y in navigation.path((60, 20), (140, 20))) > 0) == top
    assert navigation.path((-60, -20), (140, 20))  # what starts outside may come in
    world.spawn(
        tw.Position(60, 20), tw.Chase(world.spawn(tw.Position(140, 20)), speed=150), *BODIES[body]
    )
    game.step(100)
    assert places(game)[0] == pytest.approx((140, 20), abs=1)


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_turned_box_is_routed_by_the_way_that_it_lies(quarters):
    game, target = dungeon(at=(200, 40))
    offset = (3 + 5j) / 1j**quarters
    turned = tw.Box(*(8, 30) if quarters % 2 else (30, 8), offset=(offset.real, offset.imag))
    place = tw.Position(60, 90, angle=90 * quarters)
    game.world.spawn(place, tw.Body(turned), tw.Chase(target, speed=150))
    game.step(90)
    assert places(game)[0] == pytest.approx((197, 35), abs=1)


@pytest.mark.parametrize("chases", [False, True])
def test_one_whose_life_ends_in_a_fast_tick_stops_there(chases):
    game = tw.Game()
    going = tw.Chase(game.world.spawn(tw.Position(100, 0))) if chases else tw.Walk(100, 0)
    shot = game.world.spawn(going, tw.Lifetime(3 / 60), tw.Hitbox(tw.Circle(1)))
    game.resource(tw.Time).scale = 20
    game.step()
    assert game.world.get(shot, tw.Position).x == pytest.approx(2 * 80 / 60)


def test_fast_forward_changes_only_a_crowds_pace():
    found = []
    for scale in 1, 4:
        game, target = dungeon()
        game.world.spawn_many(12, tw.Position(40, 100), tw.Chase(target))
        game.resource(tw.Time).scale = scale
        game.step(40 // scale)
        found.append(places(game).tolist())
    assert found[0] == found[1]
