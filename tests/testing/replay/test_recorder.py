"""What a recording holds, and what it leaves out."""

import random
from contextlib import closing
from dataclasses import dataclass, field

import numpy as np
import pytest

from tickwork import Draw, Game, SaveError, SaveFailed, Saves, TickworkError, Time, World
from tickwork.state import recording
from tickwork.testing import assert_no_hidden_state, play, record


@dataclass
class Log:
    lines: list = field(default_factory=list)


@pytest.fixture
def tape(tmp_path):
    return tmp_path / "tape"


def game_with(*systems, folder=None):
    game = Game(size=(16, 16), renderer="sdl")
    game.add_resource(Log())
    game.add_system(*systems)
    if folder:
        game.resource(Saves).folder = folder
    return game


def test_without_with_the_next_tick_is_an_error(tape):
    record(game := Game(), tape)
    with pytest.raises(TickworkError, match="with record"):
        game.step()
    assert game.resource(Time).tick == 0 and not tape.exists()
    with record(game, tape):
        game.step(2)
    assert play(Game(), tape).resource(Time).tick == 2


@pytest.mark.parametrize(("stop", "kept"), [(KeyboardInterrupt, False), (ZeroDivisionError, True)])
def test_leaving_a_window_by_ctrl_c_is_no_crash(tape, stop, kept):
    with pytest.raises(stop), record(game := game_with(roll), tape):
        game.run(ticks=2)
        raise stop
    with record(Game(), tape) as moved:
        assert moved == (tape.with_name("tape-crash-1") if kept else None)


def test_a_save_that_is_loaded_again_is_held_once(tape, tmp_path):
    @dataclass
    class Bulk:
        data: bytes = b""

    def build(turns):
        game = game_with(lambda _: game.load(tmp_path / next(turns)))
        game.add_resource(Bulk())
        return game

    for name in "ab":
        (game := build(None)).resource(Bulk).data = name.encode() * 200_000
        game.save(tmp_path / name)
    with record(game := build(iter("aab" * 20)), tape):
        game.step(60)
    assert 400_000 < tape.stat().st_size < 450_000
    again = play(build(iter("x" * 60)), tape)
    assert again.resource(Bulk).data == b"b" * 200_000


def test_its_saves_do_not_count_against_the_limit_on_size(tape, tmp_path, monkeypatch):
    def checkpoint(game: Game, log: Log):
        log.lines = [bytes(20_000)]
        game.save(tmp_path / "a")
        game.load(tmp_path / "a")

    with record(game := game_with(checkpoint), tape):
        game.step(10)
    monkeypatch.setattr(recording, "LARGEST_FILE", tape.stat().st_size // 4)
    assert play(game_with(checkpoint), tape).checksum() == game.checksum()


def roll(log: Log):
    log.lines += [random.random(), random.gauss(), np.random.rand(), np.random.randn()]


@pytest.mark.parametrize("draw", [False, True])
def test_global_generators_replay_however_often_the_game_is_drawn(tape, draw):
    def build(shakes):
        game = game_with(roll)
        game.add_system(lambda _: shakes.append((random.random(), np.random.rand())), after=Draw)
        return game

    with record(game := build(shakes := []), tape):
        game.step(20, draw=draw)
        random.random()
        np.random.seed()
        game.step(20, draw=draw)
    assert len(set(shakes)) == 40 * draw and tape.stat().st_size < 25_000
    random.seed(1)
    again = play(build([]), tape, draw=not draw)
    assert again.resource(Log) == game.resource(Log)
    assert random.random() == random.Random(1).random()


def test_recording_changes_no_roll_and_hides_no_global_state(tape):
    random.seed(5)
    np.random.seed(5)
    with record(game := game_with(roll), tape):
        game.step(3, draw=True)
    one, other = random.Random(5), np.random.RandomState(5)
    rolls = [one.random, one.gauss, other.rand, other.randn] * 3
    assert game.resource(Log).lines == [each() for each in rolls]
    with pytest.raises(AssertionError, match="differs in Log"):
        assert_no_hidden_state(lambda: game_with(roll), tape)


def test_it_holds_neither_other_slots_nor_the_folder(tape, tmp_path):
    def pry(world: World, saves: Saves, log: Log, time: Time):
        log.lines += ["quick" in saves, "new" in saves, *world.events(SaveFailed)]
        if time.tick == 1:
            saves.save("new")
            saves.save("stuck")
            for name in "missing", "stuck":
                try:
                    saves.load(name)
                except SaveError as error:
                    log.lines.append(str(error))

    (folder := tmp_path / "alice").joinpath("stuck.save").mkdir(parents=True)
    for name in "quick", "diary":
        game_with(pry, folder=folder).resource(Saves).save(name)
    with record(game := game_with(pry, folder=folder), tape), pytest.warns(match="stuck.save"):
        game.run(ticks=4)
    assert not [word for word in (b"alice", b"diary", b"PNG") if word in tape.read_bytes()]
    lines = play(game_with(pry, folder=tmp_path / "bob"), tape).resource(Log).lines
    assert lines == game.resource(Log).lines
    assert [line for line in lines if isinstance(line, bool)] == [True, False] * 2 + [True] * 4


def test_summaries_are_replayed_and_are_no_hidden_state(tape, tmp_path):
    def keep(saves: Saves, time: Time, log: Log):
        log.lines += [slot.summary for slot in saves.slots()]
        saves.save("quick", summary=f"tick {time.tick}")

    with record(game := game_with(keep, folder=tmp_path / "alice"), tape):
        game.step(3)
    lines = play(game_with(keep, folder=tmp_path / "bob"), tape).resource(Log).lines
    assert lines == ["tick 0", "tick 1"]
    assert_no_hidden_state(lambda: game_with(keep), tape)


def test_format_1_answers_from_its_list_of_slots(tape):
    def ask(saves: Saves, log: Log):
        log.lines += ["quick" in saves, "slow" in saves]

    def look(saves: Saves):
        saves.slots()

    game_with(look).resource(Saves).save("quick")
    with record(game := game_with(look), tape):
        game.step(2)
    data = tape.read_bytes()
    tape.write_bytes(data[:8] + (1).to_bytes(4, "little") + data[12:])
    assert play(game_with(ask), tape, check=False).resource(Log).lines == [True, False] * 2


def test_input_of_an_unknown_kind_is_refused_by_name(tape):
    with record(Game(), tape):
        pass
    opening = recording.read(tape).opening
    with closing(recording.RecordingWriter(tape)) as later:
        for entry in opening, recording.Given("tilt", b""), recording.Tick([]):
            later.add(entry)
    with pytest.raises(SaveError, match=r"newer Tickwork.*'tilt'"):
        play(Game(), tape)
