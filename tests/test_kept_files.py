"""What players stored with a release opens, whole, in this one. See docs/compatibility.md."""

import itertools
import shutil
from contextlib import closing
from pathlib import Path

import errand
import kept_files
import numpy as np
import pytest
import recordings
import sample_game
import timer_game
import tour
from msgspec import msgpack

from tickwork import Position, Time, Timer
from tickwork.state import recording
from tickwork.testing.replay import Player, machine

FOLDERS = {number: Path(__file__).parent / "fixtures" / f"format-{number}" for number in (1, 2)}
KEPT = FOLDERS[1]
FIRST_DEMOS = "bricks", "horde", "manor", "pile", "platformer", "playground", "swarm"
DEMOS = [(1, name) for name in FIRST_DEMOS]
DEMOS += [(2, name) for name in (*FIRST_DEMOS, "cards", "dungeon")]
IGNORED = {
    # Terrain.cuts holds only the cuts that show.
    (1, "playground"): {"Terrain"},
}
"""By recording, the types and parts whose checks a corrected rule has changed."""
RENAMED = {"tickwork.BoxStyle": "tickwork.ui.Theme"}
MOVED = "effect", "effect_amount"
"""Fields that a load makes into something else, which state/test_room_effects.py follows."""


def state_of(path):
    data = path.read_bytes()
    state = msgpack.decode(data[56 + int.from_bytes(data[12:16], "little") :])
    for description in state.get("types", {}).values():
        for field, annotation in description.get("fields", {}).items():
            if "ndarray" in annotation or "NDArray" in annotation:  # NumPy's versions word it apart
                description["fields"][field] = "ndarray"
    return state


def assert_within(old, new, place="the state"):
    """Everything that the old one says, the new one says too. It may have more fields."""
    if old == new or (isinstance(old, str) and RENAMED.get(old) == new):
        return
    if isinstance(old, bytes):  # packed bytes, or else data that had to be the same
        old, new = msgpack.decode(old), msgpack.decode(new)
    if isinstance(old, dict):
        if "fields" in old and "values" in old:  # rows of a dataclass
            old, new = ({**each, "fields": 0, "values": rows_of(each)} for each in (old, new))
        if "arrays" in old:  # a field may have been widened
            old, new = ({**each, "arrays": numbers_of(each)} for each in (old, new))
        for key in old.keys() - {"revision", "named_rooms", *MOVED}:  # those are the writer's
            assert_within(old[key], new[RENAMED.get(key, key)], f"{place}, {key}")
    else:
        assert isinstance(old, list) and len(old) == len(new), place
        for one, other in zip(old, new, strict=True):
            assert_within(one, other, place)


def numbers_of(group):
    return {
        field: [width, np.frombuffer(data, dtype).tolist(), *texts]
        for field, (dtype, width, data, *texts) in group["arrays"].items()
    }


def rows_of(group):
    return [dict(zip(group["fields"], row, strict=True)) for row in msgpack.decode(group["values"])]


@pytest.mark.parametrize(
    ("number", "name"), [*DEMOS, *itertools.product(FOLDERS, ("sample", "built-ins"))]
)
def test_a_save_loads_and_loses_nothing(number, name, tmp_path):
    if (number, name) in DEMOS:
        game = kept_files.as_released(number, name, tmp_path)
    else:
        game = kept_files.built_ins(tmp_path)
    game.load(kept := FOLDERS[number] / f"{name}.save")
    game.save(tmp_path / "again.save")
    assert_within(state_of(kept), state_of(tmp_path / "again.save"))
    if name != "built-ins":  # whose ids and names lead nowhere
        game.renderer = "sdl"
        game.step(3, draw=True)


def replayed(number, name, scratch, ignored, *, verify=True):
    game = kept_files.as_released(number, name, scratch)
    with closing(Player(game, FOLDERS[number] / f"{name}.replay", verify=verify)) as player:
        player.ignored = ignored
        game.step(player.left)
    return game, player


@pytest.mark.parametrize(("number", "name"), DEMOS)
def test_a_recording_plays_and_its_checks_agree(number, name, tmp_path):
    game, player = replayed(number, name, tmp_path, IGNORED.get((number, name), ()))
    if difference := player.difference:
        assert recordings.is_from_elsewhere(player), str(difference)
        game, player = replayed(number, name, tmp_path, (), verify=False)
    assert (player.played, player.recording.complete) == (kept_files.TICKS, True)
    clock = msgpack.decode(state_of(FOLDERS[number] / f"{name}.save")["parts"]["Time"])
    assert game.resource(Time).tick == clock["tick"]
    if difference:
        pytest.skip(f"it plays, but is from another system, NumPy or pymunk: {difference}")
    assert player.checks == kept_files.TICKS // 30


@pytest.mark.parametrize(
    ("here", "outcome"),
    [
        ("Linux x86_64 SSE2, tickwork 99, numpy {numpy}, pymunk {pymunk}", AssertionError),
        ("Darwin arm64, tickwork 0.1.0, numpy {numpy}, pymunk {pymunk}", pytest.skip.Exception),
        ("Linux x86_64, tickwork 0.1.0, numpy 99, pymunk {pymunk}", pytest.skip.Exception),
        ("Linux x86_64, tickwork 0.1.0, numpy {numpy}, pymunk 99", pytest.skip.Exception),
    ],
)
def test_only_another_system_numpy_or_pymunk_excuses_a_mismatch(here, outcome, monkeypatch):
    there = recording.read(KEPT / "errand.replay").opening.platform
    versions = dict(each.split() for each in there.split(", ")[1:])
    monkeypatch.setattr(machine, "describe", lambda: here.format(**versions))
    (game := errand.build()).add_system(lambda world: world.spawn(Position()))
    with pytest.raises((AssertionError, pytest.skip.Exception), match="at tick") as caught:
        recordings.replay(game, KEPT / "errand.replay")
    assert caught.type is outcome


@pytest.mark.parametrize("meddle", [False, True])
def test_a_flag_that_has_become_a_count_is_checked_by_its_value(meddle):
    game = timer_game.build()
    if meddle:
        game.add_system(lambda: setattr(game.world.get(2, Timer), "ready", 1))
    with closing(Player(game, KEPT / "timers.replay")) as player:
        game.step(player.left)
    assert (player.difference and player.difference.labels) == (["Timer"] if meddle else None)
    assert meddle or player.checks == 2


def test_a_long_game_with_every_rule_plays_as_it_was_recorded():
    player = recordings.replay(tour.build(), tour.RECORDING)
    assert (player.played, player.checks) == (tour.TICKS, tour.TICKS // 30)


@pytest.mark.parametrize("number", FOLDERS)
def test_persistent_resources_and_snapshots_are_read(number, tmp_path):
    shutil.copy(FOLDERS[number] / "persistent.data", tmp_path)
    game = kept_files.keepsakes(tmp_path)
    game.run(ticks=0)
    assert game.resource(sample_game.Score).points == 42
    game.world.restore((FOLDERS[number] / "world.snapshot").read_bytes())
    assert game.world.single(sample_game.Heat, Position) == (1, sample_game.Heat(5), Position(6, 7))
