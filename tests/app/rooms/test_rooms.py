import gc
import sys
import tracemalloc
import weakref
from dataclasses import dataclass

import pygame
import pytest

from tickwork import (
    Animation,
    AnimationEnded,
    Attached,
    Audio,
    Body,
    Camera,
    Frames,
    Game,
    Global,
    Input,
    Overlay,
    Physics,
    Position,
    Random,
    Reap,
    RoomEntered,
    RoomLeft,
    Sprite,
    Text,
    TickworkError,
    Time,
    Timer,
    Velocity,
    World,
    kernels,
)
from tickwork.app.rooms.rooms import Rooms
from tickwork.app.saving.save_load import SaveLoad
from tickwork.assets import ART
from tickwork.ecs.table import Table


@dataclass
class Note:
    words: str = ""


def once(game, action, **options):
    """Run a tick in which a system does something."""

    def system():
        action()

    game.add_system(system, **options)
    try:
        game.step()
    finally:
        game.remove_system(system)


def pixels(game):
    return pygame.image.tobytes(game.screenshot(), "RGB")


def test_a_room_has_its_own_camera_physics_and_events_and_shares_the_rest():
    game = Game()
    cave = game.room("cave")
    assert game.room("cave") is cave and game.room("main") is game.world
    game.add_resource(Note())
    shared = {cls: game.resource(cls) for cls in (Time, Input, Random, Note)}
    own = {cls: game.resource(cls) for cls in (World, Camera, Physics)}
    assert [game.world.spawn(), cave.spawn(), game.world.spawn()] == [1, 2, 3]
    game.world.emit(Note())
    game.enter("cave")
    assert game.world is cave and cave.events(Note) == []
    assert all(game.resource(cls) is was for cls, was in shared.items())
    for cls, was in own.items():
        assert game.resource(cls) is not was and game.resource(cls, room="main") is was


def test_only_the_current_room_ticks():
    game = Game()
    main, cave = game.world, game.room("cave")
    a, b = (room.spawn(Position(), Velocity(60, 0)) for room in (main, cave))
    game.step(2)
    game.enter("cave")
    game.step(5)
    assert (main.get(a, Position).x, cave.get(b, Position).x) == (2, 5)


def test_title_visited_and_the_events_of_coming_and_going():
    game, heard = Game(), []
    cave = game.room("cave")
    assert (cave.name, cave.title, cave.visited, game.world.visited) == (
        "cave",
        "cave",
        False,
        True,
    )
    cave.title = "The Cave"
    game.add_system(lambda w: heard.extend(w.events(RoomLeft) + w.events(RoomEntered)))
    for name in ("cave", "cave", "main"):
        game.enter(name)
        game.step(2)
    game.push("pause")
    assert game.world.events(RoomEntered) == [RoomEntered("pause", "main", True)]
    game.pop()
    game.step()
    assert heard == [
        *(RoomLeft("main"), RoomEntered("cave", "main", True)),
        *(RoomLeft("cave"), RoomEntered("main", "cave", False)),
        RoomLeft("pause"),
    ]
    assert (cave.title, cave.visited) == ("The Cave", True)


def test_a_moved_entity_keeps_its_id_components_body_and_attachments():
    game = Game()
    main = game.world
    hero = main.spawn(Position(50, 50), Velocity(60, 0), Sprite.disc(5, "red"), Body(), Note("a"))
    label = main.spawn(Attached(hero, 0, -20), Text("Hero"))
    spark = main.spawn(Attached(label, 3, 0))
    game.step(draw=True)
    before = pixels(game)
    live = {cls: main.get(hero, cls) for cls in (Position, Body, Note)}
    game.move(hero, "cave")
    assert not any(map(main.alive, (hero, label, spark)))
    assert not any(pixels(game))
    game.enter("cave")
    assert pixels(game) == before
    assert all(game.world.get(hero, cls) is part for cls, part in live.items())
    game.world.get(label, Text).text = "Heroine"
    assert pixels(game) != before
    wall = game.world.spawn(Position(80, 50), Sprite.box(10, 99, "grey"), Body(mass=0))
    game.step(40)
    assert [hit.b for hit in game.resource(Physics).touching(hero)] == [wall]
    assert live[Position].x == pytest.approx(70, abs=0.5)
    assert game.world.get(spark, Position).x == pytest.approx(live[Position].x + 3)


@pytest.mark.parametrize("ticks", [10, 120], ids=["awake", "asleep"])
def test_what_rested_on_a_moved_body_falls(ticks):
    game = Game()
    physics = game.resource(Physics)
    physics.gravity = 0, 900
    physics.enclose()
    low, high = (
        game.world.spawn(Position(99, y), Sprite.box(20, 20, "red"), Body()) for y in (350, 330)
    )
    game.step(ticks)
    assert [hit.b for hit in physics.touching(high)] == [low]
    game.move(low, "cave")
    assert list(physics.touching(Body)) == []
    game.step()
    assert list(physics.separations(Body)) == list(physics.contacts(Body)) == []
    game.step(60)
    assert [hit.wall for hit in physics.touching(high)] == ["bottom"]


def test_a_pushed_room_freezes_the_one_below_which_loses_no_event():
    game, ran = Game(), []
    ball = game.world.spawn(Position(), Velocity(60, 0))
    game.add_system(lambda world: ran.append(("any", world.events(Note))))
    game.add_system(lambda world: ran.append(("pause", world.events(Note))), room="pause")
    once(game, lambda: (game.world.emit(Note("kept")), game.push("pause")))
    game.step(2)
    assert game.room("main").get(ball, Position).x == 1
    game.pop()
    game.step(2)
    assert ran == [("any", []), ("pause", []), ("pause", []), ("any", [Note("kept")]), ("any", [])]


def paused(renderer, draw):
    game = Game(size=(160, 90), background="navy", renderer=renderer)
    game.resource(Camera).x += 10
    game.world.spawn(Position(70, 45, z=9), Velocity(60, 0), Sprite.box(60, 60, "red"))
    game.world.spawn(Position(80, 30), Overlay(), Sprite.box(150, 6, "green"))
    menu = game.room("pause")
    menu.spawn(Position(80, 35, z=-9), Sprite.box(70, 30, "white"))
    menu.spawn(Position(80, 35), Text("Paused", colour="black"))
    menu.spawn(Position(20, 70), Velocity(180, 0), Sprite.disc(6, "gold"), Overlay())
    for change in (
        lambda: game.step(3, draw),
        lambda: game.push("pause"),
        lambda: game.step(5, draw),
        lambda: game.room("main").spawn(Position(150, 80), Sprite.disc(4, "cyan")),
        lambda: game.move(1, "pause"),
        lambda: game.step(2, draw),
        game.pop,
        lambda: game.enter("pause"),
        game.restart,
    ):
        change()
        yield game


@pytest.mark.parametrize("renderer", ["sdl", "compiled"])
def test_a_pushed_room_is_drawn_over_the_frozen_one(renderer):
    if renderer == "compiled" and not kernels.available():
        pytest.skip("needs Numba")
    for stage, game in enumerate(paused(renderer, True)):
        fresh = next(g for at, g in enumerate(paused("sdl", False)) if at == stage)
        assert pixels(game) == pixels(fresh), stage
        if stage == 2:
            page = game.screenshot()
            spots = {(48, 30): "white", (10, 30): "green", (33, 55): "red", (32, 55): "navy"}
            assert all(page.get_at(at) == pygame.Color(name) for at, name in spots.items())


def test_requests_wait_for_reap_and_then_happen_in_order(tmp_path):
    game, seen = Game(), []
    hero, doomed = game.world.spawn(), game.world.spawn()
    game.add_system(lambda world: seen.append((world.name, world.alive(hero))), after=Reap)

    def ask():
        game.move(doomed, "nowhere")
        game.world.kill(doomed)
        game.move(hero, "cave")
        game.enter("cave")
        game.save(tmp_path / "save")
        game.push("pause")
        game.push("options")
        game.pop()
        game.quit()

    game.add_system(ask, room="main")
    game.step(9)
    assert seen == [("main", True)]
    assert (game.world.name, game.resource(Time).tick) == ("pause", 1)
    assert "nowhere" not in game.resource(Rooms).all
    game.load(tmp_path / "save")
    assert game.world.name == "cave" and game.world.alive(hero)
    assert "pause" not in game.resource(Rooms).all


@pytest.mark.parametrize("how", ["load", "restart", "rewind"])
def test_a_push_after_a_restore_in_one_tick_lies_over_the_restored_room(how, tmp_path):
    game = Game(rewind=1)
    game.save(tmp_path / "save")
    game.step()
    game.enter("cave")
    arguments = {"load": [tmp_path / "save"], "restart": [], "rewind": [1]}[how]
    once(game, lambda: (getattr(game, how)(*arguments), game.push("title")))
    assert game.world.name == "title"
    game.pop()
    assert game.world.name == "main"


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda game: game.pop(), "no pushed room"),
        (lambda game: game.push("main"), "already open"),
        (lambda game: game.enter(3), "name"),
        (lambda game: game.move(99, "new"), "99"),
        (lambda game: game.move(1, None), "name"),
        (lambda game: game.move(2, "new"), "attached to 1"),
        (lambda game: game.resource(Camera, room="mian"), "'main'"),
        (lambda game: game.resource(Camera, room="attic"), "game.room"),
    ],
)
def test_a_bad_request_says_why_and_changes_nothing(call, words):
    game = Game()
    game.world.spawn(Attached(game.world.spawn(Position())))
    before = game.checksum()
    with pytest.raises(TickworkError, match=words):
        call(game)
    assert game.checksum() == before


@pytest.mark.parametrize(
    ("pushed", "pops", "left_in"),
    [("a", (1, 1), "main"), ("ab", (1, 1), "a"), ("ab", (2,), "main"), ("abc", (1, 2), "a")],
)
def test_two_systems_that_pop_in_one_tick_close_one_room(pushed, pops, left_in):
    def popper(times):
        return lambda: [game.pop() for _ in range(times)]

    game = Game()
    for name in pushed:
        game.push(name)
    game.add_system(*map(popper, pops), room=pushed[-1])
    game.step()
    assert game.world.name == left_in


def test_two_systems_that_push_one_room_open_it_once_each_time():
    game = Game()
    game.add_system(lambda: game.push("menu"), lambda: game.push("menu"), room="main")
    for _ in range(2):
        game.step()
        assert game.world.name == "menu"
        game.pop()
        assert game.world.name == "main"


def test_a_failed_tick_drops_its_requests_and_makes_no_room():
    game = Game()
    hero = game.world.spawn()
    before = game.checksum()
    with pytest.raises(ZeroDivisionError):
        once(game, lambda: (game.move(hero, "a"), game.enter("b"), game.push("c"), 1 / 0))
    assert game.checksum() == before
    with pytest.raises(TickworkError, match="no pushed room"):
        game.pop()


def test_nothing_moves_under_another_rooms_columns():
    game = Game()
    hero = game.room("cave").spawn(Position())
    with game.room("cave").columns(Position), pytest.raises(TickworkError, match="columns"):
        game.move(hero, "main")
    assert game.room("cave").alive(hero)


def furnish(game, rooms):
    for number in range(rooms):
        game.room(f"{number}").spawn(Position(), Velocity(1, 1), Sprite.disc(3, "red"), Body())


def test_idle_rooms_cost_no_calls():
    def calls(rooms):
        game, events = Game(renderer="sdl"), []
        game.world.spawn(Position(), Velocity(60, 0), Sprite.disc(3, "red"))
        furnish(game, rooms)
        game.step(3, draw=True)
        gc.collect()
        sys.setprofile(lambda _frame, event, _arg: events.append(event))
        try:
            game.step(3, draw=True)
        finally:
            sys.setprofile(None)
        return events.count("call")

    assert 0 < calls(100) == calls(1)


def test_idle_rooms_are_small_and_go_with_their_game():
    game = Game()
    furnish(game, 1)
    tracemalloc.start()
    try:
        furnish(game, 100)
        used = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert used < 100 * 32_000  # 29.5 kB each on Python 3.11, and 30.4 on 3.15
    note = weakref.ref(game.room("7").get(game.room("7").spawn(Note()), Note))
    del game
    gc.collect()
    gc.collect()  # the first releases the esper contexts, which hold the components
    assert note() is None


def test_a_room_made_after_a_save_goes_on_loading_it_even_before_the_first_tick(tmp_path):
    game = Game()
    game.save(tmp_path / "early")
    saved = game.checksum()
    game.room("later").spawn(Position())
    game.load(tmp_path / "early")
    assert game.checksum() == saved


def test_a_global_entity_is_always_in_the_current_room(tmp_path):
    game = Game()
    clock = game.room("attic").spawn(Global(), Timer(9), Position())
    hand, local = game.room("attic").spawn(Attached(clock)), game.world.spawn(Timer(9))
    game.step(6)
    game.save(tmp_path / "save")
    game = Game()
    game.load(tmp_path / "save")
    for change in (lambda: game.enter("cave"), lambda: game.push("menu"), game.pop):
        change()
        assert game.world.alive(clock)
        assert game.world.alive(hand)
        game.step(6)
    assert game.world.get(clock, Timer).elapsed == pytest.approx(0.4)
    assert game.room("main").get(local, Timer).elapsed == pytest.approx(0.1)
    with pytest.raises(TickworkError, match="is Global"):
        game.move(clock, "main")
    game.world.remove(clock, Global)
    game.enter("main")
    assert game.room("cave").alive(clock)


@pytest.mark.parametrize("first", [True, False])
def test_a_restore_drops_what_other_systems_ask_of_the_old_state(first):
    game = Game(rewind=1)
    hero, due = game.world.spawn(Position()), []
    game.step(3)
    saved = game.checksum()
    game.step(2)
    systems = [lambda: game.rewind(2), lambda: (game.move(hero, "cave"), game.enter("cave"))]
    game.add_system(*systems[:: 1 if first else -1], when=lambda: not due)
    game.step()
    assert game.checksum() == saved


def test_an_animation_that_ends_as_its_entity_moves_is_heard_of_in_the_new_room():
    game = Game()
    run = {"puff": Frames([0], seconds=1 / 60, loop=False)}
    game.assets.add_sheet("smoke", pygame.Surface((4, 4)), cell=(4, 4), animations=run)
    goes, stays = game.world.spawn_many(2, Sprite("smoke"), Animation("puff")).tolist()
    once(game, lambda: (game.move(goes, "cave"), game.enter("cave")))
    assert game.world.events(AnimationEnded) == [AnimationEnded(goes, "puff")]
    assert game.room("main").events(AnimationEnded) == [AnimationEnded(stays, "puff")]


def test_a_global_child_stays_with_an_ordinary_parent():
    game = Game()
    child = game.world.spawn(Global(), Attached(game.world.spawn(Position())))
    game.push("menu")
    game.step(2)
    game.pop()
    game.step()
    assert game.world.alive(child)


def test_a_removed_room_frees_all_that_it_held():
    game = Game(max_entities=4, renderer="sdl")
    game.assets.add_sound("hum", ART / "bricks/serve.wav")
    worlds, sizes = [], []
    for level in range(30):
        left = game.world.name
        game.room(f"level{level}").spawn_many(2, Position(), Sprite.disc(3, "red"), Body())
        game.enter(f"level{level}")
        game.resource(Audio).play("hum", loop=True, at=(0, 0))
        once(game, lambda left=left: game.remove_room(left))
        game.step(draw=True)
        worlds.append(weakref.ref(game.resource(Table)))
        sizes.append(len(game.resource(SaveLoad).encoded()))
    gc.collect()
    gc.collect()
    assert sum(world() is not None for world in worlds) <= 2
    assert sizes[-1] <= sizes[12] + 8


def test_a_removed_room_stays_away_after_a_load_and_returns_with_its_hooks_on_restart(tmp_path):
    def build():
        game, heard = Game(), []
        game.room("lesson").spawn(Note("kept"))
        game.room("lesson").on_remove(Note, lambda _, note: heard.append(note.words))
        return game, heard

    game, _ = build()
    lesson = game.room("lesson")
    game.step()
    game.remove_room("lesson")
    with pytest.raises(TickworkError, match="lesson"):
        lesson.spawn()
    game.save(tmp_path / "save")
    other, heard = build()
    other.load(tmp_path / "save")
    assert other.checksum() == game.checksum()
    other.restart()
    other.room("lesson").clear()
    assert heard == ["kept"]


@pytest.mark.parametrize(("name", "words"), [("main", "open"), ("cave", "no room")])
def test_only_a_closed_room_that_exists_can_be_removed(name, words):
    with pytest.raises(TickworkError, match=words):
        Game().remove_room(name)


def test_a_global_entity_is_fetched_from_a_room_that_was_removed_and_made_again():
    game = Game()
    for _ in range(2):
        clock = game.room("cave").spawn(Global())
        game.step()
        assert game.world.alive(clock)
        game.remove_room("cave")
        game.step()
