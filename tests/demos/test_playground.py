import math

import pytest

from tickwork import Body, Hinge, Input, Position, Sprite, Terrain, Velocity, Water
from tickwork.demos import playground
from tickwork.demos.playground import GROUND, SEA, Bob, Bomb, Grip, Plank, Small, Toy, Vacuum


@pytest.fixture
def game():
    return playground.build()


def tap(game, name, at=(0, 0)):
    keys = game.resource(Input)
    keys.point(*at)
    keys.press(name)
    game.step()
    keys.release(name)


def carry(game, entity, *stops):
    """Take hold of an entity and move the mouse steadily through the stops."""
    keys, at = game.resource(Input), game.world.get(entity, Position)
    x, y = at.x, at.y
    keys.point(x, y)
    keys.press("mouse_left")
    game.step()
    for to_x, to_y in stops:
        for step in range(1, 31):
            keys.point(x + (to_x - x) * step / 30, y + (to_y - y) * step / 30)
            game.step()
        x, y = to_x, to_y
    game.step(30)


def let_go(game):
    game.resource(Input).release("mouse_left")
    game.step()


def find(game, image, x):
    """The toy of this kind that is nearest to x, and its position."""
    rows = game.world.query(Toy, Sprite, Position)
    toys = [(entity, at) for entity, _, look, at in rows if look.image == image]
    return min(toys, key=lambda toy: abs(toy[1].x - x))


def every(game, tag):
    return [at for _, _, at in game.world.query(tag, Position)]


def keep_only(game, tag):
    """Clear the rest of the scene away, to keep a long test quick."""
    world = game.world
    rest = [entity for cls in (Toy, Water) for entity, _ in world.query(cls)]
    world.kill([e for e in rest if not world.has(e, tag) and not world.has(e, Vacuum)])


def sag(game):
    return max(at.y for at in every(game, Plank))


def test_a_toy_follows_the_mouse_and_falls_when_let_go(game):
    iron, at = find(game, "iron", 0)
    carry(game, iron, (30, 340))
    assert math.dist((at.x, at.y), (30, 340)) < 6
    let_go(game)
    game.step(60)
    assert game.world.count(Grip) == 0
    assert at.y == pytest.approx(382 - 16, abs=2)


def test_a_click_on_the_sky_holds_nothing(game):
    tap(game, "mouse_left", (560, 120))
    assert game.world.count(Grip) == 0


@pytest.mark.parametrize("lifted", [1, 2])
def test_the_cradle_sends_out_as_many_balls_as_came_in(game, lifted):
    keep_only(game, Bob)
    bobs = [entity for entity, _ in game.world.query(Bob)]
    places = every(game, Bob)
    carry(game, bobs[4], (262, 292))  # still the ball that starts raised
    for entity in bobs:
        game.world.add(entity, Velocity())
    let_go(game)
    homes = [130 + 33 * index for index in range(5)]
    carry(game, bobs[-lifted], (homes[-lifted] + 80, 132 + 139))
    let_go(game)
    reach = [0] * 5
    for _ in range(90):
        game.step()
        reach = [max(far, home - at.x) for far, home, at in zip(reach, homes, places, strict=True)]
    assert min(reach[:lifted]) > 65
    assert max(reach[lifted:]) < 12


def test_the_cradle_still_clicks_cleanly_after_ten_seconds(game):
    keep_only(game, Bob)
    game.step(600)
    swings = [0] * 5
    for _ in range(170):
        game.step()
        swings = [max(a, abs(at.angle)) for a, at in zip(swings, every(game, Bob), strict=True)]
    assert min(swings[0], swings[4]) > 25
    assert max(swings[1:4]) < 6


def test_boxes_float_as_archimedes_says_and_iron_sinks(game):
    _, sunk = find(game, "iron", 0)
    sunk.teleport(470, 470)
    game.step(300)
    _, cork = find(game, "cork", 1000)
    assert cork.y + 13 - SEA == pytest.approx(0.9 / 0.002 / 60, abs=1)
    assert sunk.y > 560


def test_the_hanging_weight_bobs_with_its_springs_period(game):
    _, at = find(game, "iron", 1050)
    heights = []
    for _ in range(230):
        game.step()
        heights.append(at.y)
    lows = [i for i in range(1, 229) if heights[i - 1] < heights[i] >= heights[i + 1]]
    assert (lows[1] - lows[0]) / 60 == pytest.approx(math.tau * math.sqrt(6 / 70), rel=0.02)


def test_the_bridge_carries_the_iron(game):
    game.world.kill([entity for entity, _ in game.world.query(Small)])
    joints = game.world.count(Hinge)
    iron, at = find(game, "iron", 0)
    carry(game, iron, (60, 350), (300, 345), (410, 340))
    let_go(game)
    game.step(180)
    assert 330 < at.x < 610
    assert at.y < sag(game) < SEA
    assert game.world.count(Hinge) == joints


def test_iron_from_a_great_height_breaks_the_bridge(game):
    joints = game.world.count(Hinge)
    find(game, "iron", 0)[1].teleport(400, -300)
    game.step(90)
    assert game.world.count(Hinge) < joints


def test_a_bomb_breaks_the_bridge(game):
    joints = game.world.count(Hinge)
    tap(game, "mouse_right", (520, 350))
    game.step(170)
    assert game.world.count(Hinge) < joints
    assert sag(game) > SEA - 10


def test_a_bomb_carves_the_ground_and_throws_what_is_near(game):
    _, ground = game.world.single(Terrain)
    _, iron = find(game, "iron", 0)
    sky = game.screenshot().get_at((120, 376))
    tap(game, "mouse_right", (120, 450))  # inside the island, so it is set on top
    game.step(100)
    assert ground.solid(120, 405 - GROUND)
    game.step(70)
    assert game.world.count(Bomb) == 0
    assert not ground.solid(120, 405 - GROUND)
    assert ground.solid(120, 435 - GROUND)
    assert iron.x < 55
    assert game.screenshot().get_at((120, 405)).b == pytest.approx(sky.b, abs=40)


def test_the_vacuum_sends_balls_down_the_pipe_only_while_it_runs(game):
    def piped(ticks):
        seen = set()
        for _ in range(ticks):
            game.step()
            rows = game.world.query(Small, Position)
            seen |= {entity for entity, _, at in rows if math.dist((at.x, at.y), (470, 40)) < 30}
        return len(seen)

    game.step(60)
    carry(game, game.world.single(Vacuum)[0], (560, 280))
    assert piped(30) == 0
    game.resource(Input).press("space")
    assert piped(150) >= 4


def test_r_mends_everything(game):
    joints = game.world.count(Hinge)
    for at in (120, 360), (520, 350):
        tap(game, "mouse_right", at)
        game.step()
    game.step(150)
    assert game.world.count(Hinge) < joints
    tap(game, "r")
    assert game.world.count(Hinge) == joints
    assert game.world.single(Terrain)[1].solid(120, 405 - GROUND)


def test_nothing_leaves_the_picture_in_a_bombardment(game):
    game.resource(Input).press("space")
    for x in range(40, 1120, 90):
        tap(game, "mouse_right", (x, 620))
        game.step(11)
    game.resource(Input).release("space")
    game.step(160)
    for _, at, _ in game.world.query(Position, Body):
        assert 0 < at.x < 1120
        assert -600 < at.y < 600


def test_a_held_bomb_can_go_off_in_the_hand(game):
    tap(game, "mouse_right", (560, 150))
    carry(game, game.world.single(Bomb)[0], (560, 120))
    assert game.world.count(Grip) == 1
    game.step(60)
    assert game.world.count(Bomb) == game.world.count(Grip) == 0
