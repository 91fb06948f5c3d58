"""Slips that would otherwise lose something without a word."""

from dataclasses import make_dataclass

import pytest

import tickwork
from tickwork import Game, Input, Maps, SaveError, Saves, TickworkError, Tile, Tilemap, Time
from tickwork.assets import ART
from tickwork.testing import Script, play


@pytest.mark.parametrize(
    ("step", "advice"),
    [(("Scor", "coins", "points"), "'Score'"), (("Score", "coins", "pionts"), "'points'")],
)
def test_a_mistyped_migration_is_refused(tmp_path, step, advice):
    old = Game()
    old.add_resource(make_dataclass("Score", [("coins", int, 7)])())
    old.save(tmp_path / "old")
    new = Game(version=2)
    new.add_resource(make_dataclass("Score", [("points", int, 0)])())
    new.resource(Saves).migrate(1).rename_field(*step)
    with pytest.raises(SaveError, match=f"did you mean {advice}"):
        new.load(tmp_path / "old")


def test_a_tilemaps_tiles_cannot_be_changed_behind_the_physics():
    with pytest.raises(TypeError):
        Tilemap([[1]], tile_size=8).tiles[1] = Tile(solid=False)


def test_a_mistyped_setting_of_the_game_is_refused():
    with pytest.raises(TickworkError, match="'background'"):
        Game().backgroud = "red"
    for name in ("y_sort", "seed", "rewind"):
        with pytest.raises(TickworkError, match=rf"Game\({name}=...\)"):
            setattr(Game(), name, 1)
    with pytest.raises(TickworkError, match="in a resource"):
        Game().score = 3


@pytest.mark.parametrize("name", ["World", "Camera", "Input", "Physics", "Time", "Saves"])
def test_making_one_of_the_games_own_resources_says_where_it_is(name):
    with pytest.raises(TickworkError, match=rf"makes its own {name}: ask for it with game\."):
        getattr(tickwork, name)()


def test_a_packed_field_may_share_its_name_with_a_tuples_method():
    class Stack(tickwork.Packed):
        count: int = 1
        index: int = 5

    world = Game().world
    entity = world.spawn(Stack())
    with world.columns(Stack) as stack:
        stack.count += stack.index
    assert world.get(entity, Stack).count == 6


def test_a_games_class_may_share_its_name_with_a_private_resource():
    class Controls:
        uses = 0

    def use(controls: "Controls"):
        controls.uses += 1

    game = Game()
    game.add_resource(Controls())
    game.add_system(use)
    game.step()
    assert game.resource(Controls).uses == 1


def test_a_script_holds_what_it_says_across_rewinds_and_loads(tmp_path):
    def keep(game: Game, keys: Input):
        if keys.held("r"):
            game.rewind(1)
        if keys.pressed("s"):
            game.save(tmp_path / "quick")
        if keys.pressed("l"):
            game.load(tmp_path / "quick")

    game = Game(rewind=3)
    game.add_system(keep)
    assert play(game, Script().wait(50).hold("r", ticks=10)).resource(Time).tick == 40
    play(game, Script().press("right").tap("s").release("right").wait(3).tap("l").wait(5))
    assert game.resource(Time).tick == 46
    assert not game.resource(Input).held("right", "s", "l")


def test_a_mistyped_solid_property_is_refused():
    game = Game(assets=ART / "platformer")
    with pytest.raises(TickworkError, match="did you mean 'solid'"):
        game.resource(Maps).spawn("hills", solid="soild")
    assert not game.world.count()
