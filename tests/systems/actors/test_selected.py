import pytest

import tickwork as tw
from tickwork.testing import Script, play


def hero(game, room="main", x=8, y=8):
    return game.room(room).spawn(tw.Position(x, y), tw.Selected(speed=60))


def test_a_click_on_the_floor_walks_there_and_one_on_an_actor_does_not():
    game = tw.Game()
    ada = hero(game)
    game.world.spawn(tw.Actor("door"), tw.Position(8, 58), tw.Sprite.box(9, 9))
    play(game, Script().wait(1).click(320, 230).wait(1))
    assert not game.world.has(ada, tw.Walk)
    play(game, Script().click(350, 180).wait(29))
    assert game.world.get(ada, tw.Position) == tw.Position(38, 8)
    assert game.resource(tw.Camera).x == 38


@pytest.mark.parametrize("prefix", ["", "pad_", "pad_stick_"])
def test_keys_and_pads_end_a_walk_and_slide_along_a_wall(prefix):
    game = tw.Game()
    game.world.spawn(tw.Tilemap([[0, 1]] * 9, tile_size=16))
    ada = hero(game)
    game.world.add(ada, tw.Walk(0, 0))
    play(game, Script().hold(f"{prefix}right", f"{prefix}down", ticks=30).wait(5))
    at = game.world.get(ada, tw.Position)
    assert 15.5 < at.x < 16
    assert at.y == pytest.approx(8 + 30 * 0.5**0.5)
    assert game.world.get(ada, tw.Facing) == tw.Facing(45)


def test_steering_and_tracking_can_be_turned_off():
    game = tw.Game()
    ada = game.world.spawn(tw.Selected(steer=False, track=False))
    play(game, Script().click(50, 50).hold("right", ticks=3))
    assert game.world.get(ada, tw.Position) == tw.Position()
    game.move(ada, "cellar")
    assert (game.world.name, game.resource(tw.Camera).x) == ("main", 320)


def test_the_game_and_the_camera_go_with_it_and_cut_on_return():
    game = tw.Game()
    ada = hero(game)
    game.resource(tw.Camera).follow(ada, lag=5, offset=(3, 0))
    game.world.add(ada, tw.Walk(-500, 8))
    game.step()
    for room, x, centre in ("cellar", 200, 200), ("main", 900, 903):
        game.move(ada, room)
        game.world.get(ada, tw.Position).teleport(x, 0)
        game.step()
        assert (game.world.name, game.resource(tw.Camera).x) == (room, centre)
        assert not game.world.has(ada, tw.Walk)


def test_selecting_another_takes_over_even_from_another_room():
    game = tw.Game()
    ben, ada = game.room("attic").spawn(tw.Position(70, 0)), hero(game)
    game.step()
    game.add_system(lambda world: game.room("attic").add(ben, tw.Selected()), room="main")
    game.step()
    assert game.world.name == "attic"
    assert not game.room("main").has(ada, tw.Selected)
    game.step()
    assert game.resource(tw.Camera).x == 70


def test_a_title_screen_is_not_left_for_the_selected_actor():
    game = tw.Game()
    hero(game, "hall")
    game.step(2)
    assert game.world.name == "main"


def test_a_copy_of_a_live_one_takes_over():
    game = tw.Game()
    world = game.world
    first, second = world.spawn(tw.Position()), world.spawn(tw.Selected(speed=5))
    for giver, taker in (second, first), (first, second), (second, first):
        game.step()
        world.add(taker, world.get(giver, tw.Selected))
        game.step()
        assert world.single(tw.Selected) == (taker, tw.Selected(speed=5))


@pytest.mark.parametrize("controlled", [False, True])
@pytest.mark.parametrize("keys", [("right",), ("right", "up"), ("pad_right",)])
def test_a_platformer_runs_at_its_own_speed(controlled, keys):
    game = tw.Game()
    world = game.world
    world.spawn(tw.Position(0, 20), tw.Body(tw.Box(4000, 20), mass=0))
    ada = world.spawn(tw.Body(tw.Box(10, 20)), tw.Platformer(), tw.Selected())
    at, walker = world.get(ada, tw.Position), world.get(ada, tw.Platformer)

    def control(input: tw.Input):
        walker.move = input.held("right") - input.held("left")

    if controlled:
        game.add_system(control)
    trail = []
    game.add_system(lambda: trail.append(at.x))
    play(game, Script().hold(*keys, ticks=91).wait(20).click(0, 0).wait(20))
    assert trail[90] - trail[30] == pytest.approx(180)
    assert (at.x, at.y) == pytest.approx((trail[105], 0), abs=0.2)


def test_a_body_is_stopped_by_what_is_solid():
    game = tw.Game()
    world = game.world
    world.spawn(tw.Position(100, 0), tw.Body(tw.Box(2, 400), mass=0))
    ada = world.spawn(tw.Position(), tw.Body(tw.Circle(4)), tw.Selected(speed=120))
    at = world.get(ada, tw.Position)
    play(game, Script().hold("right", ticks=30).wait(10))
    assert (at.x, world.get(ada, tw.Facing).moving) == (pytest.approx(60, abs=2), False)
    play(game, Script().hold("right", ticks=120))
    assert at.x == pytest.approx(95, abs=0.5)


@pytest.mark.parametrize("scale", [0.5, 20, 100])
def test_the_time_scale_does_not_change_the_way_round_a_wall(scale):
    places = []
    for each in 1, scale:
        game = tw.Game()
        game.world.spawn(tw.Tilemap([[0, 1, 0, 0], [0, 0, 0, 0]], tile_size=16))
        ada, game.resource(tw.Time).scale = hero(game), each
        play(game, Script().hold("right", "down", ticks=round(100 / each)))
        places.append(tuple(game.world.get(ada, tw.Position).xy))
    assert places[1] == pytest.approx(places[0], abs=1)
