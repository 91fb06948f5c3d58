import pytest

from tickwork import (
    AnimTick,
    Calc,
    Draw,
    PhysicsSolve,
    Position,
    Reap,
    TickworkError,
    Time,
    Velocity,
)


@pytest.fixture
def log():
    return []


@pytest.fixture
def say(log):
    def make(name):
        def system():
            log.append(name)

        system.__name__ = name
        return system

    return make


def test_systems_run_where_they_were_placed(game, log, say):
    first = say("first")
    game.add_system(say("last"), after=Reap)
    game.add_system(say("hud"), after=Draw)
    game.add_system(say("late"), after=PhysicsSolve)
    game.add_system(say("later"), before=AnimTick)
    game.add_system(first, say("third"))
    game.add_system(say("second"), after=first)
    game.add_system(say("zeroth"), before=first)
    game.add_system(say("early"), before=Calc)
    order = (
        "early Calc zeroth first second third PhysicsSolve late later AnimTick "
        "Erase Draw hud Update Reap last"
    )
    assert " ".join(system.__name__ for system in game.systems) == order
    game.step(draw=True)
    assert log == [name for name in order.split() if name.islower()]
    log.clear()
    game.step()
    assert log == [name for name in order.split() if name.islower() and name != "hud"]


def test_when_is_wired_like_a_system(game, log, say):
    def even(time: Time):
        return time.tick % 2 == 0

    game.add_system(say("tock"), when=even)
    game.step(6)
    assert len(log) == 3


def test_a_built_in_system_can_be_removed(game, world):
    entity = world.spawn(Position(), Velocity(60, 0))
    game.remove_system(PhysicsSolve)
    game.step(5)
    assert world.get(entity, Position) == Position()


@pytest.mark.parametrize("change", ["add_system", "remove_system"])
def test_systems_cannot_change_in_a_tick(game, say, change):
    game.add_system(other := say("other"), lambda: getattr(game, change)(other))
    before = game.systems
    with pytest.raises(TickworkError, match="when="):
        game.step()
    assert game.systems == before
    game.remove_system(other)


def test_a_system_added_twice_in_one_place_warns_once(game, say, recwarn):
    twice = say("twice")
    game.add_system(twice)
    game.add_system(twice, after=PhysicsSolve)
    game.add_system(twice, room="pause")
    assert not recwarn
    game.add_system(twice)
    game.step(3)
    assert ["twice" in str(each.message) for each in recwarn] == [True]


def test_an_exception_keeps_its_traceback_and_gains_a_note(game):
    def fragile(time: Time):
        1 / (time.tick - 3)

    game.add_system(fragile)
    with pytest.raises(ZeroDivisionError) as caught:
        game.step(10)
    assert caught.value.__notes__ == ["in system fragile, at tick 3"]
    assert caught.traceback[-1].name == "fragile"


@pytest.mark.parametrize(
    "change", [lambda w: w.spawn(), lambda w: w.kill(1), lambda w: w.emit("event")]
)
def test_drawing_cannot_change_the_simulation(game, world, change):
    world.spawn()
    game.add_system(change, after=Draw)
    with pytest.raises(TickworkError, match="while drawing"):
        game.step(draw=True)
    assert world.count() == 1
    assert world.spawn() == 2


def test_a_bad_place_is_explained(game, say):
    game.add_system(say("steer"))
    with pytest.raises(TickworkError, match="not both"):
        game.add_system(say("a"), before=Draw, after=Calc)
    with pytest.raises(TickworkError, match="function or class itself"):
        game.add_system(say("a"), after="Draw")
    with pytest.raises(TickworkError, match=r"stear is not one of.*did you mean 'steer'"):
        game.remove_system(say("stear"))
