import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

EARLIER = b"GIF89a, from an earlier run"


def watch(path):
    """Where the red dot is in each frame, and each frame's milliseconds."""
    with Image.open(path) as gif:
        assert gif.info["loop"] == 0
        frames = [
            (np.asarray(frame.convert("RGB"))[gif.height // 2, :, 0], frame.info["duration"])
            for frame in ImageSequence.Iterator(gif)
        ]
    return [int(reds.argmax()) for reds, _ in frames], [delay for _, delay in frames]


def test_a_run_and_its_replay_give_one_gif_at_true_speed(cli, write_game):
    write_game()
    run = cli("run counter.py --headless --ticks 60 --record tape --gif run.gif")
    assert run.status == 0 and "run.gif (64x8, 1.0 s" in run.out
    places, delays = watch("run.gif")
    assert places == list(range(1, 60, 2))
    assert sum(delays) == 1000 and set(delays) == {30, 40}
    Path("again.gif").write_bytes(EARLIER)
    assert cli("replay counter.py tape --headless --gif again.gif").status == 0
    assert Path("again.gif").read_bytes() == Path("run.gif").read_bytes()


def test_a_fast_game_with_a_large_page_is_thinned_and_shrunk(cli, write_game):
    path = write_game()
    path.write_text(
        path.read_text(encoding="utf-8").replace("size=(64, 8)", "size=(1281, 8), tick_rate=144"),
        encoding="utf-8",
    )
    cli("run counter.py --headless --ticks 144 --gif a.gif")
    delays = watch("a.gif")[1]
    assert sum(delays) == 1000 and min(delays) >= 20
    with Image.open("a.gif") as gif:
        assert gif.size == (641, 4)


def test_no_ticks_make_a_still_of_the_size_asked_for(cli, write_game):
    write_game()
    assert "(16x2," in cli("run counter.py --headless --ticks 0 --gif a.gif --gif-shrink 4").out
    assert watch("a.gif")[0] == [0]


def test_ctrl_c_ends_the_gif(cli, write_game):
    write_game(each_tick="if tally.ticks > 6: raise KeyboardInterrupt")
    Path("a.gif").write_bytes(EARLIER)
    assert cli("run counter.py --headless --gif a.gif").status == 130
    assert watch("a.gif") == ([1, 3, 5], [30, 40, 30])


@pytest.mark.parametrize(("after", "gifs"), [(0, ["a.gif"]), (6, ["a-crash-1.gif", "a.gif"])])
def test_a_crash_keeps_what_was_played_and_the_earlier_file(cli, write_game, after, gifs):
    write_game(each_tick=f"if tally.ticks > {after}: 1 / 0")
    Path("a.gif").write_bytes(EARLIER)
    with pytest.raises(ZeroDivisionError):
        cli("run counter.py --headless --gif a.gif")
    assert sorted(name for name in os.listdir() if "gif" in name) == gifs
    assert Path("a.gif").read_bytes() == EARLIER
    assert not after or watch(gifs[0])[0] == [1, 3, 5]


def test_a_folder_that_goes_in_play_is_an_error(cli, write_game):
    write_game(each_tick="import shutil; shutil.rmtree('out', ignore_errors=True)")
    Path("out").mkdir()
    run = cli("run counter.py --headless --ticks 4 --gif out/a.gif")
    assert run.status == 2 and "a.gif could not be written" in run.err


def test_a_broken_pillow_is_reported_before_playing(cli, write_game, tmp_path, monkeypatch):
    write_game()
    (tmp_path / "PIL.py").write_text("raise ImportError", encoding="utf-8")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    run = cli("run counter.py --headless --gif a.gif")
    assert (run.status, run.ticks) == (2, 0) and "the encoder stopped" in run.err


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--gif counter.py", "ends in .gif"),
        ("--gif nowhere/a.gif", "no folder 'nowhere'"),
        ("--gif folder.gif", "cannot be written"),
        (f"--gif {'long' * 100}.gif", "cannot be written"),
        ("--gif a.gif --record a.gif", "both name"),
        ("--gif-shrink 2", "needs --gif"),
    ],
    ids=range(6),
)
def test_a_bad_path_is_reported_before_playing(cli, write_game, options, words):
    write_game()
    Path("folder.gif").mkdir()
    run = cli(f"run counter.py --headless {options}")
    assert (run.status, run.ticks) == (2, 0) and words in run.err
