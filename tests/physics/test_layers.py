"""Layers come and go, and a misspelt one is noticed."""

import warnings

import pytest

from tickwork import Body, Box, Circle, Position, TickworkError, Tilemap

NAMES = [f"level {n}" for n in range(40)]


def sensor(world, **body):
    return world.spawn(Position(), Body(Circle(5), mass=0, sensor=True, **body))


@pytest.mark.parametrize("ground", [False, True])
def test_forty_layers_one_in_use_at_a_time(game, world, physics, ground):
    everything, first, last = (sensor(world, hits=h) for h in (NAMES, NAMES[0], NAMES[-1]))
    for name in NAMES * 2:
        solid = Tilemap([[1]], tile_size=8, layer=name)
        thing = world.spawn(Position(), solid if ground else Body(Box(8, 8), mass=0, layer=name))
        game.step()
        expected = [everything] + [first] * (name == NAMES[0]) + [last] * (name == NAMES[-1])
        assert [touch.b for touch in physics.touching(thing)] == expected
        assert [n for n in NAMES[::13] if physics.cast((2, -20), (2, 20), hits=n)] == [
            n for n in NAMES[::13] if n == name
        ]
        world.kill(thing)


def test_the_limit_is_on_the_layers_in_use_at_once(game, world):
    bodies = [sensor(world, layer=name) for name in NAMES[:31]]
    game.step()
    world.get(bodies[0], Body).layer = "new"
    world.kill(bodies[30])
    sensor(world, layer="newer")
    game.step()
    extra = sensor(world, layer="extra")
    with pytest.raises(TickworkError, match=f"entity {extra}.*31 layers.*'extra'"):
        game.step()
    world.kill(bodies[1])
    game.step()


@pytest.mark.parametrize("slip", ["enemys", "enemies", "Enemy", "enmey", "enimy"])
@pytest.mark.parametrize("late", [False, True])
def test_a_misspelt_layer_is_warned_of_once(game, world, tmp_path, slip, late):
    with pytest.warns(UserWarning, match=f"'{slip}'.*'enemy'") as caught:
        sensor(world, hits=(slip,))
        game.step(late)
        for _ in range(2):
            sensor(game.world, layer="enemy")
            sensor(game.world, hits=(slip, "default"))
            game.step()
            game.save(tmp_path / "save")
            game.load(tmp_path / "save")
    assert len(caught) == 1


def test_a_cast_warns_too(world, physics):
    sensor(world, layer="enemy")
    with pytest.warns(UserWarning, match="'enemys'"):
        physics.cast((0, 0), (9, 9), hits="enemys")


@pytest.mark.parametrize(
    ("present", "hits"),
    [
        ("player", "enemy"),
        ("enemy", "enemy_shot"),
        ("ball", "wall"),
        ("team1", "team2"),
        ("teamA", "teamB"),
        ("plane", ("plane", "planet")),
    ],
)
def test_a_layer_that_awaits_its_first_body_is_no_mistake(game, world, present, hits):
    sensor(world, layer=present, hits=hits)
    with warnings.catch_warnings(action="error"):
        game.step(2)
