import ctypes
import subprocess
import sys
import time

GAME = """
from tickwork import *

game = Game("Real window", size=(320, 180), background="navy", pixel_art=True, renderer="sdl")
hero = game.world.spawn(Position(40, 40), Sprite.box(20, 20, "red"))


def control(world: World, keys: Input):
    if keys.pressed("right"):
        world.get(hero, Position).x += 50
    if keys.pressed("mouse_left"):
        print(*keys.pointer, flush=True)
        world.spawn(Position(*keys.pointer), Sprite.disc(8, "yellow"))
    if keys.pressed("x"):
        raise ValueError("on purpose")


game.add_system(control)
try:
    game.run()
except ValueError as error:
    print(error, *error.__notes__, flush=True)
    input()  # stay alive, so that it is the engine that closed the window
"""
RED, NAVY, YELLOW, BLACK = (255, 0, 0), (0, 0, 128), (255, 255, 0), (0, 0, 0)


def eventually(condition):
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


def on_screen(name, places):
    """The colours at some places, as the X server has them."""
    x11, pointer, long = ctypes.CDLL("libX11.so.6"), ctypes.c_void_p, ctypes.c_long
    x11.XOpenDisplay.restype = x11.XGetImage.restype = pointer
    display = pointer(x11.XOpenDisplay(name.encode()))
    assert display, "cannot reach Xvfb"
    root, all_planes, z_pixmap = long(x11.XDefaultRootWindow(display)), long(-1), 2
    colours = {}
    for place in places:
        image = pointer(x11.XGetImage(display, root, *place, 1, 1, all_planes, z_pixmap))
        colours[place] = tuple((x11.XGetPixel(image, 0, 0) & 0xFFFFFF).to_bytes(3))
        x11.XDestroyImage(image)
    x11.XCloseDisplay(display)
    return colours


def test_keys_clicks_pixels_and_closing_on_an_exception(xvfb, tmp_path):
    def run(*command):
        return subprocess.run(command, env=xvfb, capture_output=True, timeout=30).stdout

    def windows():
        return run("xdotool", "search", "--onlyvisible", "--pid", str(child.pid)).decode().split()

    def shows(expected):
        return on_screen(xvfb["DISPLAY"], expected) == expected

    def page(x, y):
        return 20 + 3 * x, 80 + 3 * y  # 960x540, centred in 1000x700

    (script := tmp_path / "game.py").write_text(GAME, encoding="utf-8")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen([sys.executable, script], env=xvfb, **pipes) as child:
        try:
            eventually(lambda: shows({(640, 400): NAVY}))  # the window has finished opening
            (window,) = windows()
            run("xdotool", "windowmove", window, "0", "0", "windowsize", window, "1000", "700")
            start = {page(30, 30): RED, page(29, 30): NAVY, page(319, 179): NAVY, (5, 5): BLACK}
            eventually(lambda: shows(start))
            run("xdotool", "mousemove", "5", "5", "windowfocus", "--sync", window, "key", "Right")
            eventually(lambda: shows({page(90, 40): RED, page(40, 40): NAVY}))
            run("xdotool", "click", "1", "sleep", "0.1", "mousemove", "500", "350", "click", "1")
            eventually(lambda: shows({page(160, 90): YELLOW, page(90, 40): RED}))
            run("xdotool", "key", "x")
            eventually(lambda: not windows())
            assert child.poll() is None
            click, error = child.communicate("\n", timeout=30)[0].splitlines()
        finally:
            child.kill()
    assert click == "160.0 90.0"
    assert error.startswith("on purpose in system control, at tick ")
