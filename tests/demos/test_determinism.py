"""Every demo plays the same however it is run. A new demo joins by adding to SCRIPTS.

Run as a program, this prints each demo's checksums, with Numba unimportable.
"""

import functools
import json
import os
import subprocess
import sys

import pytest

if __name__ == "__main__":
    sys.modules["numba"] = None

from tickwork import AxisLock, Body, Input, Physics
from tickwork.devtools.loading import demo_names, load_demo

TICKS = 120
# Options for build, and input by tick. +name presses, -name releases, name taps and x,y points.
SCRIPTS = {
    "bricks": (
        {},
        {2: "enter", 4: "300,300", 6: "space", 20: "+right", 30: "-right escape", 33: "down",
         36: "escape", 95: "+backspace", 96: "-backspace", 105: "escape", 107: "down",
         109: "enter"},
    ),
    "dungeon": (
        {},
        {2: "enter", 8: "+physical_d 500,100 +mouse_left", 30: "space", 45: "+mouse_right",
         70: "-physical_d -mouse_right -mouse_left", 75: "escape", 90: "enter", 100: "+up"},
    ),
    "cards": (
        {},
        {30: "640,640", 38: "+mouse_left", 42: "900,380", 48: "-mouse_left", 50: "l", 58: "tab",
         62: "down", 66: "escape", 69: "l", 76: "pad_left", 80: "pad_a", 84: "pad_a", 88: "e"},
    ),
    "horde": (
        {"count": 200},
        {1: "+d +w", 30: "-w space", 50: "900,200 +mouse_left", 80: "-mouse_left -d", 110: "r"},
    ),
    "manor": (
        {},
        {40: "enter", 43: "enter", 46: "space", 49: "space", 55: "tab", 60: "610,328 mouse_left",
         80: "120,506 mouse_left", 85: "420,430 mouse_left"},
    ),
    "pile": (
        {},
        {20: "480,300 mouse_right", 40: "+backspace", 41: "-backspace", 60: "c", 65: "2",
         70: "300,60 +mouse_left", 100: "-mouse_left"},
    ),
    "playground": (
        {},
        {1: "250,300 mouse_right", 5: "700,230 +mouse_left", 10: "600,260 +space",
         50: "-mouse_left", 70: "-space", 80: "1000,380 mouse_right"},
    ),
    "platformer": (
        {},
        {2: "+right", 8: "+space", 30: "-space", 50: "+space", 58: "-space", 80: "r", 90: "+z x"},
    ),
    "swarm": (
        {"count": 300},
        {5: "640,360 +mouse_left", 40: "-mouse_left up", 60: "+mouse_right", 80: "down", 99: "up"},
    ),
}  # fmt: skip

every_demo = pytest.mark.parametrize("name", demo_names())


def build(name, seed=1):
    return load_demo(name).build(seed=seed, **SCRIPTS[name][0])


def play(name, game, *, draw=False, script=None):
    """Yield the checksum after each tick."""
    keys, script = game.resource(Input), SCRIPTS[name][1] if script is None else script
    for tick in range(TICKS):
        for word in script.get(tick, "").split():
            if "," in word:
                keys.point(*map(int, word.split(",")))
                continue
            if word[0] != "-":
                keys.press(word.removeprefix("+"))
            if word[0] != "+":
                keys.release(word.removeprefix("-"))
        game.step(draw=draw)
        yield game.checksum()


@functools.cache
def expected(name):
    return list(play(name, build(name)))


def touching(game):
    physics = game.resource(Physics, room="main")
    return any(physics.touching(Body)) or any(physics.separations(Body))


@pytest.fixture(scope="module")
def elsewhere():
    env = {**os.environ, "PYTHONHASHSEED": "2" if os.getenv("PYTHONHASHSEED") == "1" else "1"}
    done = subprocess.run(
        [sys.executable, __file__], env=env, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def quick_only(*names):
    """Every demo, with the others left for the long run."""
    return [pytest.param(n, marks=[pytest.mark.slow] * (n not in names)) for n in demo_names()]


def test_every_demo_has_a_script():
    assert sorted(SCRIPTS) == demo_names()


@every_demo
def test_the_script_changes_more_than_what_is_held(name):
    played, idle = build(name), build(name)
    ends = []
    for game, script in (played, None), (idle, {}):
        list(play(name, game, script=script))
        keys = game.resource(Input)
        keys.point(0, 0)
        for word in " ".join(SCRIPTS[name][1].values()).split():
            if word[0] == "+":
                keys.release(word[1:])
        game.step()
        ends.append(game.checksum())
    assert ends[0] != ends[1]


@every_demo
@pytest.mark.parametrize(
    "renderer", ["compiled", *(pytest.param(r, marks=pytest.mark.slow) for r in ("sdl", "gpu"))]
)
def test_drawing_changes_nothing(name, renderer, request, monkeypatch):
    if renderer == "gpu":  # all but the draw calls, which take minutes without a real one
        monkeypatch.setattr(request.getfixturevalue("opengl"), "draw", lambda *_, **__: None)
    if renderer == "compiled":
        pytest.importorskip("numba")
    game = build(name)
    game.renderer = renderer
    assert list(play(name, game, draw=True)) == expected(name)


@every_demo
def test_a_fresh_process_with_another_hash_seed_and_no_numba_agrees(name, elsewhere):
    assert elsewhere[name] == expected(name)


@every_demo
def test_a_second_game_changes_nothing(name):
    pairs = zip(play(name, build(name)), play(name, build(name, seed=2)), strict=True)
    ours, theirs = zip(*pairs, strict=True)
    assert list(ours) == expected(name)
    assert ours[-1] != theirs[-1]


@every_demo
@pytest.mark.filterwarnings("error")
def test_a_save_loads_in_a_fresh_build_with_no_warning(name, tmp_path):
    game = build(name)
    for tick, checksum in enumerate(play(name, game)):
        if tick % 36 == 1 or tick == 109:
            game.save(tmp_path / "save")
            fresh = build(name, seed=2)
            fresh.load(tmp_path / "save")
            assert fresh.checksum() == checksum, f"tick {tick}"


@pytest.mark.parametrize("name", quick_only("bricks", "cards", "pile", "playground", "swarm"))
def test_reloading_wherever_no_bodies_touch_or_are_jointed_changes_nothing(name, tmp_path):
    # A load forgets the history, so this script must do without rewinding.
    script = {tick: words for tick, words in SCRIPTS[name][1].items() if "backspace" not in words}
    plain, game, reloads = build(name), build(name), 0
    for world in plain.world, game.world:  # a lock on x or y is a joint
        world.kill([entity for entity, _, lock in world.query(Body, AxisLock) if lock.x or lock.y])
        if name == "playground":  # all but the vacuum start jointed or resting on something
            world.kill([entity for entity, body in world.query(Body) if body.gravity_scale])
        if name == "platformer":  # the beetles and crates never leave the ground
            world.kill([entity for entity, body in world.query(Body) if body.layer != "hero"])
    pairs = zip(play(name, plain, script=script), play(name, game, script=script), strict=True)
    for tick, (wanted, checksum) in enumerate(pairs):
        game.save(tmp_path / "save")
        if not touching(game):
            assert checksum == wanted, f"tick {tick}"
            game.load(tmp_path / "save")
            reloads += 1
        elif checksum != wanted:  # a collision may drift after a load, so start level again
            plain.load(tmp_path / "save")
    assert reloads >= TICKS // 4


if __name__ == "__main__":
    print(json.dumps({name: list(play(name, build(name), draw=True)) for name in demo_names()}))
