import numpy as np
import pygame
import pytest

from tickwork import (
    Attached,
    Emitter,
    Fade,
    Game,
    Lifetime,
    Position,
    Random,
    Sprite,
    TickworkError,
    Time,
    Velocity,
)
from tickwork.render.particles import MOST, Particles


def living(game):
    return game.resource(Particles).living()


@pytest.mark.parametrize("rate", [0.5, 7, 60, 1000])
def test_a_rate_is_kept_whatever_the_tick(rate):
    game = Game()
    game.world.spawn_many(5, Position(), Emitter(rate=rate, life=10))
    game.step(120)
    assert len(living(game)) == 5 * 2 * rate


def test_a_burst_is_given_off_once_and_lives_its_life():
    game = Game()
    entity = game.world.spawn(Position(), Emitter(burst=9, life=0.1))
    counts = []
    for _ in range(8):
        game.step()
        counts.append(len(living(game)))
    assert counts == [9] * 6 + [0] * 2
    game.world.get(entity, Emitter).emit(4)
    game.step()
    assert (len(living(game)), game.world.get(entity, Emitter).burst) == (4, 0)


def test_a_killed_entity_gives_off_its_burst_but_no_flow():
    game = Game()
    game.world.spawn(Position(), Emitter(burst=5), Lifetime(0))
    game.world.kill(game.world.spawn(Position(), Emitter(burst=3, rate=600)))
    game.step(10)
    assert (game.world.count(Emitter), len(living(game))) == (0, 8)


def test_ranges_are_filled_and_turn_with_the_entity():
    game = Game()
    emitter = Emitter(burst=4000, speed=(10, 30), angle=(-20, 20), life=(1, 3), radius=8)
    game.world.spawn(Position(50, 60, angle=90), emitter)
    game.step()
    born = living(game)
    vx, vy = born["velocity"].T
    for values, low, high in (
        (np.hypot(vx, vy), 10, 30),
        (np.degrees(np.arctan2(vy, vx)), 70, 110),
        (born["life"], 1, 3),
        ((born["x"] - 50) ** 2 + (born["y"] - 60) ** 2, 0, 64),
    ):
        quartiles = np.quantile(values, np.linspace(0, 1, 5))
        assert quartiles == pytest.approx(np.linspace(low, high, 5), abs=0.03 * (high - low))


def test_paused_time_stops_the_flow_and_the_ageing():
    game = Game()
    game.world.spawn(Position(), Emitter(rate=60, life=0.5))
    game.step(10)
    game.resource(Time).scale = 0
    game.step(100)
    assert len(living(game)) == 10


def test_the_oldest_make_way_at_the_cap():
    game = Game()
    game.world.spawn(Position(1, 0), Emitter(burst=2**31 - 1))
    game.step()
    game.world.spawn(Position(2, 0), Emitter(burst=10))
    game.step()
    assert living(game)["x"].tolist() == [1] * (MOST - 10) + [2] * 10


def test_they_leave_the_games_random_numbers_alone():
    plain, sparkling = Game(), Game()
    sparkling.world.spawn(Position(), Emitter(rate=500, burst=50))
    for game in plain, sparkling:
        game.step(5, draw=True)
    a, b = (game.resource(Random) for game in (plain, sparkling))
    assert (a.random(), a.numpy.random()) == (b.random(), b.numpy.random())


def test_clearing_the_world_clears_them():
    game = Game()
    game.world.spawn(Position(), Emitter(burst=5))
    game.step()
    game.world.clear()
    assert not len(living(game))


def test_mistakes_name_the_entity_even_when_nothing_is_drawn():
    game = Game()
    entity = game.world.spawn(Position(), Emitter(burst=1, image="smoke"))
    with pytest.raises(TickworkError, match=f"entity {entity}.*smoke"):
        game.step()
    game.world.get(entity, Emitter).image = ""
    game.world.get(entity, Emitter)._rate = np.nan  # unchecked, as a save may hold it
    with pytest.raises(TickworkError, match=f"entity {entity}.*Emitter.rate is nan"):
        game.step()


@pytest.mark.parametrize("attached", [False, True])
@pytest.mark.parametrize(
    ("angle", "flip", "start", "velocity"),
    [
        (0, {}, (90, 54), (0.6, 0.8)),
        (90, {}, (96, 40), (-0.8, 0.6)),
        (0, {"flip_x": True}, (110, 54), (-0.6, 0.8)),
        (90, {"flip_y": True}, (104, 40), (0.8, 0.6)),
        (0, {"flip_x": True, "flip_y": True}, (110, 46), (-0.6, -0.8)),
    ],
)
def test_the_offset_and_the_direction_turn_and_flip(angle, flip, start, velocity, attached):
    game = Game()
    jet = Emitter(burst=1, offset=(-10, 4), speed=1, angle=np.degrees(np.arctan2(4, 3)))
    ship = game.world.spawn(Position(100, 50, angle=angle), Sprite.box(9, 9, **flip))
    game.world.add(game.world.spawn(Attached(ship)) if attached else ship, jet)
    game.step()
    (spark,) = living(game)
    assert (spark["x"], spark["y"], *spark["velocity"]) == pytest.approx((*start, *velocity))


def test_particles_inherit_the_velocity_of_the_root_even_as_it_dies():
    game = Game()
    world, still = game.world, {"burst": 1, "speed": 0}
    ship = world.spawn(Position(), Velocity(60, -30), Emitter(inherit=1, **still))
    world.spawn(Attached(world.spawn(Attached(ship))), Emitter(inherit=0.5, **still))
    world.spawn(Position(), Velocity(5, 5), Emitter(**still))
    world.spawn(Position(), Emitter(inherit=1, **still))
    world.kill(world.spawn(Position(), Velocity(7, 8), Emitter(inherit=-1, **still)))
    game.step()
    assert living(game)["velocity"].tolist() == [[60, -30], [30, -15], [0, 0], [0, 0], [-7, -8]]


def test_a_flow_that_inherits_keeps_up_and_is_never_ahead():
    game = Game(size=(200, 20), background="black", renderer="sdl")
    jet = Emitter(rate=600, speed=0, inherit=1, size=2)
    game.world.spawn(Position(0, 10), Velocity(1200, 0), jet)
    game.step(5)
    page = game.screenshot()
    assert [x for x in range(200) if page.get_at((x, 10)).r] == [99, 100]


@pytest.mark.parametrize("scale", [0.5, 1, 10, 100])
@pytest.mark.parametrize("rate", [2000, 180_000])
def test_a_trail_is_the_same_at_any_time_scale(scale, rate):
    game = Game()
    game.resource(Time).scale = scale
    ticks = min(round(100 / scale), 70)
    game.world.spawn(Position(), Velocity(100, 0), Emitter(rate=rate, speed=0, life=0.5))
    game.step(ticks)
    behind = 100 * ticks * scale / 60 - living(game)["x"]
    assert len(behind) == pytest.approx(rate / 2, rel=0.03)
    assert np.quantile(behind, [0, 0.25, 0.5, 0.75, 1]) == pytest.approx(
        [0, 12.5, 25, 37.5, 50], abs=2
    )


def _streak(game):
    return pygame.surfarray.array_red(game.screenshot())[:, 10] > 200


@pytest.mark.parametrize("how", ["velocity", "system", "fade", "parent", "turning"])
def test_a_fast_emitter_leaves_an_unbroken_trail_however_it_is_moved(how):
    game = Game(size=(300, 20), background="black", renderer="sdl")
    world = game.world
    entity = world.spawn(Position(0, 10), Emitter(rate=6000, speed=0, size=4))

    def move():
        world.get(entity, Position).x += 20

    if how == "velocity":
        world.add(entity, Velocity(1200, 0))
    elif how == "fade":
        world.spawn(Fade(Position, "x", 1200, entity=entity, seconds=1))
    elif how == "turning":
        world.get(entity, Position).y, world.get(entity, Emitter).offset = 100_010, (0, -100_000)
        world.spawn(Fade(Position, "angle", 0.7, entity=entity, seconds=1))
    else:
        if how == "parent":
            world.add(entity, Attached(entity := world.spawn(Position(0, 10))))
        game.add_system(move)
    game.step(12)
    assert _streak(game)[22:215].all()


@pytest.mark.parametrize("child", [False, True])
def test_nothing_is_left_along_a_teleport(child):
    game = Game(size=(300, 20), background="black", renderer="sdl")
    entity = game.world.spawn(Position(20, 10))
    emitter = game.world.spawn(Position(), Attached(entity)) if child else entity
    game.world.add(emitter, Emitter(rate=6000, speed=0, size=4))
    game.step(2)
    game.world.get(entity, Position).teleport(280, 10)
    game.step(2)
    assert _streak(game)[[20, 280]].all()
    assert not _streak(game)[25:275].any()
