from dataclasses import dataclass
from functools import partial

import pytest

from tickwork import Game, TickworkError, Time, World


@dataclass
class Score:
    points: int = 0


def test_annotations_name_the_arguments(game):
    got = []

    def system(time: Time, the_world: "World", *, owner: Game, spare: int = 3):
        got.append((time, the_world, owner, spare))

    game.add_system(system, lambda anything: got.append(anything), lambda: got.append("none"))
    game.step()
    assert got == [(game.resource(Time), game.world, game, 3), game.world, "none"]


def test_resources_are_looked_up_on_each_call(game):
    def earn(score: Score):
        score.points += 1

    game.add_system(earn)
    scores = Score(), Score(10)
    for score in scores:
        game.add_resource(score)
        game.step()
    assert scores == (Score(1), Score(11))


def test_a_string_finds_a_class_defined_in_a_function(game):
    class Lives:
        left = 3

    def lose(lives: "Lives"):
        lives.left -= 1

    game.add_resource(Lives())
    game.add_system(lose)
    game.step()
    assert game.resource(Lives).left == 2


def test_partials_methods_and_callable_objects_are_systems(game):
    class Bonus:
        def __call__(self, score: "Score"):
            score.points += 1

        def more(self, score: Score):
            score.points += 10

    def earn(amount, score: "Score"):
        score.points += amount

    game.add_resource(Score())
    game.add_system(Bonus(), Bonus().more, partial(earn, 100))
    game.step()
    assert game.resource(Score).points == 111


def test_a_missing_resource_names_itself_and_the_system(game):
    def earn(score: Score): ...

    game.add_system(earn)
    with pytest.raises(TickworkError, match=r"no resource Score; add one with") as caught:
        game.step()
    assert "earn" in caught.value.__notes__[0]


def unannotated(world, keys): ...
def generic(scores: list[Score]): ...
def garbled(world: "a world"): ...  # noqa: F722
async def coroutine(world): ...
def generator(world):
    yield


@pytest.mark.parametrize(
    ("system", "message"),
    [
        (unannotated, "unannotated must say what 'world' is"),
        (generic, "annotates 'scores'"),
        (garbled, "annotates 'world'"),
        (generator, "would never run"),
        (coroutine, "would never run"),
        (Score, r"write Score\(\)"),
        (None, "a system is a function"),
    ],
)
def test_a_bad_system_is_refused_with_those_beside_it(game, system, message):
    before = list(game.systems)
    with pytest.raises(TickworkError, match=message):
        game.add_system(lambda: None, system)
    assert list(game.systems) == before


@pytest.mark.parametrize("spawned", [False, True])
def test_a_parameter_that_is_a_component_is_told_to_query(game, spawned):
    class Armour: ...

    def rust(armour: Armour): ...

    if spawned:
        game.world.spawn(Armour())
    game.add_system(rust)
    with pytest.raises(KeyError, match=r"world: World.*world\.query\(Armour\)"):
        game.step()
