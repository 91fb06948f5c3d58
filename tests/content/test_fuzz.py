"""Whatever is done to a file, it either works or raises a `TickworkError`."""

import os
import re
import warnings
from dataclasses import dataclass

import pygame
import pytest
from font_files import DEJAVU
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from sample_files import samples

from tickwork import Animation, Game, Maps, Position, Sprite, Story, Text, TickworkError

SAMPLES = samples() | {"font.ttf": DEJAVU.with_name("cmtt10.ttf").read_bytes()}
_BINARY = ".png", ".gif", ".tga", ".jpg", ".webp", ".bmp", ".qoi", ".aseprite", ".ttf"
_TOKENS = rb"[-\w.#]+", rb'"[^"\n]*"', rb"(?m)^.*$", rb"\[[^\[\]]*\]|\{[^{}]*\}|<[^<>]*/>"
_JUNK = [b"", b"9" * 400, b"x" * 300, b"\xff", b"\0"]
_JUNK += b"0 -1 0.5 1e-9 3 99999 4294967295 1e999 NaN null true [] {} [[]] [{}] [0] <".split()
_JUNK += rb'"" "x" "\u0000" "\ud800" "-1" "nan" "a/../.." &#0; &#10;'.split()
_JUNK += b"class list object isometric oblique".split()
_BYTES = [b"", b"\0", b"\1", b"\x7f", b"\xff", b"\0" * 4, b"\xff" * 4, b"\xff\x3f"]


@dataclass
class Stats:
    speed: float
    tint: pygame.Color


@dataclass
class Foe:
    speed: float
    drops: list[str]
    boss: bool = False


def bat(stats: Stats | None = None, **rest):
    return ()


def use(game, name):
    stem, suffix = os.path.splitext(name)
    stem = {"more": "pack", "bat": "cave", "game": "far"}.get(stem, stem)
    if name == "story.toml":
        game.resource(Story).item("key")
    elif stem in ("foes", "items"):
        game.assets.data(stem, dict[str, Foe])
    elif suffix == ".frag":
        game.assets.add_effect(stem)
    elif suffix == ".ttf":
        game.world.spawn(Position(), Text("Hi, é", font=stem, outline=1))
    elif stem in ("cave", "far", "realm", "town") or suffix == ".tsx":
        game.resource(Maps).spawn("cave" if suffix == ".tsx" else stem, {"Bat": bat})
    else:
        run = Animation("run") if stem in ("pack", "hero") else ()
        game.world.spawn(Position(), Sprite(stem), run)
    game.step()
    game.screenshot()


@st.composite
def damaged(draw, name):
    data = SAMPLES[name]
    for _ in range(draw(st.integers(1, 2))):
        if name.endswith(_BINARY):
            new = draw(st.sampled_from(_BYTES))
            start = draw(st.sampled_from(range(len(data) + 1)))
            end = start + len(new) if new else len(data)
        else:
            spans = [m.span() for m in re.finditer(draw(st.sampled_from(_TOKENS)), data)]
            start, end = draw(st.sampled_from(spans or [(0, 0)]))
            others = [data[a:b] for a, b in spans]
            new = draw(st.sampled_from(_JUNK) | st.sampled_from([data[start:end] * 2, *others]))
        data = data[:start] + new + data[end:]
    return data


@pytest.mark.parametrize("examples", [8, pytest.param(400, marks=pytest.mark.slow)])
@pytest.mark.parametrize("name", SAMPLES)
def test_a_damaged_file(tmp_path, name, examples):
    for each, data in SAMPLES.items():
        (tmp_path / each).write_bytes(data)

    def attempt():
        with warnings.catch_warnings(action="ignore", category=UserWarning):
            use(Game(size=(8, 8), assets=tmp_path, renderer="sdl"), name)

    @settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(damaged(name))
    def run(data):
        (tmp_path / name).write_bytes(data)
        try:
            attempt()
        except TickworkError as error:
            assert str(error)

    attempt()  # so that it is the damage that is refused
    run()


@settings(max_examples=100, derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from([*"[]/=,# \n9é", "[b]", "[/]", "[size=", "[icon=", "[colour="])))
def test_any_markup(pieces):
    try:
        text = Text("".join(pieces), markup=True)
    except TickworkError as error:
        assert "markup" in str(error)
    else:
        assert text.text == "".join(pieces)
