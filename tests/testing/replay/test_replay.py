import dataclasses
import runpy
from pathlib import Path

import pytest

from tickwork import (
    Body,
    Circle,
    Game,
    Immortal,
    Input,
    KillAtRest,
    Packed,
    Physics,
    Position,
    Sprite,
    TickworkError,
    Time,
    Velocity,
    chain,
)
from tickwork.app.rooms.rooms import Rooms
from tickwork.app.saving.save_load import SaveLoad
from tickwork.ecs.fields import Index
from tickwork.physics.settings import Settings
from tickwork.state import entities, recording, schema
from tickwork.state.parts import Part
from tickwork.state.schema import Array
from tickwork.testing import Script, assert_no_hidden_state, play, record

FIXTURES = Path(__file__).parents[2] / "fixtures"
OLD = FIXTURES / "format-1" / "errand.replay"
ERRAND = runpy.run_path(str(FIXTURES / "errand.py"), run_name=__name__)
build, SCRIPT = ERRAND["build"], ERRAND["SCRIPT"]


@pytest.fixture(autouse=True)
def tape(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path / "tape"


def recorded(game, script, tape):
    with record(game, tape):
        return play(game, script)


def test_restart_rewind_rooms_and_loads_replay_with_another_seed_and_another_save(tape):
    game = recorded(build(seed=3), SCRIPT, tape)
    build(seed=9).save("errand.save")
    save = Path("errand.save").read_bytes()
    assert build(seed=4).checksum() != build(seed=3).checksum()
    assert play(build(seed=4), tape, draw=True).checksum() == game.checksum()
    assert_no_hidden_state(build, tape)
    assert Path("errand.save").read_bytes() == save


def test_a_recording_can_start_in_mid_game_with_a_press_waiting(tape):
    game = play(build(seed=3), Script().hold("right", ticks=9).press("left"))
    recorded(game, Script().wait(5), tape)
    assert game.resource(Input).held("left")
    recorded(game, Script().tap("z").wait(40).tap("r").wait(3), tape)
    assert play(build(), tape).checksum() == game.checksum()


def test_a_difference_names_the_first_checked_tick_and_the_types(tape):
    recorded(build(), Script().wait(40).tap("x").wait(60), tape)

    def nudge(game: Game, keys: Input):
        game.world.single(Position)[1].y += keys.pressed("x")

    game = build()
    game.add_system(nudge)
    with pytest.raises(AssertionError, match=r"at tick 60 in Position; it last agreed at tick 30$"):
        play(game, tape)


def test_the_format_1_recording_replays():
    game = play(build(), OLD)
    assert game.world.name == "cellar"
    assert game.world.single(ERRAND["Hero"], Position)[2].x == 60
    assert sum(step.check is not None for step in recording.read(OLD).steps) == 7


def grow(game, monkeypatch):
    """Give the engine two parts, a field in Settings and one in every packed component."""
    wind = dataclasses.make_dataclass(
        "Wind", [("wind", float, 0.0)], bases=(Settings,), frozen=True
    )
    new, pack = Part(int, lambda: 7, lambda _: None), entities.pack_columns
    game.resource(SaveLoad).snapshots._parts["Weather"] = new
    for room in game.resource(Rooms).all.values():
        old = room.parts["Physics"]
        room.parts["Physics"] = old._replace(
            read=lambda old=old: wind(**dataclasses.asdict(old.read()))
        )
        room.parts["fog"] = new
    column = {"new": Array("<f8", 0, bytes(8))}
    monkeypatch.setattr(entities, "pack_columns", lambda *args: column | pack(*args))
    return game


def test_what_the_engine_has_gained_is_no_difference_and_hides_none(monkeypatch):
    before = build().checksum()
    assert grow(build(), monkeypatch).checksum() != before
    assert play(grow(build(), monkeypatch), OLD).world.name == "cellar"
    game = grow(build(), monkeypatch)
    game.add_system(lambda world: setattr(game.resource(Physics), "gravity", (0, 1)))
    with pytest.raises(AssertionError, match=r"at tick 30 in Physics\b"):
        play(game, OLD)


def test_a_new_field_in_a_plain_component_a_tag_or_a_nested_value_is_no_difference(tape):
    def make(*new, size=1):
        inner = dataclasses.make_dataclass("Inner", [*new, ("size", int, size)])
        outer = dataclasses.make_dataclass("Outer", [*new, ("items", list, None)])
        tag = dataclasses.make_dataclass("Tag", new)
        game = Game()
        game.add_system(lambda world: world.spawn(tag(), outer(items=[inner()])))
        return game

    recorded(make(), Script().wait(3), tape)
    assert play(make(("new", int, 5)), tape).world.count() == 3
    with pytest.raises(AssertionError, match=r"in Outer$"):
        play(make(("new", int, 5), size=2), tape)


def test_touching_bodies_replay_from_any_tick(tape):
    def heap(seed):
        game = Game(size=(60, 200), seed=seed)
        game.resource(Physics).gravity = 0, 900
        game.resource(Physics).enclose()
        for i in range(12):
            look = Sprite.box(14, 14, "red")
            game.world.spawn(Position(20 + i % 3 * 9, 190 - 15 * i), Velocity(), look, Body())
        return game

    game = heap(0)
    for _ in range(2):
        recorded(game, Script().wait(45), tape)
        assert play(heap(1), tape).checksum() == game.checksum()
    assert_no_hidden_state(lambda: heap(0), Script().wait(90), every=7)


def test_a_truncated_recording_plays_as_far_as_it_is_whole(tape):
    data, lengths = OLD.read_bytes(), []
    for size in range(0, len(data), 997):
        tape.write_bytes(data[:size])
        try:
            lengths.append(len(recording.read(tape).steps))
        except TickworkError as error:
            assert not lengths and ("truncated" in str(error) or size == 0)
        else:
            play(build(), tape)
    assert lengths == sorted(lengths) and len(set(lengths)) > 5


def test_any_changed_byte_is_refused_and_the_game_is_untouched(tape):
    data, game = OLD.read_bytes(), build()
    for at in [*range(40), *range(40, len(data), 53), len(data) - 1]:
        tape.write_bytes(data[:at] + bytes([data[at] ^ 16]) + data[at + 1 :])
        with pytest.raises(TickworkError, match="tape cannot be replayed"):
            play(game, tape)
    assert game.checksum() == build().checksum()


def changed_at_tick_5(change):
    game = Game(seed=1)
    hero = game.world.spawn(Position(), KillAtRest(seconds=99), Velocity())

    def meddle(time: Time):
        if time.tick == 5:
            change(game.world, hero)

    game.add_system(meddle)
    return game


def test_working_memory_is_no_difference(tape):
    first = recorded(changed_at_tick_5(lambda *_: None), Script().wait(9), tape)
    game = changed_at_tick_5(lambda world, hero: setattr(world.get(hero, KillAtRest), "rested", 7))
    assert play(game, tape).checksum() != first.checksum()


def test_a_new_built_in_type_is_a_difference_only_within_a_revision(tape, monkeypatch):
    class Mine: ...

    def gaining(component):
        return changed_at_tick_5(lambda world, hero: world.add(hero, component))

    recorded(changed_at_tick_5(lambda *_: None), Script().wait(9), tape)
    with pytest.raises(AssertionError, match="in Immortal"):
        play(gaining(Immortal()), tape)
    assert play(gaining(Immortal()), tape, check=False).resource(Time).tick == 9
    monkeypatch.setattr("tickwork.state.vocabulary.REVISION", schema.REVISION + 1)
    play(gaining(Immortal()), tape)
    with pytest.raises(AssertionError, match="in Mine"):
        play(gaining(Mine()), tape)


def test_neither_the_order_of_fields_nor_their_width_is_a_difference(tape):
    def game_with(names, count):
        plain = dataclasses.make_dataclass("Plain", [(name, int, ord(name)) for name in names])
        fields = {"__annotations__": dict.fromkeys(names, int), "a": count, "b": 2}
        game = Game(seed=1)
        game.world.spawn(plain(), type(Packed)("Columns", (Packed,), fields)())
        game.add_resource(plain())
        return game

    assert game_with("ab", 1).checksum() == game_with("ba", 1).checksum()
    recorded(game_with("ab", Index(1)), Script().wait(2), tape)
    play(game_with("ba", 1), tape)


def test_a_recording_with_joints_agrees_after_the_build_has_changed(tmp_path):
    def build(marker):
        game = Game()
        game.resource(Physics).gravity = 0, 900
        chain(game.world, (0, 0), (200, 0), links=10, link=Body(Circle(5)), sag=20)
        game.world.spawn(Position(marker, 0))
        return game

    with record(game := build(1), tmp_path / "swing.replay"):
        game.step(30)
    play(again := build(2), tmp_path / "swing.replay")
    assert again.world.get(1, Position) == game.world.get(1, Position)
