import puzzles
import pytest

from tickwork.testing import play, playtest


@pytest.mark.slow
@pytest.mark.parametrize(
    ("build", "ticks"),
    [
        (puzzles.lock, 80_000),
        (puzzles.maze, 400_000),
        (puzzles.errand, 450_000),
        (puzzles.hanoi, 300_000),
        (puzzles.ferry, 150_000),
    ],
)
def test_it_solves_what_random_play_does_not(build, ticks, tmp_path, monkeypatch):
    monkeypatch.setenv("TICKWORK_NUMBA", "0")
    (fault,) = playtest(build, ticks=ticks, out=tmp_path).faults
    with pytest.raises(AssertionError, match="solved"):
        play(build(), fault.recording)
    assert puzzles.by_chance(build, 0, ticks) is None
