import subprocess
import sys
from dataclasses import dataclass

import pygame
import pytest
import soundfile
from scripted_window import post

import tickwork as tw
from tickwork import Body, Box, Input, Position, Sprite, Time, Velocity
from tickwork.devtools.inspector.overlay import DIRTY
from tickwork.platform.speakers import Speakers
from tickwork.testing.replay import Player, record


@dataclass
class Health:
    points: int = 3


def pixels(surface):
    return pygame.image.tobytes(surface, "RGB")


def after(words, label, count=1):
    return words[words.index(label) + 1 :][:count]


def test_it_is_not_imported_until_it_is_asked_for():
    code = """
import importlib, sys, tickwork
tickwork.Game(renderer="sdl").run(ticks=2)
names = "tickwork.devtools.inspector.inspector", "tickwork.physics.debug_view"
assert not (early := sys.modules.keys() & names), early
for name in names:  # one that has moved would always be absent
    importlib.import_module(name)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_closing_it_leaves_the_window_as_it_was_and_the_systems_untimed(user, game):
    game.world.spawn(Position(50, 50), Sprite.box(20, 20, "red"))

    def script():
        before = pixels(user.window.surface)
        yield from user.tap("f3", "f4")
        assert user.window.pixels == (664, 640)
        assert user.window.surface.get_at((50, 190)) == pygame.Color("red")
        yield from user.click(50, 190)
        yield from user.tap("f3")
        assert pixels(user.window.surface) == before
        assert game._schedule.timings is None
        assert not (yield from user.read())

    user.play(game.run, script())


def test_a_pause_holds_steps_are_single_and_nothing_is_owed_afterwards(user, game):
    time = game.resource(Time)

    def script():
        yield from user.tap("f3", "f6")
        start = time.tick
        yield from user.wait(10)
        assert time.tick == start
        yield from user.tap("f7")
        yield from user.press("Step")
        yield from user.wait(25)
        assert time.tick == start + 2
        post(pygame.KEYDOWN, key=pygame.K_F7)
        yield from user.wait(28)
        post(pygame.KEYUP, key=pygame.K_F7)
        yield from user.wait(8)
        assert time.tick == start + 6
        yield from user.tap("f3")
        yield
        assert time.tick == start + 8

    user.play(game.run, script())


def test_what_it_uses_never_reaches_the_game_and_nothing_sticks(user, game):
    keys, seen = game.resource(Input), []
    names = "f2", "f3", "f4", "f6", "f7", "f8", "a", "b", "mouse_left", "wheel_down"
    game.add_system(lambda _: seen.extend(filter(keys.pressed, names)))

    def script():
        post(pygame.KEYDOWN, key=pygame.K_F4)
        post(pygame.MOUSEBUTTONDOWN, pos=(9, 9), button=1)
        yield
        assert seen == ["f4", "mouse_left"]
        yield from user.tap("f3", "f2", "f4")
        yield from user.click(50, 200)
        yield from user.click(600, 500)
        post(pygame.MOUSEWHEEL, y=-1)
        yield from user.tap("f6", "a", "a")
        post(pygame.KEYDOWN, key=pygame.K_b)
        yield from user.tap("f7", "b", "f6", "f8")
        assert seen[2:] == ["b"]
        yield from user.click(50, 200)
        assert seen[3:] == ["mouse_left"] and keys.pointer == (50, 60)
        assert not keys.held(*names)

    user.play(game.run, script())


def test_a_pause_is_silent_and_the_music_goes_on_from_where_it_was(
    user, game, tmp_path, monkeypatch
):
    soundfile.write(tmp_path / "tune.wav", [0.5] * 40_000, 8000)
    game.assets.add_sound("tune", tmp_path / "tune.wav")
    game.resource(tw.Audio).play_music("tune")
    streams = []
    monkeypatch.setattr(Speakers, "start", lambda _, new: streams.extend(new))

    def script():
        yield from user.wait(10)
        yield from user.tap("f3", "f6", "f7")
        yield from user.wait(20)
        assert [stream.cut for stream in streams] == [True]
        yield from user.tap("f6")
        assert [stream.cut for stream in streams] == [True, False]
        assert streams[1].wish.elapsed == pytest.approx(game.resource(Time).elapsed, abs=0.02)

    user.play(game.run, script())


def test_a_recording_made_under_it_replays_to_the_same_state_and_picture(user, tmp_path):
    def build():
        game = tw.Game(size=(320, 360), renderer="sdl")
        game.resource(tw.Physics).gravity = (0, 900)
        game.resource(tw.Physics).enclose((0, 0, 320, 80))
        game.world.spawn(Position(50, 50), Sprite.box(40, 40, "red"), Body(), Health())

        def drop(world: tw.World, keys: Input):
            if keys.pressed("a"):
                world.spawn(Position(55, 10), Sprite.disc(5, "blue"), Body())

        game.add_system(drop)
        return game

    def script():
        yield from user.tap("f3", "f2", "f4", "a")
        yield from user.click(50, 190)
        yield from user.tap("f6", "a", "f7", "f7", "f6", "a")
        yield from user.press("Entities")
        yield from user.press("Body")
        yield from user.wait(20)

    played, again = build(), build()
    with record(played, tmp_path / "tape"):
        user.play(played.run, script())
    player = Player(again, tmp_path / "tape")
    again.step(player.left)
    assert player.checks == 2 and not player.difference
    assert again.checksum() == played.checksum()
    assert pixels(again.screenshot()) == pixels(played.screenshot())


def test_an_entity_is_followed_through_a_move_its_death_and_a_rewind(user, game):
    hero = game.world.spawn(Position(50, 50), Sprite.box(20, 20, "red"), Health())

    def script():
        yield from user.tap("f3")
        yield from user.click(50, 190)
        game.world.get(hero, Health).points = 2
        words = yield from user.read()
        assert after(words, f"Entity {hero}", 5) == ["in main", "Health", "-", "points", "2"]
        game.move(hero, "cellar")
        assert "in cellar" in (yield from user.read())
        game.room("cellar").kill(hero)
        game.enter("cellar")
        words = yield from user.read()
        assert "is gone" in words and after(words, "points") == ["2"]
        game.rewind(60)
        words = yield from user.read()
        assert "in main" in words and after(words, "points") == ["3"]

    user.play(game.run, script())


def test_counts_are_by_room_and_lead_to_entities_that_cannot_be_seen(user, game):
    first, second = game.world.spawn(Health(7)), game.world.spawn(Health(8), Position())
    for _ in range(1200):
        game.room("cellar").spawn(Health())

    def script():
        yield from user.tap("f3")
        yield from user.press("Entities")
        words = yield from user.read()
        assert "1,202 entities" in words
        assert after(words, "Health", 2) == ["2", "1,202"] and after(words, "cellar") == ["1,200"]
        yield from user.press("Health")
        assert f"Entity {first}" in (yield from user.read())
        yield from user.press(">")
        assert {f"Entity {second}", "2 of 1,202", "8"} <= set((yield from user.read()))

    user.play(game.run, script())


def test_a_system_is_timed_for_one_tick_however_many_a_frame_runs(user, monkeypatch):
    clock = [0.0]
    monkeypatch.setattr("tickwork.ecs.schedule.time.perf_counter", lambda: clock[0])

    def think(_):
        clock[0] += 0.002

    def paint(_):
        clock[0] += 0.003

    game = tw.Game(size=(320, 360), renderer="sdl", tick_rate=180)
    game.add_system(think)
    game.add_system(paint, after=tw.Draw)

    def script():
        yield from user.tap("f3")
        words = yield from user.read()
        assert after(words, "think") + after(words, "paint") == ["2.00", "3.00"]
        assert "5.00 ms" in words
        game.remove_system(think)
        assert "think" not in (yield from user.read())

    user.play(game.run, script())


def test_dirty_rectangles_are_drawn_round_what_moves_and_not_what_rests(user, game):
    game.world.spawn(Position(50, 50), Sprite.box(20, 20, "red"), Velocity(60, 0))
    game.world.spawn(Position(50, 200), Sprite.box(20, 20, "red"))

    def script():
        yield from user.tap("f3", "f4", "f6")
        page = user.window.surface.subsurface(0, 140, 320, 300)
        (box,) = pygame.mask.from_threshold(page, DIRTY, (1, 1, 1)).get_bounding_rects()
        assert box.size == (21, 20) and box.top == 40

    user.play(game.run, script())


def test_a_long_entity_scrolls_and_any_size_of_window_will_do(user, game):
    game.world.spawn(Position(50, 50), Body(Box(9, 9)), Sprite.box(9, 9, "red"), tw.Text("a\0b"))

    def script():
        yield from user.tap("f3", "f2", "f4")
        yield from user.click(50, 190)
        assert "Velocity" not in (yield from user.read())
        post(pygame.MOUSEMOTION, pos=(600, 500))
        post(pygame.MOUSEWHEEL, y=-999)
        assert "Velocity" in (yield from user.read())
        for size in (1, 1), (200, 90), (900, 300):
            user.window.native.size = size
            yield from user.click(0, 0)
        yield from user.tap("f3")
        assert user.window.pixels == (900, 300)

    user.play(game.run, script())


@pytest.mark.parametrize("inspector", [True, False])
def test_without_it_its_keys_are_the_games(inspector):
    def watch(keys: Input, time: Time):
        seen.append(keys.pressed("f3"))
        if not time.tick:
            pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_F3, scancode=60))

    game, seen = tw.Game(size=(64, 64), renderer="sdl", inspector=inspector), []
    game.add_system(watch)
    game.run(ticks=12)
    assert any(seen) is not inspector
