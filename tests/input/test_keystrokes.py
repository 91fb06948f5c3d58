from dataclasses import dataclass, field

import pytest

from tickwork import Game, Input, Keystroke
from tickwork.testing import Script, assert_no_hidden_state, play, record


@dataclass
class Heard:
    strokes: list[tuple[str, str]] = field(default_factory=list)


def build():
    def listen(keys: Input, heard: Heard):
        heard.strokes += [(each.key, each.text) for each in keys.keystrokes]
        if any(each.key == "copy" for each in keys.keystrokes):
            keys.set_clipboard("copied")

    game = Game()
    game.add_resource(Heard())
    game.add_system(listen)
    return game


def heard(script):
    return play(build(), script).resource(Heard).strokes


def test_text_and_editing_keys_keep_their_order_within_a_tick():
    keys = (game := Game()).resource(Input)
    for letter in "ab":
        keys.type(letter)
        keys.press("backspace")
        keys.release("backspace")
    keys.press("shift", "ctrl", "left")
    keys.press("left")
    game.step()
    a, b, erase = Keystroke("text", "a"), Keystroke("text", "b"), Keystroke("backspace")
    assert keys.keystrokes == (a, erase, b, erase, Keystroke("left", shift=True, word=True))
    assert keys.typed == "ab"
    game.step()
    assert keys.pressed("backspace") and not keys.keystrokes and keys.typed == ""


def test_only_the_last_key_repeats_at_30_a_second_after_a_delay():
    assert len(heard(Script().hold("backspace", ticks=27))) == 1
    assert len(heard(Script().hold("backspace", ticks=27 + 60))) == 1 + 30
    assert heard(Script().press("left").wait(5).hold("q", ticks=60)) == [("left", "")]
    assert heard(Script().hold("enter", ticks=60)) == [("enter", "")]


def test_shortcuts_and_altgr():
    script = Script().tap("ctrl", "a").tap("meta", "c").tap("ctrl", "v").tap("x")
    assert heard(script) == [("select_all", ""), ("copy", ""), ("paste", "copied")]
    assert heard(Script().tap("ctrl", "right_alt", "v")) == []


def test_typing_replays_and_hides_no_state(tmp_path):
    script = Script().type("Zoë\b\n").tap("ctrl", "c").paste("日本").hold("left", ticks=32)
    script = script.tap("ctrl", "v")
    with record(game := build(), tmp_path / "tape"):
        play(game, script)
    strokes = game.resource(Heard).strokes
    assert strokes[:3] == [("text", "Zoë"), ("backspace", ""), ("enter", "")]
    assert play(build(), tmp_path / "tape").resource(Heard).strokes == strokes
    for source in script, tmp_path / "tape":
        assert_no_hidden_state(build, source, every=7)


@pytest.mark.parametrize("text", [3, "\ud800"])
def test_only_text_can_be_typed(text):
    with pytest.raises((TypeError, ValueError), match="text to type"):
        Script().type(text)
