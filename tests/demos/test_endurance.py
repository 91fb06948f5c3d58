"""Every demo under random input, and closed from outside. `-m slow` gives the long runs."""

import ctypes
import gc
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from monkey import monkey

from tickwork import Saves
from tickwork.devtools.loading import demo_names, load_demo
from tickwork.testing import play

every_demo = pytest.mark.parametrize("name", demo_names())
STATM = Path("/proc/self/statm")


def megabytes():
    gc.collect()
    return int(STATM.read_text(encoding="ascii").split()[1]) * 4096 / 2**20


@pytest.mark.slow
@pytest.mark.skipif(not STATM.exists(), reason="needs the size of the process")
@every_demo
@pytest.mark.parametrize(("renderer", "ticks"), [("software", 20_000), ("gpu", 2000)])
def test_memory_is_flat_over_drawn_ticks_of_random_input(name, renderer, ticks, request, tmp_path):
    game, sizes = load_demo(name).build(), []
    game.resource(Saves).folder = tmp_path
    if renderer == "gpu":
        request.getfixturevalue("opengl")
        game.renderer = renderer
    for seed in range(10):
        # A tick at a time, since a menu can quit.
        for script in monkey(seed, ticks // 10, game.size):
            play(game, script, draw=True)
        sizes.append((round(megabytes()), sys.getallocatedblocks(), game.world.count()))
    print(name, sizes)
    # By half way the caches are full. After that, only a larger crowd may take more.
    for column, slack in (0, 8), (1, 5000):
        early, late = (max(size[column] for size in half) for half in (sizes[:5], sizes[5:]))
        assert late <= 1.1 * early + slack


def close_button(display, window):
    """Send what a window manager does for a click on it."""
    x11, pointer, long = ctypes.CDLL("libX11.so.6"), ctypes.c_void_p, ctypes.c_long
    x11.XOpenDisplay.restype, x11.XInternAtom.restype = pointer, long
    server = pointer(x11.XOpenDisplay(display.encode()))
    protocols, delete = (
        x11.XInternAtom(server, n, 0) for n in (b"WM_PROTOCOLS", b"WM_DELETE_WINDOW")
    )
    client_message = (long * 24)(33, 0, 1, 0, window, protocols, 32, delete)
    x11.XSendEvent(server, long(window), 0, long(0), client_message)
    x11.XCloseDisplay(server)


@pytest.mark.parametrize("how", ["button", "ctrl-c"])
@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[pytest.mark.slow] * (n != "bricks")) for n in demo_names()]
)
def test_it_closes_cleanly(name, how, xvfb):
    def windows():
        search = "xdotool", "search", "--onlyvisible", "--pid", str(child.pid)
        return subprocess.run(search, env=xvfb, capture_output=True, timeout=30).stdout.split()

    command = sys.executable, "-m", "tickwork", "demo", name
    with subprocess.Popen(command, env=xvfb, stderr=subprocess.PIPE, encoding="utf-8") as child:
        try:
            deadline = time.monotonic() + 120
            while not windows():
                assert child.poll() is None and time.monotonic() < deadline
                time.sleep(0.05)
            time.sleep(0.5)  # into play
            if how == "button":
                close_button(xvfb["DISPLAY"], int(windows()[-1]))
            else:
                child.send_signal(signal.SIGINT)
            errors = child.communicate(timeout=30)[1]
        finally:
            child.kill()
    assert (child.returncode, errors) == (0 if how == "button" else 130, "")
