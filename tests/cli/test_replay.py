import json
import subprocess
import sys

import pygame
import pytest

from tickwork.state import recording

KEYS = "from tickwork import Input; keys = game.resource(Input); "
COMMAND = [sys.executable, "-u", "-m", "tickwork"]


def test_a_replay_agrees_until_the_game_changes(cli, write_game):
    write_game()
    assert cli("run counter.py --headless --ticks 50 --record tape").status == 0
    done = cli("replay counter.py tape --renderer sdl --screenshot end.png --headless")
    assert (done.status, done.ticks) == (0, 50)
    assert "played 50 of 50 ticks; 2 checks agreed" in done.out
    assert pygame.image.load("end.png").get_at((51, 4))[:3] == (255, 0, 0)
    write_game("other.py", each_tick="tally.ticks += tally.ticks == 35")
    done = cli("replay other tape --headless")
    assert done.status == 1
    assert "differs at tick 50 in Tally; it last agreed at tick 30" in done.out
    done = cli("replay other tape --headless --no-check")
    assert (done.status, "played 50 of 50 ticks, unchecked" in done.out) == (0, True)
    assert "not the recorded play-through" in cli("bench other.py --replay tape").err


def test_a_demo_with_another_seed_replays_and_is_timed(cli):
    cli("demo bricks --headless --ticks 40 --seed 5 --renderer sdl --record tape")
    assert "2 checks agreed" in cli("replay bricks tape --headless --renderer sdl").out
    done = cli("bench bricks --replay tape --no-draw --json")
    assert (json.loads(done.out)["results"][0]["ticks"], done.err) == (10, "")


def test_the_input_of_the_tick_that_crashed_is_replayed(cli, write_game):
    crash = KEYS + "1 / (not keys.pressed('x'))"
    write_game(each_tick=crash + "; tally.ticks == 33 and keys.press('x')")
    write_game("hands_off.py", each_tick=crash)
    for line in ("run counter.py --record tape", "replay hands_off.py tape"):
        with pytest.raises(ZeroDivisionError) as caught:
            cli(line + " --headless")
        assert "at tick 33" in caught.value.__notes__[0]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize(("name", "status"), [("SIGKILL", -9), ("SIGINT", 130)])
def test_a_recording_outlives_its_process(cli, write_game, name, status):
    write_game("plain.py")
    stop = f"import signal; tally.ticks == 65 and signal.raise_signal(signal.{name})"
    write_game(each_tick=stop)
    line = ["run", "counter.py", "--headless", "--record=tape"]
    assert subprocess.run([*COMMAND, *line], capture_output=True).returncode == status
    done = cli("replay plain.py tape --headless")
    assert "stops short" in done.out
    assert "played 65 of 65 ticks; 2 checks agreed" in done.out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("replay counter.py absent", "absent cannot be replayed"),
        ("replay counter.py counter.py", "not a Tickwork recording"),
        ("replay bricks short", "Tally"),
        ("run counter.py --record no/tape", "cannot be written"),
        ("run counter.py --record counter.py", "cannot be counter.py"),
        ("bench --replay short", "needs the game"),
        ("bench --peers --replay short", "cannot be used with --replay"),
        ("bench counter.py --replay short", "warm-up"),
    ],
)
def test_mistakes_exit_2(cli, write_game, line, cause):
    write_game()
    cli("run counter.py --headless --ticks 3 --record short")
    del sys.modules["counter"]  # as in a new process, where another game cannot find its types
    done = cli(line)
    assert (done.status, done.ticks) == (2, 0)
    assert cause in done.err


def test_real_keys_and_clicks_replay_headless_and_in_a_window(cli, write_game, xvfb, tmp_path):
    write_game(
        each_tick=KEYS + "keys.pressed('mouse_left') and game.world.spawn(Position(*keys.pointer))"
        "; keys.released('q') and game.quit()"
    )
    command = [*COMMAND, "run", "counter.py", "--record=tape", "--ticks=1800"]
    with subprocess.Popen(command, env=xvfb, stdout=subprocess.PIPE) as process:
        try:
            for _ in range(20):
                process.stdout.readline()
            search = ["xdotool", "search", "--onlyvisible", "--pid", str(process.pid)]
            hands = f"windowfocus --sync {int(subprocess.check_output(search, env=xvfb))} sleep 0.2"
            for line in (hands, "mousemove 645 401 sleep 0.2 click 1 sleep 0.2 key q"):
                subprocess.run(["xdotool", *line.split()], env=xvfb, check=True, timeout=30)
            process.communicate(timeout=60)
        finally:
            process.kill()
    steps = recording.read(tmp_path / "tape").steps
    assert {"q", "mouse_left", "pointer_x"} <= {c for step in steps for c, _ in step.changes}
    done = cli("replay counter.py tape --headless")
    assert (done.status, done.ticks) == (0, len(steps))
    command = [*COMMAND, "replay", "counter.py", "tape"]
    assert (
        subprocess.run(command, env=xvfb, capture_output=True, encoding="utf-8").stdout == done.out
    )
