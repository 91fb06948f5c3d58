"""What is the player's: persistent resources, slots as a replay sees them, and quitting."""

import builtins
import os
import subprocess
import sys
import warnings
from dataclasses import dataclass, field, make_dataclass, replace
from enum import Enum
from pathlib import Path

import pytest
from filelock import FileLock

from tickwork import Draw, Fade, FadeEnded, Game, Input, SaveError, Saves, TickworkError, Time
from tickwork.app.saving.persistence import Persistence
from tickwork.testing import Script, assert_no_hidden_state, play, record


@dataclass
class Score:
    points: int = 0
    log: str = ""


@dataclass
class Best:
    points: int = 0


def count(score: Score, best: Best):
    score.points += 1
    best.points = max(best.points, score.points)


@pytest.fixture
def build(tmp_path):
    def build(*systems, **options):
        game = Game(size=(16, 16), tick_rate=2000, renderer="sdl", **options)
        game.add_resource(Score())
        game.add_resource(Best(), persist=True)
        game.resource(Saves).folder = tmp_path / "data"
        game.add_system(*systems or [count])
        return game

    return build


def best_after(game, ticks):
    game.run(ticks=ticks)
    return game.resource(Best).points


def test_it_outlasts_the_run(build):
    assert [best_after(build(), ticks) for ticks in (5, 2, 7, 0)] == [5, 5, 7, 7]
    assert build().resource(Saves).slots() == []


def test_it_outlasts_a_crash(build):
    game = build(count, lambda _: 1 / (3 - game.resource(Score).points))
    with pytest.raises(ZeroDivisionError):
        game.run()
    assert best_after(build(), 0) == 3


@pytest.mark.parametrize("back", ["load", "restart", "rewind"])
def test_going_back_leaves_it(build, tmp_path, back):
    game = build(rewind=1)
    game.save(tmp_path / "early")
    game.step(5)
    {"load": lambda: game.load(tmp_path / "early"), "rewind": lambda: game.rewind(5)}.get(
        back, game.restart
    )()
    assert (game.resource(Score).points, game.resource(Best).points) == (0, 5)


def test_a_test_neither_reads_nor_writes_it(build):
    best_after(build(), 5)
    assert play(build(), Script().wait(2)).resource(Best).points == 2
    build().step(3000)
    assert_no_hidden_state(build, Script().wait(9), every=2)
    assert best_after(build(), 0) == 5


def test_a_replay_has_the_values_of_its_day_and_sets_no_record(build, tmp_path):
    best_after(build(), 5)
    with record(game := build(), tmp_path / "tape"):
        game.run(ticks=3)
    best_after(build(), 9)
    assert play(build(), tmp_path / "tape").resource(Best).points == 5
    assert_no_hidden_state(build, tmp_path / "tape", every=1)
    assert best_after(build(), 0) == 9


def test_it_is_migrated_and_what_is_unknown_is_kept(build, tmp_path):
    best_after(build(), 5)

    def other(cls, version):
        game = Game(size=(16, 16), renderer="sdl", version=version)
        game.resource(Saves).folder = tmp_path / "data"
        game.add_resource(cls(), persist=True)
        return game

    game = other(options := make_dataclass("Options", [("loud", bool, False)]), 1)
    game.add_system(lambda _: setattr(game.resource(options), "loud", True))
    game.run(ticks=1)
    game = other(record := make_dataclass("Record", [("most", int, 0)]), 2)
    game.resource(Saves).migrate(1).rename("Best", "Record").rename_field(
        "Record", "points", "most"
    )
    game.run(ticks=0)
    assert game.resource(record).most == 5


def test_it_follows_its_type_into_a_namespace_beside_another_of_that_name(build, tmp_path):
    best_after(build(), 5)
    for run in 0, 1:
        game = Game(size=(16, 16), renderer="sdl", version=2)
        game.resource(Saves).folder = tmp_path / "data"
        game.resource(Saves).migrate(1).rename("Best", "arcade.Best")
        bests = [make_dataclass("Best", [("points", int, 0)])() for _ in range(2)]
        for best, namespace in zip(bests, ("arcade", "golf"), strict=True):
            game.register(type(best), namespace=namespace)
            game.add_resource(best, persist=True)
        game.add_system(lambda golf=bests[1]: setattr(golf, "points", golf.points + 1))
        game.run(ticks=1)
        assert [best.points for best in bests] == [5, run + 1]


def test_a_damaged_file_is_set_aside(build, tmp_path):
    best_after(build(), 5)
    file = tmp_path / "data" / "persistent.data"
    file.write_bytes(damaged := file.read_bytes()[:-1])
    with pytest.warns(UserWarning, match="truncated"):
        assert best_after(build(), 2) == 2
    assert file.with_name("persistent.data.unread-1").read_bytes() == damaged
    assert best_after(build(), 0) == 2


def test_a_folder_that_cannot_be_written_is_a_warning(build, tmp_path):
    (tmp_path / "data").touch()
    with pytest.warns(UserWarning, match="were not kept"):
        assert best_after(build(), 2) == 2


def test_it_must_be_plain_data_added_before_play(build):
    game = build(lambda _: game.add_resource(Score(), persist=True))
    with pytest.raises(SaveError, match=r"Score\.log"):
        game.add_resource(Score(log=print), persist=True)
    assert game.resource(Score) == Score()
    with pytest.raises(TickworkError, match="in build"):
        game.step()


def menu(saves: Saves, keys: Input, score: Score):
    score.log += f"{'quick' in saves} {[slot.name for slot in saves.slots()]} "
    if keys.pressed("s"):
        saves.save("quick")
    if keys.pressed("l"):
        try:
            saves.load("quick")
        except SaveError as error:
            score.log += str(error)


def test_a_replay_finds_the_slots_that_were_there(build, tmp_path):
    script = Script().tap("l").tap("s").wait(1)
    assert_no_hidden_state(lambda: build(menu), script, every=1)
    with record(game := build(menu), tmp_path / "tape"):
        play(game, script)
    expected = "False [] there is no save slot 'quick'False [] True ['quick'] "
    assert game.resource(Score).log == expected
    assert play(build(menu), tmp_path / "tape").resource(Score).log == expected
    game.resource(Saves).delete("quick")
    assert play(build(menu), tmp_path / "tape").resource(Score).log == expected


def test_on_quit_runs_once_at_the_end_of_a_window_and_can_save(build, tmp_path):
    def autosave(saves: Saves, score: Score):
        score.log += "bye"
        saves.save("auto")

    def saving():
        game = build()
        game.on_quit(autosave)
        return game

    with record(game := saving(), tmp_path / "tape"):
        game.run(ticks=4)
    assert play(saving(), tmp_path / "tape").resource(Score) == Score(4)
    (later := build()).resource(Saves).load("auto")
    assert later.resource(Score) == Score(4, "bye")


@pytest.fixture
def release(tmp_path):
    """A game with some persistent resources, which it changes as `play` says."""

    def release(*resources, version=1, play=lambda: None):
        game = Game(size=(16, 16), tick_rate=2000, renderer="sdl", version=version)
        game.resource(Saves).folder = tmp_path / "data"
        game.add_resource(*resources, persist=True)
        game.add_system(lambda _: play())
        return game

    return release


def set_points(resource, points):
    return lambda: setattr(resource, "points", points)


def test_what_a_version_does_not_know_is_still_migrated_by_the_next(release):
    release(best := Best(), play=set_points(best, 5)).run(ticks=1)
    release(score := Score(), version=2, play=set_points(score, 1)).run(ticks=1)
    game = release(best := make_dataclass("Best", [("most", int, 0)])(), version=2)
    game.resource(Saves).migrate(1).rename_field("Best", "points", "most")
    game.run(ticks=0)
    assert best.most == 5


def test_what_a_migration_drops_does_not_come_back(release):
    release(best := Best(), play=set_points(best, 5)).run(ticks=1)
    game = release(score := Score(), version=2, play=set_points(score, 1))
    game.resource(Saves).migrate(1).drop("Best")
    game.run(ticks=1)
    assert best_after(release(Best(), version=2), 0) == 0


@pytest.mark.parametrize("fault", ["older", "convert", "rename"])
def test_a_version_that_cannot_read_one_leaves_it_for_one_that_can(release, fault):
    release(best := Best(), version=2, play=set_points(best, 5)).run(ticks=1)
    best, score = Best(), Score()
    both = lambda: (set_points(best, 1)(), set_points(score, 2)())  # noqa: E731
    game = release(best, score, version=1 if fault == "older" else 3, play=both)
    if fault == "convert":
        game.resource(Saves).migrate(2).convert("Best", lambda old: old["typo"])
    if fault == "rename":
        game.resource(Saves).migrate(2).rename_field("Best", "points", "typo")
    with pytest.warns(UserWarning, match="Best .* left alone"):
        game.run(ticks=1)
    release(best := Best(), score := Score(), version=3).run(ticks=0)
    assert (best.points, score.points) == (5, 2)


def test_a_newer_engines_file_is_left_alone(build, tmp_path):
    best_after(build(), 5)
    file = tmp_path / "data" / "persistent.data"
    file.write_bytes(newer := b"TICKSAVE\x63" + file.read_bytes()[9:])
    with pytest.warns(UserWarning, match="newer Tickwork.* left alone"):
        best_after(build(), 9)
    assert file.read_bytes() == newer


def test_two_copies_keep_each_others_changes(release, tmp_path):
    file = tmp_path / "data" / "persistent.data"
    release(best := Best(), Score(), play=set_points(best, 5)).run(ticks=1)
    theirs = file.read_bytes()
    file.unlink()

    def meanwhile():
        file.write_bytes(theirs)
        score.points = 2

    release(Best(), score := Score(), play=meanwhile).run(ticks=1)
    release(best := Best(), score := Score()).run(ticks=0)
    assert (best.points, score.points) == (5, 2)


def test_a_change_between_two_runs_stands(build):
    best_after(game := build(), 5)
    game.resource(Best).points = 50
    assert best_after(game, 0) == best_after(build(), 0) == 50


def test_a_replay_between_two_runs_sets_no_record(build, tmp_path):
    with record(game := build(), tmp_path / "tape"):
        game.step(9)
    best_after(game := build(), 5)
    assert best_after(play(game, tmp_path / "tape"), 0) == 5


def test_an_unsavable_value_does_not_hide_the_crash(build):
    def spoil(best: Best):
        best.points = print
        raise ZeroDivisionError

    with pytest.warns(UserWarning, match=r"Best\.points"), pytest.raises(ZeroDivisionError):
        build(spoil).run()


def test_a_replay_makes_no_folder(build, tmp_path):
    with record(game := build(menu), tmp_path / "tape"):
        play(game, Script().tap("s"))
    (later := build(menu)).resource(Saves).folder = tmp_path / "elsewhere"
    play(later, tmp_path / "tape")
    assert not (tmp_path / "elsewhere").exists()


def test_a_replay_finds_the_slots_of_each_folder(build, tmp_path):
    def profiles(saves: Saves, score: Score):
        for name in ("ann", "ann", "data", "ann", "data"):
            saves.folder = tmp_path / name
            score.log += f"{'quick' in saves:d}"

    build().resource(Saves).save("quick")
    with record(game := build(profiles), tmp_path / "tape"):
        game.step(2)
    assert play(build(profiles), tmp_path / "tape").resource(Score).log == "00101" * 2


def test_a_replay_draws_the_slots_that_were_drawn(build, tmp_path):
    def drawing(seen):
        game = build()
        game.add_system(lambda _: seen.append("quick" in game.resource(Saves)), after=Draw)
        return game

    build().resource(Saves).save("quick")
    with record(game := drawing([]), tmp_path / "tape"):
        game.step(2, draw=True)
    play(drawing(seen := []), tmp_path / "tape", draw=True)
    assert seen == [True, True]


def test_each_patch_that_drops_a_field_leaves_its_own_copy(release, tmp_path):
    def run(*names):
        best = make_dataclass("Best", [(name, int, 0) for name in names])()
        release(best, play=lambda: [setattr(best, n, len(names)) for n in names]).run(ticks=1)
        return (tmp_path / "data" / "persistent.data").read_bytes()

    first = run("points", "laps", "stars")
    with pytest.warns(UserWarning, match=r"Best\.stars"):
        second = run("points", "laps")
    with pytest.warns(UserWarning, match=r"Best\.laps"):
        run("points")
    run("points")
    copies = sorted((tmp_path / "data").glob("*.old*"))
    assert [copy.read_bytes() for copy in copies] == [first, second]


@dataclass
class Profile:
    best: int = 0
    volume: float = 1
    name: str = ""
    unlocks: set[str] = field(default_factory=set)


def change(resource, **values):
    return lambda: vars(resource).update(values)


@pytest.fixture
def stored(release):
    """The profile that a new run reads, after giving it these values."""

    def stored(**values):
        release(profile := Profile(), play=change(profile, **values)).run(ticks=1)
        return profile

    return stored


@pytest.fixture
def refusals(monkeypatch):
    """Opening the file is refused once for each item in this list."""
    refusals, real = [], open

    def refusing(path, *args, **options):
        if refusals and str(path).endswith("persistent.data"):
            raise PermissionError(13, refusals.pop())
        return real(path, *args, **options)

    monkeypatch.setattr(builtins, "open", refusing)
    return refusals


def others(tmp_path):
    names = {path.name for path in (tmp_path / "data").iterdir()}
    return sorted(names - {"persistent.data", "persistent.data.lock"})


def test_a_file_that_is_refused_once_is_read_before_the_first_tick(build, refusals, tmp_path):
    best_after(build(), 9)
    refusals.append("Permission denied")
    with pytest.warns(UserWarning, match="left alone"), record(game := build(), tmp_path / "tape"):
        assert best_after(game, 2) == 9
    assert best_after(build(), 0) == play(build(), tmp_path / "tape").resource(Best).points == 9
    assert others(tmp_path) == []


@pytest.mark.parametrize("until", ["the window closes", "the next run"])
def test_a_file_that_is_read_late_loses_nothing_on_either_side(
    release, stored, refusals, tmp_path, until
):
    stored(best=9000, unlocks={"sword"})
    refusals += ["Permission denied"] * (2 if until == "the window closes" else 99)
    game = release(mine := Profile(), play=change(mine, best=72, volume=0.5, unlocks={"cape"}))
    with pytest.warns(UserWarning, match="left alone"):
        game.run(ticks=1)
    refusals.clear()
    assert stored() == stored() == Profile(9000, 0.5, "", {"sword", "cape"})
    assert others(tmp_path) == []


def test_what_a_blind_change_replaces_is_in_a_copy(release, stored, refusals, tmp_path):
    stored(name="Ann")
    before = (tmp_path / "data" / "persistent.data").read_bytes()
    refusals += ["Permission denied"] * 2
    with pytest.warns(UserWarning, match="left alone|is copied"):
        release(mine := Profile(), play=change(mine, name="Bob")).run(ticks=1)
    assert stored().name == "Bob"
    assert (tmp_path / "data" / "persistent.data.old").read_bytes() == before


def test_changes_that_wait_for_the_file_carry_on_from_run_to_run(stored, refusals, tmp_path):
    stored(best=9000)
    refusals += ["Permission denied"] * 99
    with pytest.warns(UserWarning, match="left alone"):
        stored(volume=0.5), stored(name="Ann")
        assert stored() == Profile(0, 0.5, "Ann")
    assert len(others(tmp_path)) == 2  # one file and its lock
    refusals.clear()
    assert stored() == Profile(9000, 0.5, "Ann")


def test_two_copies_merge_by_field_and_a_replay_sees_the_others_change(release, stored, tmp_path):
    file = tmp_path / "data" / "persistent.data"
    stored(best=9000, unlocks={"sword"})
    theirs = file.read_bytes()
    file.unlink()

    def copy(meanwhile):
        game = Game(size=(16, 16), tick_rate=10, renderer="sdl")
        game.resource(Saves).folder = file.parent
        game.add_resource(mine := Profile(), persist=True)
        game.add_system(lambda: (meanwhile(), seen.append(mine.best), setattr(mine, "volume", 0.5)))
        return game

    seen = []
    with record(game := copy(lambda: seen or file.write_bytes(theirs)), tmp_path / "tape"):
        game.run(ticks=11)
    assert stored() == Profile(9000, 0.5, "", {"sword"})
    play(copy(lambda: None), tmp_path / "tape")
    assert seen == ([0] * 10 + [9000]) * 2


def test_the_file_is_not_written_while_another_copy_has_the_lock(stored, tmp_path, monkeypatch):
    monkeypatch.setattr("tickwork.app.saving.persistence._LOCK_TIMEOUT", 0)
    first = replace(stored(best=5))
    before = (file := tmp_path / "data" / "persistent.data").read_bytes()
    with FileLock(f"{file}.lock"):
        stored(volume=0.5)
    assert file.read_bytes() == before
    assert stored() == replace(first, volume=0.5)


def test_a_file_that_is_deleted_in_play_is_written_again(release, stored, tmp_path):
    stored(best=5)
    release(Profile(), play=(tmp_path / "data" / "persistent.data").unlink).run(ticks=1)
    assert stored().best == 5


def test_a_value_that_cannot_be_saved_costs_no_other_resource(release, stored):
    best, profile = Best(), Profile()
    game = release(
        best, profile, play=lambda: (set_points(best, print)(), change(profile, best=5)())
    )
    with pytest.warns(UserWarning, match=r"Best\.points"):
        game.run(ticks=1)
    assert stored().best == 5


COPY = """
import sys
from dataclasses import dataclass, field
from tickwork import Game, Saves

@dataclass
class Profile:
    unlocks: set[str] = field(default_factory=set)

game = Game(size=(16, 16), renderer="sdl")
game.resource(Saves).folder = sys.argv[1]
game.add_resource(profile := Profile(), persist=True)
names = (f"{sys.argv[2]}{n}" for n in range(25))
game.add_system(lambda: profile.unlocks.add(next(names)))
print(flush=True), input()
for _ in range(25):
    game.run(ticks=1)
"""


def test_copies_that_write_at_once_lose_nothing(stored, tmp_path):
    env = {**os.environ, "SDL_VIDEODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    command = sys.executable, "-c", COPY, tmp_path / "data"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "env": env}
    copies = [subprocess.Popen([*command, name], **pipes) for name in "abc"]
    for copy in copies:
        copy.stdout.readline()
    for copy in copies:
        copy.stdin.write(b"\n"), copy.stdin.flush()
    assert [(copy.communicate(timeout=60), copy.returncode)[1] for copy in copies] == [0, 0, 0]
    assert stored().unlocks == {f"{name}{n}" for name in "abc" for n in range(25)}


@pytest.mark.parametrize("patch", ["renamed", "retyped"])
def test_a_patch_without_its_migration_loses_nothing(release, patch):
    release(best := Best(), play=set_points(best, 9000)).run(ticks=1)
    changed = ("most", int, 0) if patch == "renamed" else ("points", str, "")
    cls = make_dataclass("Best", [changed, ("muted", bool, False)])
    with pytest.warns(UserWarning, match="Best .*points.* left alone"):
        release(best := cls(), play=change(best, muted=True)).run(ticks=1)
    step = (game := release(best := cls(), version=2)).resource(Saves).migrate(1)
    if patch == "renamed":
        step.rename_field("Best", "points", "most")
    else:
        step.convert("Best", lambda old: old | {"points": str(old["points"])})
    game.run(ticks=0)
    assert (int(getattr(best, changed[0])), best.muted) == (9000, True)


class Medal(Enum):
    GOLD = 1


@dataclass
class Cabinet:
    medals: list = field(default_factory=list)


def test_an_enum_in_a_bare_list_is_kept(release):
    release(cabinet := Cabinet(), play=lambda: cabinet.medals.append(Medal.GOLD)).run(ticks=1)
    release(cabinet := Cabinet()).run(ticks=0)
    assert cabinet.medals == [Medal.GOLD]


def test_a_type_that_a_new_run_could_not_find_leaves_the_last_good_value(release):
    class Ribbon(Enum):
        BLUE = 1

    release(cabinet := Cabinet(), play=lambda: cabinet.medals.append(Medal.GOLD)).run(ticks=1)
    with pytest.warns(UserWarning, match="Ribbon"):
        release(cabinet := Cabinet(), play=lambda: cabinet.medals.append(Ribbon.BLUE)).run(ticks=1)
    release(cabinet := Cabinet()).run(ticks=0)
    assert cabinet.medals == [Medal.GOLD]


def test_what_is_shared_stays_one_object_through_a_merge(release, tmp_path):
    bag = make_dataclass("Bag", [("items", list), ("held", object), ("coins", int)])
    new = lambda: bag([sword := Best()], sword, 0)  # noqa: E731
    release(first := new(), play=lambda: setattr(first.held, "points", 5)).run(ticks=1)
    theirs = (file := tmp_path / "data" / "persistent.data").read_bytes()
    file.unlink()
    release(mine := new(), play=lambda: (file.write_bytes(theirs), change(mine, coins=3)())).run(
        ticks=1
    )
    release(later := new()).run(ticks=0)
    assert later == bag([Best(5)], Best(5), 3) and later.held is later.items[0]


@dataclass
class Purse:
    coins: int = field(default=10, metadata={"merge": "sum"})


def test_coins_that_are_earned_while_the_file_cannot_be_read_are_counted_once(release, refusals):
    def earn(coins):
        purse = Purse()
        release(purse, play=lambda: setattr(purse, "coins", purse.coins + coins)).run(ticks=1)
        return purse.coins

    earn(9000)
    refusals += ["Permission denied"] * 99
    with pytest.warns(UserWarning, match="left alone"):
        assert (earn(70), earn(2)) == (80, 82)
    refusals.clear()
    assert earn(0) == earn(0) == 9082


@pytest.fixture
def purse(release, refusals):
    """A game whose file holds 100 coins and cannot be read. It earns some, and then does more."""

    def purse(coins=0, then=lambda: None, *more):
        def play():
            if game.resource(Time).tick == 0:
                game.resource(Purse).coins += coins
            elif game.resource(Time).tick == 2:
                then()

        game = release(Purse(), *more, play=play)
        game.resource(Persistence)._second = 1  # so that every tick tries the file
        return game

    purse(90).run(ticks=1)
    refusals += ["Permission denied"] * 99
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*(left alone|not kept)")
        yield purse


def coins(game, ticks=0):
    game.run(ticks=ticks)
    return game.resource(Purse).coins


def test_a_second_copy_leaves_what_a_running_one_has_pending(purse, refusals, tmp_path):
    def second_copy():
        refusals.clear()
        persistence = purse().resource(Persistence)
        persistence._loop.listening = True  # as with a window, of which a process has one
        persistence.opened(), persistence.closed()

    assert coins(purse(7, second_copy), 4) == coins(purse()) == 107
    assert others(tmp_path) == []


@pytest.mark.parametrize("readable", [False, True])
def test_a_second_run_does_not_add_what_another_copy_took_meanwhile(purse, refusals, readable):
    assert coins(first := purse(7), 1) == 17
    if readable:
        refusals.clear()
    purse(1).run(ticks=1)
    assert coins(first) == (108 if readable else 18)
    refusals.clear()
    assert coins(first) == coins(purse()) == 108


def test_a_value_that_cannot_be_saved_does_not_double_what_is_pending(purse, refusals):
    purse(7, set_points(best := Best(), 3), best).run(ticks=3)
    with pytest.raises(SaveError):
        purse(0, set_points(best := Best(), print), best).run(ticks=4)
    refusals.clear()
    game = purse(0, list, best := Best())
    assert (coins(game), best.points) == (107, 3)


def test_a_pending_file_that_will_not_go_at_once_is_counted_once(purse, refusals, monkeypatch):
    def unlink(path, **options):
        monkeypatch.setattr(Path, "unlink", real)
        raise PermissionError(13, "Permission denied")

    purse(7).run(ticks=1)
    refusals.clear()
    real, game = Path.unlink, purse()
    monkeypatch.setattr(
        Path, "unlink", lambda p, **o: (unlink if ".pending-" in p.suffix else real)(p, **o)
    )
    assert coins(game, 2) == coins(purse()) == 107


@pytest.mark.parametrize("readable", [False, True])
def test_a_pending_file_that_a_crash_leaves_is_counted_once(purse, refusals, tmp_path, readable):
    purse(7).run(ticks=1)
    (file,) = (each for each in (tmp_path / "data").iterdir() if ".pending-" in each.suffix)
    data = file.read_bytes()
    if readable:
        refusals.clear()
    purse().run(ticks=0)
    file.write_bytes(data)  # as if the game had died just before deleting it
    refusals.clear()
    assert coins(purse()) == coins(purse()) == 107
    assert others(tmp_path) == []


def test_a_pending_file_that_never_goes_is_counted_once(purse, refusals, monkeypatch):
    def unlink(path, **options):
        if ".pending-" in path.suffix:
            raise PermissionError(13, "Permission denied")
        real(path, **options)

    real = Path.unlink
    monkeypatch.setattr(Path, "unlink", unlink)
    assert [coins(purse(n), 3) for n in (7, 1)] == [17, 18]
    refusals.clear()
    assert [coins(purse(n), 3) for n in (0, 1, 0, 1)] == [108, 109, 109, 110]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "one.save"


@pytest.fixture
def fading():
    """A game whose `Best.points` is on its way to 100, one a tick."""

    def fading(delay=0):
        game = Game(rewind=1)
        game.add_resource(Best(), persist=True)
        game.world.spawn(Fade(Best, "points", 100, rate=60, delay=delay))
        game.step(10)
        return game

    return fading


@pytest.mark.parametrize("delay", [0, 0.25])
@pytest.mark.parametrize("back", ["load", "rewind"])
def test_a_fade_that_is_put_back_spares_a_newer_value_and_still_ends(fading, path, back, delay):
    (game := fading(delay)).save(path)
    game.world.kill(game.world.single(Fade)[0])
    game.step()
    game.resource(Best).points = 150
    game.load(path) if back == "load" else game.rewind(3)
    ended = []
    game.add_system(lambda: ended.extend(game.world.events(FadeEnded)))
    game.step(120)
    assert (game.resource(Best).points, len(ended), game.world.count(Fade)) == (150, 1, 0)


@pytest.mark.parametrize("how", ["unchanged", "still running", "restart"])
def test_a_fade_goes_on_where_the_player_has_set_nothing(fading, path, how):
    (game := fading()).save(path)
    if how == "unchanged":
        game.world.kill(game.world.single(Fade)[0])
    game.step(5)
    game.restart() if how == "restart" else game.load(path)
    game.step(120)
    assert game.resource(Best).points == 100
