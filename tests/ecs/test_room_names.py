import pytest

from tickwork import Game, TickworkError

pytestmark = pytest.mark.filterwarnings("error")


def idle(): ...


def test_a_system_may_name_several_rooms():
    game, seen = Game(), []
    game.add_system(lambda world: seen.append(world.name), room=["main", "pause"])
    for go, name in (game.enter, "cave"), (game.push, "pause"), (game.enter, "main"):
        go(name)
        game.step()
    assert seen == ["pause", "main"]


@pytest.mark.parametrize("room", [(), 3, ["main", None]])
def test_room_must_be_names(room):
    with pytest.raises(TickworkError, match="room"):
        Game().add_system(idle, room=room)


@pytest.mark.parametrize("name", ["puase", "Pause", "paus", "pausse", "pawse"])
@pytest.mark.parametrize(
    "use",
    [
        Game.enter,
        Game.push,
        lambda game, name: game.move(game.world.spawn(), name),
        lambda game, name: game.add_system(idle, room=name),
    ],
)
def test_a_slip_in_a_rooms_name_is_warned_of_once(use, name):
    game = Game()
    game.room("pause")
    game.step()
    use(game, name)
    with pytest.warns(UserWarning, match=f"'{name}'.*did you mean 'pause'") as caught:
        game.step()
        game.room("another")
        game.step()
    assert len(caught) == 1


def test_a_systems_slip_shows_when_the_real_room_is_made():
    game = Game()
    game.add_system(idle, room=("paly", "play"))
    game.step()
    game.enter("play")
    with pytest.warns(UserWarning, match="idle runs in 'paly'"):
        game.step()


def test_rooms_that_are_meant_get_no_warning():
    game = Game()
    game.room("shop"), game.room("ship")
    game.add_system(idle, room=["level3", "credits"])
    names = "level", "level1", "level_2", "wing_a", "wing_b", "east_hall", "west_hall", "ship"
    for name in names:
        game.enter(name)
        game.step()
    game.push("mail")
    game.add_system(idle, room="mail")
    game.step()
    assert game.world.name == "mail"
