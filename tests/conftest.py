import gc
import os
import shutil
import signal
import subprocess
from collections import Counter

import pytest

pytest_plugins = ["command_line", "tones"]  # in fixtures/, since several folders use them

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ.pop("TICKWORK_RENDERER", None)

# A background job ignores Ctrl-C, and would pass that on to the games that the tests interrupt.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="module", autouse=True)
def _quick_collections():
    """Spares each `gc.collect()` a walk through Numba and the thousands of collected tests."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def sdl_without_numba():
    """Here `renderer="sdl"` also turns the compiled loops off, to try their NumPy twins."""
    from tickwork.app.renderers import RendererChoice

    choose = RendererChoice.choose

    def choose_loops_too(choice, name, *what):
        choose(choice, name, *what)
        choice._kernels.enabled = name != "sdl"
        if name == "sdl":
            choice._kernels.compiled = None

    choose_loops_too.real = choose
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(RendererChoice, "choose", choose_loops_too)
        yield


@pytest.fixture
def xvfb():
    """The environment for a process that opens real windows, on a private 1280x800 screen."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"]
    with subprocess.Popen(
        [*command, "-noreset"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, encoding="utf-8"
    ) as server:
        try:
            number = server.stdout.readline().strip()
            assert number, "Xvfb did not start"
            env = {**os.environ, "DISPLAY": f":{number}", "TICKWORK_NUMBA": "0"}  # to start sooner
            env.pop("SDL_VIDEODRIVER", None)
            env.pop("WAYLAND_DISPLAY", None)
            yield env
        finally:
            server.terminate()


@pytest.fixture(scope="session")
def opengl():
    """The device that headless games draw on with `renderer="gpu"`."""
    from tickwork import TickworkError
    from tickwork.render.gpu.device import headless

    try:
        return headless()
    except TickworkError as error:
        pytest.skip(str(error))


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """Each worker compiles and holds its own loops, so more than this gains little."""
    return min(4, os.cpu_count() or 1)


def pytest_terminal_summary(terminalreporter):
    """Say what was skipped, in one line for each reason."""
    skipped = terminalreporter.stats.get("skipped", [])
    reasons = Counter(str(report.longrepr[-1]).removeprefix("Skipped: ") for report in skipped)
    if reasons:
        terminalreporter.section("skipped, by reason")
    for reason, count in reasons.most_common():
        terminalreporter.line(f"{count:5}  {reason}")
