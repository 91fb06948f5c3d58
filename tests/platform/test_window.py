import json
import os
import random
import signal
import subprocess
import sys

import numpy as np
import pygame
import pytest

from tickwork.core.errors import Refused
from tickwork.platform import sdl
from tickwork.platform.placement import opening_size
from tickwork.platform.scaling import letterbox
from tickwork.platform.video import display_available
from tickwork.platform.window import Window


@pytest.fixture
def open_window():
    windows = []

    def open_window(page, size, *, pixel_art):
        windows.append(Window("Test", page, pixel_art=pixel_art, fullscreen=False))
        windows[-1].native.size = size
        return windows[-1]

    yield open_window
    for window in windows:
        window.close()


def noise(size, flags=0):
    page = pygame.Surface(size, flags, 32)
    page.fill("black")
    pygame.surfarray.pixels3d(page)[:] = np.random.default_rng(0).integers(0, 256, (*size, 3))
    return page


def shown(window):
    return pygame.surfarray.array3d(window.surface)


@pytest.mark.parametrize(
    ("window", "pixel_art", "box"),
    [
        ((1000, 700), True, (20, 80, 960, 540)),
        ((1000, 700), False, (0, 69, 1000, 562)),
        ((1000, 360), False, (180, 0, 640, 360)),
        ((160, 200), True, (0, 55, 160, 90)),
        ((1, 1), True, (0, 0, 1, 1)),
    ],
)
def test_letterbox(window, pixel_art, box):
    assert letterbox((320, 180), window, pixel_art=pixel_art) == box


def test_only_pixel_art_opens_enlarged():
    assert opening_size((320, 180), (1920, 1080), pixel_art=True) == (1600, 900)
    assert opening_size((640, 360), (1440, 900), pixel_art=True) == (1280, 720)
    assert opening_size((640, 360), (1280, 1024), pixel_art=True) == (640, 360)
    assert opening_size((320, 180), (1920, 1080), pixel_art=False) == (320, 180)
    assert opening_size((1920, 1080), (1920, 1080), pixel_art=True) == (1920, 1080)


def test_to_screen(open_window):
    window = open_window((320, 180), (1000, 700), pixel_art=True)
    assert window.to_screen((500, 350)) == (160, 90)
    assert window.to_screen((20, 80)) == (0, 0)
    assert window.to_screen((5, 5)) is window.to_screen((980, 350)) is None


def test_on_a_dense_display_the_pointer_and_the_desktop_are_in_points(open_window, monkeypatch):
    monkeypatch.setattr(Window, "pixels", property(lambda w: tuple(2 * n for n in w.native.size)))
    window = open_window((320, 180), (500, 350), pixel_art=True)
    assert (window.box, window.to_screen((250, 175))) == ((20, 80, 960, 540), (160, 90))
    assert window.to_screen((9, 175)) is None
    window.share((400, 800))
    assert (window.native.size, window.room) == ((700, 400), (1000, 800))


@pytest.mark.parametrize(("size", "scale"), [((320, 180), 1), ((320, 180), 3), ((160, 4), 24)])
@pytest.mark.parametrize("flags", [0, pygame.SRCALPHA])
def test_pixel_art_is_repeated_exactly_inside_black_bars(open_window, size, scale, flags):
    window = open_window(size, (size[0] * scale + 2, size[1] * scale + 2), pixel_art=True)
    page = noise(size, flags)
    window.surface.fill("red")
    window.present(page, [])
    enlarged = pygame.surfarray.array3d(page).repeat(scale, 0).repeat(scale, 1)
    assert np.array_equal(shown(window), np.pad(enlarged, ((1, 1), (1, 1), (0, 0))))


@pytest.mark.parametrize("pixel_art", [True, False])
@pytest.mark.parametrize("size", [(385, 257), (386, 258), (800, 600), (200, 190), (2, 2)])
def test_parts_give_the_whole_picture_and_are_all_updated(
    open_window, monkeypatch, size, pixel_art
):
    window, page = open_window((385, 257), size, pixel_art=pixel_art), noise((385, 257))
    window.present(page, None)
    monitor = window.surface.copy()

    def update(_, rects):
        for rect in rects:
            monitor.blit(window.surface, rect, rect)

    monkeypatch.setattr(sdl, "update_rects", update)
    pick = random.Random(0).randrange
    edges = [(128, 128, 1, 1), (384, 256, 9, 9), (900, 0, 5, 5), (-3, -3, 5, 5)]
    for rect in edges + [(pick(385), pick(257), pick(40), pick(40)) for _ in range(8)]:
        page.fill((pick(256), pick(256), pick(256)), page.get_rect().clip(rect))
        window.present(page, [pygame.Rect(rect)])
        parts = pygame.surfarray.array3d(monitor)
        window.present(page, None)
        assert np.array_equal(parts, shown(window))


@pytest.mark.parametrize("width", [200, 257, 390, 1000])
def test_smooth_scaling_leaves_no_seams_in_a_ramp(open_window, width):
    window, page = open_window((256, 64), (width, 400), pixel_art=False), noise((256, 64))
    pygame.surfarray.pixels3d(page)[:] = np.arange(256)[:, None, None]
    window.present(page, None)
    row = shown(window)[:, 200, 0].astype(int)
    assert np.abs(row - np.linspace(0, 255, width)).max() <= 4
    assert np.abs(np.diff(row)).max() <= 256 / width + 2  # the slope, and SDL's rounding


def test_only_the_rectangles_are_copied_until_an_expose(open_window):
    window, page = open_window((40, 30), (80, 60), pixel_art=True), pygame.Surface((40, 30), 0, 32)
    window.present(page, None)
    page.fill("red")
    window.present(page, [])
    window.present(page, [pygame.Rect(1, 1, 3, 2)])
    assert np.count_nonzero(shown(window)) == 6 * 4
    window.handle(pygame.event.Event(pygame.WINDOWEXPOSED))
    window.present(page, [])
    assert np.count_nonzero(shown(window)) == 80 * 60


def test_fullscreen_keys_and_the_way_back(open_window):
    window = open_window((320, 180), (700, 500), pixel_art=False)
    window.handle(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0))
    assert not window.fullscreen
    window.handle(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_F11, mod=0))
    assert window.fullscreen
    assert window.pixels == pygame.display.get_desktop_sizes()[0]
    window.handle(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_RETURN, mod=pygame.KMOD_RALT))
    assert not window.fullscreen
    assert window.pixels == (700, 500)


def test_closing_leaves_fonts_alone(open_window):
    pygame.font.init()
    window = open_window((40, 30), (40, 30), pixel_art=False)
    assert not pygame.display.get_allow_screensaver()
    assert window.refresh_rate == 60
    assert not display_available()
    window.close()
    window.close()
    assert pygame.font.get_init()
    with pytest.raises(Refused, match="closed"):
        window.present(noise((40, 30)), None)


NO_SCREEN = """
import pygame
from tickwork.platform.video import display_available
from tickwork.platform.window import Window
print(display_available(), pygame.display.get_init())
try:
    Window("Test", (40, 30), pixel_art=False, fullscreen=False)
except RuntimeError as error:
    print("--headless" in str(error), pygame.display.get_init())
"""


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")
@pytest.mark.parametrize("stale", [False, True])
def test_no_screen_is_refused_quietly(tmp_path, stale):
    hints = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    env = {name: value for name, value in os.environ.items() if name not in hints}
    env["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
    if stale:
        env["WAYLAND_DISPLAY"] = str(tmp_path / "gone")
    done = subprocess.run(
        [sys.executable, "-c", NO_SCREEN], env=env, capture_output=True, encoding="utf-8"
    )
    assert (done.stdout.split(), done.stderr) == (["False", "False", "True", "False"], "")


REAL = """
import json, signal, pygame
from tickwork.platform.pacer import Pacer
from tickwork.platform.video import display_available
from tickwork.platform.window import Window
from tickwork.input.controls import Controls
from tickwork.platform.devices import Devices

signal.alarm(30)
assert display_available() and not pygame.display.get_init()
window = Window("Real", (320, 180), pixel_art=True, fullscreen=False)
controls, pacer, page = Controls(), Pacer(60, 60), pygame.Surface((320, 180), 0, 32)
devices = Devices(controls, window)
print(flush=True)
while True:
    for event in pygame.event.get():
        window.handle(event)
        devices.handle(event)
    for _ in range(pacer.due()[0]):
        controls.advance()
        for control in controls.pressed:
            pointer = [controls.values.get(axis) for axis in ("pointer_x", "pointer_y")]
            print(json.dumps([control, pointer, window.pixels]), flush=True)
    window.present(page, [])
    pacer.wait()
"""


def test_a_real_window_takes_keys_clicks_a_resize_and_ctrl_c(xvfb):
    def xdotool(words):
        subprocess.run(["xdotool", *words.split()], env=xvfb, check=True, timeout=20)

    env = {**xvfb, "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([sys.executable, "-c", REAL], env=env, **pipes) as game:
        try:
            game.stdout.readline()
            search = ["xdotool", "search", "--sync", "--onlyvisible", "--pid", str(game.pid)]
            window = int(subprocess.check_output(search, env=xvfb, timeout=20))
            xdotool(f"windowfocus --sync {window} key space")
            assert json.loads(game.stdout.readline())[::2] == ["space", [960, 540]]
            xdotool(f"windowmove {window} 0 0 windowsize --sync {window} 1000 700 key a")
            assert json.loads(game.stdout.readline())[::2] == ["a", [1000, 700]]
            xdotool("mousemove 5 5 click 3 mousemove 500 350 click 1 mousemove 900 400")
            assert json.loads(game.stdout.readline())[:2] == ["mouse_left", [160, 90]]
            xdotool("key F11 key F11")
            assert [json.loads(game.stdout.readline())[0] for _ in range(2)] == ["f11", "f11"]
            xdotool(f"getwindowname {window}")  # fails if the switch replaced the window
            game.send_signal(signal.SIGINT)
            assert "KeyboardInterrupt" in game.stderr.read()
        finally:
            game.kill()
