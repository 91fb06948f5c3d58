import pytest

from tickwork import Attached, Camera, Game, Offscreen, Position, Selected, Sprite, Velocity


def centre(game):
    return game.resource(Camera).to_world(50, 50)


def gold_in_the_middle(game):
    return game.screenshot().get_at((50, 50)) == (255, 215, 0)


def hero_in(world, x, *more):
    return world.spawn(Position(x, 0), Sprite.box(4, 4, "gold"), *more)


@pytest.mark.parametrize("through_a_save", [False, True])
@pytest.mark.parametrize("child", [False, True])
def test_a_lagging_camera_cuts_when_its_entity_teleports(child, through_a_save, tmp_path):
    game = Game(size=(100, 100))
    hero = hero_in(game.world, 0)
    game.resource(Camera).follow(game.world.spawn(Attached(hero)) if child else hero, lag=0.3)
    game.step(2)
    game.world.get(hero, Position).teleport(900, 0)
    if through_a_save:
        game.save(tmp_path / "save")
        game.load(tmp_path / "save")
    assert gold_in_the_middle(game)
    game.step()
    assert centre(game) == (900, 0)
    game.world.get(hero, Position).x += 100
    game.step()
    assert 900 < centre(game)[0] < 910


def test_it_cuts_when_its_entity_wraps():
    game = Game(size=(100, 100))
    hero = hero_in(game.world, 990, Velocity(600, 0), Offscreen("wrap", area=(0, -50, 1000, 100)))
    game.resource(Camera).follow(hero, lag=0.3)
    game.step(3)
    assert centre(game)[0] < 20


@pytest.mark.parametrize("how", ["follow", "selected"])
def test_a_rooms_first_frame_and_first_tick_are_at_the_door(how):
    game = Game(size=(100, 100))
    hero = hero_in(game.world, 0, (Selected(),) * (how == "selected"))
    bat = game.room("cave").spawn(Position(520, 0), Sprite.box(2, 2), Offscreen("kill"))
    for room in ("main", "cave") * (how == "follow"):
        game.resource(Camera, room=room).follow(hero, lag=0.3)
    for room, door in ("cave", 500), ("main", 3000), ("cave", 540):
        game.world.get(hero, Position).x = door
        game.move(hero, room)
        game.enter(room)
        assert gold_in_the_middle(game)
        assert (game.resource(Camera).x, game.resource(Camera).y) == (door, 0)
        game.step()
        assert centre(game) == (door, 0)
    assert game.world.alive(bat)
