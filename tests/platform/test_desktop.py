"""Real windows, with OpenGL and without, under a window manager."""

import ast
import contextlib
import shutil
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import Image, ImageGrab

GAME = """
import queue, sys, threading
import pygame
from tickwork import *
from tickwork.render.gpu import check
from tickwork.render.renderer import Renderer

{prelude}
game = Game("Desktop", size=(320, 180), background="navy", **{options})
hero = game.world.spawn(Position(40, 40), Sprite.disc(20, "red"), Hitbox())
keys, renderer, saves = map(game.resource, (Input, Renderer, Saves))
questions = queue.Queue()


def answer():
    while not questions.empty():
        print(repr(eval(questions.get())), flush=True)


threading.Thread(target=lambda: list(map(questions.put, sys.stdin)), daemon=True).start()
game.add_system(answer)


def build():
    return game


if __name__ == "__main__":
    game.run()
"""
HARDWARE = "check._SOFTWARE = ()"
RED, NAVY, BLACK = [255, 0, 0], [0, 0, 128], [0, 0, 0]


def eventually(measure, expected):
    deadline = time.monotonic() + 20
    while (found := measure()) != expected and time.monotonic() < deadline:
        time.sleep(0.05)
    assert found == expected


class Player:
    def __init__(self, env, process):
        self.env, self.process = env, process
        self.renderer = self.ask("game.renderer")
        found = self.run(f"xdotool search --sync --onlyvisible --pid {process.pid}")
        (self.window,) = found.split()

    def run(self, line):
        return subprocess.check_output(line.split(), env=self.env, encoding="utf-8", timeout=20)

    def ask(self, question):
        print(question, file=self.process.stdin, flush=True)
        line = self.process.stdout.readline()
        assert line, self.process.stderr.read()
        return ast.literal_eval(line)

    def until(self, question, expected):
        eventually(lambda: self.ask(question), expected)

    def resize(self, width, height):
        self.run(f"xdotool windowmove {self.window} 1 1")  # SDL misses a first move to (0, 0)
        self.run(f"xdotool windowmove {self.window} 0 0 windowsize {self.window} {width} {height}")
        self.until("renderer.window.pixels", (width, height))

    def key(self, name):
        self.run(f"xdotool windowfocus --sync {self.window} key {name}")

    def screen(self):
        """What the X server shows, indexed [x, y]."""
        return np.asarray(ImageGrab.grab(xdisplay=self.env["DISPLAY"])).swapaxes(0, 1)

    def sees(self, expected):
        def colours():
            screen = self.screen()
            return {place: screen[place].tolist() for place in expected}

        eventually(colours, expected)

    def leave(self):
        """What it has said on stderr."""
        self.ask("game.quit()")
        assert self.process.wait(20) == 0
        return self.process.stderr.read()


@pytest.fixture
def start(xvfb, opengl, tmp_path):
    def start(prelude="", env=(), run="", **options):
        path, env = tmp_path / "game.py", xvfb | dict(env)
        path.write_text(GAME.format(prelude=prelude, options=options), encoding="utf-8")
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        words = ["-m", "tickwork", "run", path.name, *run.split()] if run else [path.name]
        command, pipes["cwd"] = [sys.executable, "-W", "error", *words], tmp_path
        process = stack.enter_context(subprocess.Popen(command, env=env, encoding="utf-8", **pipes))
        stack.callback(process.kill)
        return Player(env, process)

    with contextlib.ExitStack() as stack:
        yield start


@pytest.fixture
def window_manager(xvfb):
    if not (shutil.which("openbox") and shutil.which("wmctrl")):
        pytest.skip("needs openbox and wmctrl")
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(["openbox", "--sm-disable"], env=xvfb, **quiet) as process:
        try:
            eventually(lambda: subprocess.call(["wmctrl", "-m"], env=xvfb, **quiet), 0)
            yield
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("prelude", "env", "renderer", "reason"),
    [
        (HARDWARE, {}, "gpu", None),
        ("", {}, "sdl", None),
        ("", {"TICKWORK_RENDERER": "auto"}, "sdl", "not hardware"),
        (HARDWARE, {"TICKWORK_RENDERER": " SDL"}, "sdl", None),
        (HARDWARE, {"MESA_GL_VERSION_OVERRIDE": "2.1"}, "sdl", "software"),
        (f"{HARDWARE}; check._EXPECTED.reverse()", {}, "sdl", "wrong pixels"),
    ],
)
def test_a_window_uses_the_gpu_only_if_it_is_fit(start, prelude, env, renderer, reason):
    player = start(prelude, env)
    player.sees({(520, 350): RED, (640, 400): NAVY})
    said = player.leave().splitlines()
    assert (player.renderer, len(said)) == (renderer, bool(reason))
    assert not reason or reason in said[0]


def test_a_gpu_that_is_insisted_on_and_cannot_be_had_is_an_error(start):
    with pytest.raises(AssertionError, match=r"gpu renderer needs OpenGL 3\.3"):
        start(env={"MESA_GL_VERSION_OVERRIDE": "2.1"}, renderer="gpu")


@pytest.mark.parametrize(
    "options",
    [
        {"renderer": "gpu"},
        {"renderer": "gpu", "pixel_art": True},
        {"renderer": "sdl", "native_resolution": True},
    ],
)
def test_a_large_window_shows_what_a_large_screenshot_does(start, tmp_path, options):
    player, path = start(**options), tmp_path / "large.png"
    player.resize(960, 700)
    player.ask(f"pygame.image.save(game.screenshot(scale=3), {str(path)!r})")
    expected = np.pad(np.asarray(Image.open(path)).swapaxes(0, 1), ((0, 0), (80, 80), (0, 0)))
    eventually(lambda: np.array_equal(player.screen()[:960, :700], expected), True)
    player.run("xdotool mousemove 120 200")
    player.until("keys.pointer", (40, 40))
    assert player.ask("game.screenshot().size") == (320, 180)
    assert not player.leave()


def test_an_expanding_game_fills_any_window_and_the_pointer_follows(start):
    player = start(renderer="gpu", fit="expand")
    player.resize(640, 360)
    player.run("xdotool mousemove 300 90")
    player.until("keys.pointer", (150, 45))
    for window, size in ((1200, 540), (400, 180)), ((501, 777), (320, 496)):
        player.resize(*window)
        player.until("game.size", size)
        player.sees({(0, 0): NAVY, (window[0] - 1, window[1] - 1): NAVY})
        assert player.ask("keys.pointer")[0] == pytest.approx(300 * size[0] / window[0])


def test_one_game_after_another_has_an_opengl_window(start):
    first = "(first := Game(renderer='gpu')).run(ticks=2); first.run(ticks=2); first.screenshot()"
    player = start(first, renderer="gpu")
    player.sees({(520, 350): RED, (640, 400): NAVY})
    assert not player.leave()


def test_other_games_and_other_renderers_share_the_process_with_an_opengl_window(start, tmp_path):
    player = start(renderer="gpu")
    other = "Game(size=(4, 4), background='red', renderer='gpu').screenshot().get_at((1, 1))[:3]"
    assert player.ask(other) == (255, 0, 0)
    assert player.ask("pygame.Surface((2, 2)).convert_alpha().size") == (2, 2)
    for name, colour in ("sdl", [0, 255, 0]), ("gpu", NAVY):
        player.ask(f"setattr(game, 'renderer', {name!r}), setattr(game, 'background', {colour})")
        player.sees({(520, 350): RED, (640, 400): colour})
        assert player.ask("game.renderer") == name
    assert not player.leave()


def test_the_inspector_picks_and_pauses_at_the_windows_density(start):
    player = start(renderer="gpu")
    player.resize(640, 640)
    player.key("F3")
    player.until("renderer.window.pixels", (984, 640))
    player.sees({(80, 220): RED, (600, 220): NAVY, (600, 20): BLACK})
    eventually(lambda: len(np.unique(player.screen()[640:984, :640])) > 50, True)  # it has words
    player.key("F4")
    player.run("xdotool mousemove 105 230 click 1")
    eventually(lambda: player.screen()[80, 170:180].tolist() != [NAVY] * 10, True)  # its frame
    player.key("F6")
    player.run(f"xdotool windowsize {player.window} 1264 640")
    player.sees({(135, 196): RED, (900, 500): NAVY})


def test_films_screenshots_and_thumbnails_of_a_gpu_window_that_changes(start, tmp_path):
    player = start(HARDWARE, run="--gif play.gif --screenshot end.png", fit="expand")
    player.resize(900, 300)
    player.until("game.size", (540, 180))
    player.ask(f"setattr(saves, 'folder', {str(tmp_path)!r})")
    player.ask("saves.save('slot')")
    player.until("[s.thumbnail.get_at((12, 12)).r > 250 for s in saves.slots()]", [True])
    assert (player.renderer, player.leave()) == ("gpu", "")
    with Image.open(tmp_path / "end.png") as end, Image.open(tmp_path / "play.gif") as film:
        assert (end.size, end.getpixel((40, 40))[:3]) == ((540, 180), (*RED,))
        film.seek(film.n_frames - 1)
        last = np.asarray(film.convert("RGB")).swapaxes(0, 1).astype(int)
    assert np.abs(last[[24, 200, 200], [60, 90, 10]] - [RED, NAVY, BLACK]).max() < 10


def test_watch_hands_the_gpu_window_to_the_new_code_even_in_a_pause(start, tmp_path):
    player, path = start(HARDWARE, run="--watch"), tmp_path / "game.py"
    player.resize(640, 640)
    player.key("F3 F6")
    player.sees({(80, 220): RED})
    code = path.read_text("utf-8").replace("threading.Thread", "# threading.Thread")
    painter = "game.add_system(paint, after=Draw)"
    paint = (
        "def paint(canvas: Canvas):\n"
        "    canvas.rect((200, 90, 9, 9), 'white' if game.renderer == 'gpu' else 'black')\n"
    )
    path.write_text(f"{code}\n{paint}\n{painter}\n", encoding="utf-8")
    player.sees({(80, 220): RED, (410, 330): [255, 255, 255]})


@pytest.mark.parametrize("renderer", ["sdl", "gpu"])
def test_fullscreen_by_any_road_and_back(window_manager, start, renderer):
    player, state = start(renderer=renderer), "game.fullscreen, renderer.window.pixels"
    whole, small = (True, (1280, 800)), (False, (320, 180))

    def manage(change):
        player.run(f"wmctrl -i -r {player.window} -b {change}")

    for leave in (lambda: manage("remove,fullscreen"), lambda: player.key("F11")):
        manage("add,fullscreen")
        player.until(state, whole)
        player.sees({(160, 200): RED, (1279, 759): NAVY, (1279, 761): BLACK})
        leave()
        player.until(state, small)

    player.key("F3")
    player.until(state, (False, (664, 640)))
    player.key("F11")
    player.until(state, whole)
    player.key("F3")
    player.sees({(1279, 759): NAVY})
    player.key("F11")
    player.until(state, small)

    manage("add,maximized_vert,maximized_horz")
    player.until("renderer.window.pixels[0]", 1280)
    maximised = player.ask(state)
    assert not maximised[0]
    for expected in whole, maximised:
        player.key("F11")
        player.until(state, expected)
    manage("remove,maximized_vert,maximized_horz")
    player.until(state, small)
    assert not player.leave()
