import os
from itertools import count
from pathlib import Path

import pygame
import pytest
import soundfile
from editor_files import write_map, write_sheet, write_strip, write_tileset

from tickwork import (
    Animation,
    Body,
    Circle,
    Game,
    Position,
    Sprite,
    Story,
    Text,
    TextBox,
    Tilemap,
    Velocity,
)
from tickwork.content.asset_store import AssetStore
from tickwork.content.frame_table import FrameTable
from tickwork.devtools.watch import asset_reload
from tickwork.maps.maps import Maps

RED, BLUE, GREEN, BLACK = map(pygame.Color, ("red", "blue", "green", "black"))


class Watched:
    def __init__(self, folder):
        write_sheet(folder / "hero.json", [RED, BLUE])
        write_tileset(folder / "tiles.json")
        write_map(folder / "cave.json", [1, 1, 2])
        (folder / "words.ttf").write_bytes(b"")
        self.game = Game(size=(12, 4), assets=folder, renderer="sdl")
        self.world, self.said, self._times = self.game.world, [], count(1)
        self._watcher = asset_reload.AssetWatcher(self.game, self.said.append)

    def saved(self, path):
        """What is on screen once the watcher has seen a file change and settle."""
        os.utime(path, (next(self._times),) * 2)  # a file's own clock may be coarse
        for _ in range(4):
            self._watcher.look()
        picture = self.game.screenshot()
        return [picture.get_at((x, 1)) for x in (1, 5, 9)]


@pytest.fixture
def live(tmp_path):
    return Watched(tmp_path)


def test_a_broken_image_is_reported_once_and_tried_again(live, tmp_path):
    live.world.spawn(Position(2, 2), Sprite("hero"))
    live.game.screenshot()
    image = tmp_path / "hero.png"
    image.write_bytes(image.read_bytes()[:40])
    assert live.saved(image)[0] == RED
    assert live.saved(tmp_path / "words.ttf")[0] == RED
    assert len(live.said) == 1 and "hero.png" in live.said[0]
    assert live.saved(write_strip(image, [GREEN, BLUE]))[0] == GREEN
    assert live.said[1:] == ["Reloaded 'hero'."]


@pytest.mark.parametrize(
    ("parts", "message"),
    [
        ((Sprite("hero", frame=1),), "frame 1 is in use"),
        ((Sprite("hero"), Animation("run")), "'run' is in use"),
        ((Tilemap([[2]], tile_size=4, sheet="hero"),), "frame 1 is in use"),
    ],
)
def test_a_sheet_that_lacks_what_any_room_uses_is_kept_out(live, tmp_path, parts, message):
    live.game.room("other").spawn(Position(), *parts)
    live.world.spawn(Position(2, 2), Sprite("hero"))
    live.game.screenshot()
    assert live.saved(write_sheet(tmp_path / "hero.json", [GREEN], tag="walk"))[0] == RED
    assert len(live.said) == 1 and message in live.said[0]


def test_a_playing_animation_may_lose_the_frame_that_it_is_on(live, tmp_path):
    live.world.spawn(Position(2, 2), Sprite("hero"), Animation("run"))
    live.game.step(7)
    assert live.saved(write_sheet(tmp_path / "hero.json", [GREEN]))[0] == GREEN
    live.game.step(7, draw=True)


def test_a_grid_of_frames_is_cut_again(live, tmp_path):
    live.game.assets.add_sheet("cut", "hero.png", cell=(4, 4))
    live.world.spawn(Position(2, 2), Sprite("cut", frame=1))
    assert live.saved(write_strip(tmp_path / "hero.png", [RED, GREEN]))[0] == GREEN


def test_a_tilemap_follows_its_map_and_keeps_the_games_changes(live, tmp_path):
    ground = live.game.resource(Maps).spawn("cave").layers["ground"]
    live.world.get(ground, Tilemap).set(0, 0, 0)
    assert live.saved(write_map(tmp_path / "cave.json", [2, 2, 1])) == [BLACK, BLUE, RED]
    assert live.saved(write_strip(tmp_path / "tiles.png", [GREEN, RED])) == [BLACK, RED, GREEN]
    assert live.saved(write_map(tmp_path / "cave.json", [1], name="rock")) == [BLACK, RED, GREEN]
    assert "no tile layer 'ground'" in live.said[-1]


def test_collision_follows_the_tileset(live, tmp_path):
    live.game.resource(Maps).spawn("cave")

    def passes():
        ball = live.world.spawn(Position(10, -4), Velocity(0, 30), Body(Circle(1)))
        live.game.step(40)
        y = live.world.get(ball, Position).y
        live.world.kill(ball)
        return y > 4

    assert passes()
    live.saved(write_tileset(tmp_path / "tiles.json", solid=1))
    assert not passes()


def test_a_map_is_tried_again_when_its_new_tileset_arrives(live, tmp_path):
    live.game.resource(Maps).spawn("cave")
    assert live.saved(write_map(tmp_path / "cave.json", [1], tileset="new.json"))[0] == RED
    new = write_tileset(tmp_path / "new.json", [GREEN])
    os.utime(tmp_path, (0, 0))
    assert live.saved(new)[0] == GREEN


def test_a_font_is_reloaded_unless_it_is_broken(live, tmp_path):
    font = tmp_path / "words.ttf"
    data = Path(pygame.__file__).with_name(pygame.font.get_default_font()).read_bytes()
    font.write_bytes(data)
    live.world.spawn(Position(), Text("M", font="words"))
    live.game.screenshot()
    for content in (data[:50], data):
        font.write_bytes(content)
        live.saved(font)
    assert [line.split()[0] for line in live.said] == ["Kept", "Reloaded"]


def test_reloads_use_catalogue_numbers_again(live, tmp_path):
    live.game.assets.add_sheet("cut", write_strip(tmp_path / "a.png", [RED] * 100), cell=(4, 4))
    live.game.resource(Maps).spawn("cave")
    live.world.spawn(Position(2, 2), Sprite("cut", frame=99))
    for turn in range(40):
        colour = pygame.Color(turn, 9, 9)
        assert live.saved(write_strip(tmp_path / "a.png", [colour] * 100)) == [colour, RED, BLUE]
    assert len(live.game.resource(FrameTable).pictures) < 1000


def test_run_watch_reloads_between_ticks(cli, write_game, tmp_path, monkeypatch):
    monkeypatch.setattr(asset_reload, "INTERVAL", 0)
    write_strip(tmp_path / "dot.png", [BLUE])
    write_strip(tmp_path / "new.png", [GREEN])
    write_game(
        on_build="game.assets.add('a', 'dot.png'); game.world.spawn(Position(50, 4), Sprite('a'))",
        each_tick="if tally.ticks == 2: __import__('os').replace('new.png', 'dot.png')",
    )
    assert (
        "Reloaded 'a'" in cli("run counter.py --watch --headless --ticks 6 --screenshot o.png").err
    )
    assert pygame.image.load("o.png").get_at((50, 4)) == GREEN
    assert "--record" in cli("run counter.py --watch --record tape").err


def test_a_sound_is_reloaded(live, tmp_path):
    soundfile.write(path := tmp_path / "pip.wav", [0.5] * 800, 8000)
    live.game.assets.add_sound("pip", path)
    soundfile.write(path, [0.5] * 8000, 8000)
    live.saved(path)
    assert live.game.resource(AssetStore).sound("pip").seconds == 1


def test_a_story_is_reloaded_unless_it_is_broken_or_lacks_what_is_being_said(live, tmp_path):
    def save(text):
        path.write_text(text, encoding="utf-8")
        live.saved(path)
        return story.dialogue("hello").lines[0].text

    path, story = tmp_path / "talk.toml", live.game.resource(Story)
    path.write_text('[dialogue.hello]\nlines = ["One"]', encoding="utf-8")
    story.add(path)
    live.saved(path)
    live.game.room("other").spawn(TextBox(entry="hello"))
    assert save('[dialogue.hello]\nlines = ["Two"]') == "Two"
    assert save("[dialogue.hel") == save('[dialogue.bye]\nlines = ["Three"]') == "Two"
    assert [said[:8] for said in live.said] == ["Reloaded", "Kept the", "Kept the"]
    assert "in use" in live.said[-1] and "'hello'" in live.said[-1]
