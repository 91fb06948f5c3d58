import importlib
import re
from pathlib import Path

import numpy as np
import pytest

from tickwork import Audio, Input
from tickwork.assets import ART
from tickwork.testing import listen


@pytest.mark.parametrize(
    ("name", "options", "key"),
    [
        ("bricks", {"title": False}, "space"),
        ("pile", {}, "mouse_right"),
        ("horde", {"count": 200}, "space"),
        ("platformer", {}, "space"),
        ("playground", {}, "space"),
        ("swarm", {"count": 0}, "up"),
    ],
)
def test_each_demo_is_heard_without_clipping_and_has_the_sounds_it_names(name, options, key):
    demo = importlib.import_module(f"tickwork.demos.{name}")
    game = demo.build(**options)
    game.resource(Input).press(key)
    assert 0.05 < np.abs(listen(game, 20)).max() < 1
    named = re.findall(
        r'(?:play|play_music|Sound)\(\s*"(\w+)"', Path(demo.__file__).read_text(encoding="utf-8")
    )
    assert set(named) == {path.stem for path in (ART / name).glob("*.wav")}
    for sound in named:
        game.resource(Audio).play(sound)
