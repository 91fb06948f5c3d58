import pytest

from tickwork import Body, Input, Position, Sprite, Velocity
from tickwork.demos import pile
from tickwork.demos.pile import Cargo, Spring


def tap(game, name, at=None):
    keys = game.resource(Input)
    if at:
        keys.point(*at)
    keys.press(name)
    game.step()
    keys.release(name)
    game.step()


def drop(game, key, x, y):
    tap(game, key)
    tap(game, "mouse_left", (x, y))
    return list(game.world.query(Cargo))[-1][0]


def platforms(game):
    return {look.image: at for _, _, look, at in game.world.query(Spring, Sprite, Position)}


@pytest.fixture
def cleared():
    game = pile.build(rewind=0)
    tap(game, "c")
    assert game.world.count(Cargo) == 0
    return game


def test_it_starts_with_every_kind_and_all_of_them_land_in_the_room():
    game = pile.build(rewind=0)
    assert {look.image for _, _, look in game.world.query(Cargo, Sprite)} == set(pile.KINDS)
    game.step(480)
    for _, _, at in game.world.query(Cargo, Position):
        assert 0 < at.x < 960
        assert 0 < at.y < 520


def test_keys_wheel_and_toolbar_choose_what_a_click_drops(cleared):
    world = cleared.world
    for x, key in enumerate(("3", "wheel_down", "5", "wheel_down", "wheel_up"), 1):
        drop(cleared, key, 100 * x, 50)
    tap(cleared, "mouse_left", (290, 560))
    tap(cleared, "mouse_left", (700, 50))
    dropped = [(look.image, body.mass) for _, _, look, body in world.query(Cargo, Sprite, Body)]
    assert dropped == [
        ("weight", 20), ("ice", 1.5), ("star", 1), ("crate", 2), ("star", 1), ("ball", 0.5),
    ]  # fmt: skip


@pytest.mark.parametrize(("key", "mass"), [("1", 2), ("3", 20)])
def test_the_lift_sinks_as_hookes_law_says(cleared, key, mass):
    lift = platforms(cleared)["lift"]
    cleared.step(240)
    unloaded = lift.y
    drop(cleared, key, 170, 200)
    cleared.step(400)
    assert lift.y - unloaded == pytest.approx(mass * 900 / (30 * 9), abs=0.5)


def test_platforms_move_only_on_their_free_axes():
    game = pile.build(rewind=0)
    lift, seesaw, trolley = (platforms(game)[name] for name in ("lift", "seesaw", "trolley"))
    tap(game, "3")
    game.resource(Input).press("mouse_left")
    free = []
    for tick in range(240):
        game.resource(Input).point((200, 560, 800)[tick // 10 % 3], 60)
        game.step()
        assert (lift.x, lift.angle, trolley.y, trolley.angle) == (170, 0, 274, 0)
        assert (seesaw.x, seesaw.y) == (480, 396)
        free.append((lift.y, seesaw.angle, trolley.x))
    assert all(max(values) - min(values) > 15 for values in zip(*free, strict=True))


def test_a_ball_bounces_and_a_weight_does_not(cleared):
    bodies = [drop(cleared, "2", 30, 300), drop(cleared, "3", 310, 300)]
    rebound = [0, 0]
    for _ in range(60):
        cleared.step()
        for index, body in enumerate(bodies):
            rebound[index] = max(rebound[index], -cleared.world.get(body, Velocity).y)
    assert rebound[0] > 450
    assert rebound[1] < 60


@pytest.mark.parametrize(("key", "low", "high"), [("1", -1, 1), ("4", 150, 200)])
def test_ice_slides_where_a_crate_grips(cleared, key, low, high):
    body = drop(cleared, key, 300, 500)
    cleared.step(30)
    cleared.world.get(body, Velocity).x = 200
    cleared.step(40)
    assert low < cleared.world.get(body, Velocity).x < high


def test_a_blast_throws_things_away_from_the_pointer(cleared):
    left, right = drop(cleared, "1", 660, 500), drop(cleared, "1", 780, 500)
    cleared.step(30)
    tap(cleared, "mouse_right", (720, 515))
    assert cleared.world.get(left, Velocity).x < -200
    assert cleared.world.get(right, Velocity).x > 200


def test_pouring_replaces_the_oldest(cleared, monkeypatch):
    monkeypatch.setattr(pile, "MOST", 5)
    first = drop(cleared, "2", 310, 60)
    cleared.resource(Input).press("mouse_left")
    cleared.step(90)
    assert cleared.world.count(Cargo) == 5
    assert not cleared.world.alive(first)
