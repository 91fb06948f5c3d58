from functools import partial

import pygame
import pytest

from tickwork import (
    AnimTick,
    Calc,
    Draw,
    Erase,
    Game,
    PhysicsSolve,
    Position,
    Random,
    Reap,
    Sprite,
    TickworkError,
    Time,
    Timer,
    Update,
    Velocity,
    World,
)

SEVEN = [Calc, PhysicsSolve, AnimTick, Erase, Draw, Update, Reap]


@pytest.fixture
def game():
    return Game(size=(20, 10), renderer="sdl")


def test_the_seven_run_in_order_and_an_undrawn_tick_skips_the_picture(game):
    assert [type(system) for system in game.systems] == SEVEN
    ran = []
    for stage in reversed(SEVEN):
        game.add_system(lambda _, *, stage=stage: ran.append(stage), after=stage)
    game.step(draw=True)
    game.step()
    assert ran == [*SEVEN, Calc, PhysicsSolve, AnimTick, Reap]


def test_user_systems_come_after_timers_and_before_motion_and_reaping(game):
    entity = game.world.spawn(Position(), Velocity(60, 0), Timer(0))
    seen = []

    def look(world):
        seen.append(
            world.has(entity, Timer)
            and (world.get(entity, Position).x, world.get(entity, Timer).ready)
        )

    game.add_system(look)
    game.add_system(look, lambda world: world.kill(entity), partial(look), after=PhysicsSolve)
    game.add_system(look, after=Reap)
    game.step()
    assert seen == [(0, True), (1, True), (1, True), False]


def test_a_built_in_system_can_be_removed(game):
    entity = game.world.spawn(Position(), Velocity(60, 0))
    game.remove_system(PhysicsSolve)
    game.step()
    assert game.world.get(entity, Position) == Position()


@pytest.mark.parametrize("place", [{"before": Erase}, {"after": Draw}, {"after": Update}])
@pytest.mark.parametrize(
    "change",
    [
        lambda world: world.spawn(Position()),
        lambda world: world.spawn_many(2, Position()),
        lambda world: world.kill(world.single(Position)[0]),
        lambda world: world.remove(world.single(Position)[0], Position),
        lambda world: world.emit("news"),
        lambda world: world.clear(),
    ],
)
def test_changing_the_world_while_drawing_raises(game, place, change):
    game.world.spawn(Position())
    game.add_system(change, **place)
    with pytest.raises(TickworkError, match="while drawing"):
        game.step(draw=True)
    game.world.spawn(Position())
    assert (game.world.count(Position), game.world.events(str)) == (2, [])


def test_an_exception_keeps_its_traceback_and_gains_a_note(game):
    def fragile(time: Time):
        return 1 / (time.tick - 3)

    game.add_system(fragile)
    with pytest.raises(ZeroDivisionError) as caught:
        game.step(10)
    assert caught.traceback[-1].name == "fragile"
    (note,) = caught.value.__notes__
    assert note.endswith("fragile, at tick 3")
    game.remove_system(fragile)
    game.step()
    assert game.resource(Time).tick == 4


def test_quit_lets_the_tick_finish_and_the_game_go_on_later(game):
    entity = game.world.spawn(Position())

    def leave(game: Game, world: World, time: Time):
        if time.tick == 2:
            game.quit()
            world.kill(entity)

    game.add_system(leave)
    game.step(10)
    assert game.resource(Time).tick == 3
    assert not game.world.has(entity, Position)
    game.step(2)
    assert game.resource(Time).tick == 5


@pytest.mark.parametrize("call", ["step", "run"])
def test_a_system_cannot_run_the_game(game, call):
    game.add_system(lambda _: getattr(game, call)())
    with pytest.raises(TickworkError, match=f"cannot {call} the game from inside"):
        game.step()


def test_a_screenshot_is_a_copy_that_takes_no_tick_and_opens_nothing(game):
    pygame.display.quit()
    game.world.spawn(Position(5, 5), Velocity(600, 0), Sprite.box(2, 2, "red"))
    first = game.screenshot()
    assert game.resource(Time).tick == 0
    game.step()
    for picture, x, empty in ((first, 5, 15), (game.screenshot(), 15, 5)):
        assert picture.get_at((x, 5)) == pygame.Color("red")
        assert picture.get_at((empty, 5)) == pygame.Color("black")
    assert not pygame.display.get_init()


def test_elapsed_time_is_exact_and_scaled(game):
    time = game.resource(Time)
    game.step(6)
    assert time.elapsed == 0.1
    time.scale = 0.5
    game.step(24)
    assert (time.elapsed, time.dt, time.real_dt) == (0.3, 1 / 120, 1 / 60)


def test_a_seed_decides_both_streams_of_random_numbers():
    def draws(random):
        return random.random(), random.numpy.random()

    one, two, fresh, other = (draws(Game(seed=s).resource(Random)) for s in (1, 2, None, None))
    assert len({*one, *two, *fresh, *other}) == 8
    random = Game(seed=1).resource(Random)
    assert draws(random) == one
    random.seed(2)
    assert draws(random) == two


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("size", (0, 10)),
        ("size", 640),
        ("tick_rate", 0),
        ("background", "blakc"),
        ("seed", 1.5),
        ("max_entities", 0),
        ("renderer", "opengl"),
        ("y_sort", "no"),
    ],
)
def test_a_bad_option_is_named(option, value):
    with pytest.raises(TickworkError, match=option):
        Game(**{"renderer": "sdl", option: value}).screenshot()
