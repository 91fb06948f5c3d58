import os
import re
import signal
import subprocess
import sys
from importlib import metadata

import pytest


def test_version_and_help(cli):
    assert cli("--version").out == f"tickwork {metadata.version('tickwork')}\n"
    assert {"demo", "run", "bench"} <= set(cli("").out.split())


@pytest.mark.parametrize("line", ["demo --ticks -1", "demo --ticks x", "bench --ticks 0", "dance"])
def test_bad_arguments_exit_2(cli, line):
    assert cli(line).status == 2


def test_an_engine_error_is_one_line_with_the_system_and_the_games_own_line(cli, write_game):
    mistake = "Sprite('a', alpha=2)"
    lines = write_game(each_tick=mistake).read_text(encoding="utf-8").splitlines()
    number = lines.index(f"    {mistake}") + 1
    done = cli("run counter.py --headless")
    assert done.status == 2
    assert re.fullmatch(
        rf"tickwork: error: Sprite.alpha .* \(in system tell, at tick \d; counter.py:{number}\)\n",
        done.err,
    )


@pytest.mark.parametrize(
    ("source", "error"), [("1 / 0", ZeroDivisionError), ("import missing", ModuleNotFoundError)]
)
def test_the_games_own_exception_keeps_its_traceback(cli, tmp_path, source, error):
    (tmp_path / "broken.py").write_text(source, encoding="utf-8")
    with pytest.raises(error) as caught:
        cli("run broken")
    assert caught.traceback[-1].path.name == "broken.py"


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_exits_quietly(write_game):
    game = write_game()
    command = [sys.executable, "-u", "-m", "tickwork", "run", game, "--headless", "--ticks=999999"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        _, err = process.communicate(timeout=60)
    assert (process.returncode, err) == (130, b"")


def test_a_name_that_the_console_cannot_encode_is_escaped(write_game):
    command = [sys.executable, "-m", "tickwork", "run", write_game("\u57ce.py"), "--headless"]
    env = {**os.environ, "PYTHONIOENCODING": "ascii"}
    assert rb"\u57ce: 1 tick" in subprocess.check_output([*command, "--ticks=1"], env=env)
