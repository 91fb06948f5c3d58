"""A save that the disk refuses does not end a player's game, or lose their progress."""

from dataclasses import dataclass, field

import pytest

from tickwork import Game, SaveError, SaveFailed, Saves, Time, World
from tickwork.testing import assert_no_hidden_state, play, record


@dataclass
class Told:
    problems: list[str] = field(default_factory=list)


@pytest.fixture
def builder(tmp_path):
    """Makes a game that saves in the slot "stuck" on its second tick, and `then` does more."""
    (tmp_path / "stuck.save").mkdir()  # nobody can write over a folder, not even root

    def build(then=lambda game: None):
        def save(time: Time, saves: Saves):
            if time.tick == 1:
                saves.save("stuck")
                then(game)

        def listen(world: World, told: Told):
            told.problems += [failure.problem for failure in world.events(SaveFailed)]

        game = Game(size=(32, 32), renderer="sdl")
        game.resource(Saves).folder = tmp_path
        game.add_resource(Told())
        game.add_system(save, listen)
        return game

    return build


def run(game, warning="stuck.save was not saved"):
    with pytest.warns(UserWarning, match=warning):
        game.run(ticks=4)
    return game


def test_the_game_goes_on_and_is_told_once(builder):
    game = run(builder())
    (problem,) = game.resource(Told).problems
    assert "stuck.save was not saved" in problem and game.resource(Time).tick == 4


def test_so_it_does_when_the_folder_cannot_be_made(builder, tmp_path):
    (tmp_path / "file").touch()
    (game := builder()).resource(Saves).folder = tmp_path / "file/saves"
    assert len(run(game).resource(Told).problems) == 1


@pytest.mark.parametrize(
    "then",
    [
        Game.quit,
        lambda game: game.restart(seed=3),
        lambda game: (game.restart(), game.push("title")),
        lambda game: game.resource(Saves).load("older"),
        lambda game: game.resource(Saves).load("stuck"),
        lambda game: game.resource(Saves).delete("older"),
    ],
)
def test_what_would_lose_progress_is_dropped(builder, then):
    game, plain = builder(then), builder()
    for each in game, plain:
        each.room("title")
        each.resource(Saves).save("older")
    assert run(game).checksum() == run(plain).checksum()
    assert "older" in game.resource(Saves)
    game.push("title")  # which is refused if the dropped push is still counted on


def test_a_change_of_room_still_happens_and_the_new_room_is_told(builder):
    game = builder(lambda game: game.enter("cellar"))
    game.room("cellar")
    assert (run(game).world.name, len(game.resource(Told).problems)) == ("cellar", 1)


def test_afterwards_the_game_can_restart(builder):
    game = builder()
    with pytest.warns(UserWarning):
        game.run(ticks=2)
    game.restart()
    assert game.resource(Time).tick == 0


def test_without_a_player_it_raises(builder):
    (game := builder()).run(ticks=1)
    with pytest.raises(SaveError, match=r"stuck\.save was not saved"):
        game.step()


def test_outside_a_tick_it_raises(builder):
    def autosave(saves: Saves):
        saves.save("stuck")

    (game := builder()).on_quit(autosave)
    with pytest.raises(SaveError, match=r"stuck\.save was not saved"):
        game.run(ticks=1)


def test_a_replay_fails_the_same_save_and_no_other(builder, tmp_path):
    def build():
        return builder(lambda game: (game.resource(Saves).save("fine"), game.restart()))

    with record(game := build(), tmp_path / "tape"):
        run(game)
    (tmp_path / "stuck.save").rmdir()
    again = play(build(), tmp_path / "tape")
    assert (again.checksum(), len(again.resource(Told).problems)) == (game.checksum(), 1)
    assert_no_hidden_state(build, tmp_path / "tape", every=1)


def test_a_slot_that_cannot_be_deleted_is_a_warning_in_play_and_otherwise_an_error(builder):
    def delete(saves: Saves):
        saves.delete("stuck")

    saves = builder().resource(Saves)
    with pytest.raises(SaveError, match=r"stuck\.save was not deleted"):
        delete(saves)
    (game := Game(size=(32, 32), renderer="sdl")).resource(Saves).folder = saves.folder
    game.add_system(delete)
    assert run(game, "stuck.save was not deleted").resource(Time).tick == 4
