"""Sounds made from arrays."""

import io

import numpy as np
import pytest
import soundfile

from tickwork import Audio, Game, TickworkError
from tickwork.testing import listen

TONE = 0.5 * np.sin(np.arange(4410) * 2 * np.pi * 440 / 44_100)


def heard(sound):
    game = Game()
    game.assets.add_sound("pew", sound)
    if isinstance(sound, np.ndarray):
        sound[...] = 0
    game.resource(Audio).play("pew")
    return listen(game, 10)


@pytest.mark.parametrize(
    "samples",
    [
        TONE,
        TONE.astype(np.float32)[:, None],
        np.array([TONE, -TONE / 2]).T,
        (TONE * 32767).astype(np.int16),
        TONE * 4,
    ],
)
def test_a_copy_of_an_array_sounds_as_a_file_of_it_does(tmp_path, samples):
    soundfile.write(tmp_path / "pew.wav", np.ascontiguousarray(samples), 44_100)
    expected = heard(tmp_path / "pew.wav")
    assert expected.max() > 0.2
    assert abs(heard(samples.copy()) - expected).max() < 1e-3


@pytest.mark.parametrize(
    ("sound", "message"),
    [
        (np.zeros(0), "at least one sample"),
        (np.zeros((2, 99)), "transpose"),
        (np.zeros((99, 3)), r"\(n,\) or \(n, 2\), not \(99, 3\)"),
        (np.array(0.5), "shape"),
        (np.arange(9, dtype=np.int64), "or int16, not int64"),
        (np.array([0, np.nan]), "finite"),
        ([0.0] * 999, "a path or a NumPy array, not a list$"),
        (io.BytesIO(), "not a BytesIO"),
    ],
)
def test_a_bad_sound_is_refused_and_the_old_one_kept(sound, message):
    game = Game()
    game.assets.add_sound("pew", TONE)
    with pytest.raises(TickworkError, match=message):
        game.assets.add_sound("pew", sound)
    game.resource(Audio).play("pew")
    assert listen(game, 10).max() > 0.2
