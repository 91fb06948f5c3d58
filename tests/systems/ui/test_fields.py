import random
from dataclasses import dataclass

import pygame
import pytest

from tickwork import Children, Game, Input, Keystroke, ui
from tickwork.input.controls import Controls
from tickwork.testing import Script, assert_no_hidden_state, play, record

pytestmark = pytest.mark.filterwarnings("ignore:.*not in the built-in font")

FAMILY, FLAG, ACCENTED = "👨\u200d👩\u200d👧", "🇳🇴", "e\u0301"


@dataclass
class Profile:
    name: str = ""
    seen: int = 0


def build(name="", *, menu=True, **options):
    def watch(keys: Input, profile: Profile):
        profile.seen += len(keys.presses) + len(keys.typed) + keys.held("w")

    game = Game(size=(640, 360), renderer="sdl")
    game.add_resource(Profile(name))
    field = ui.Field("Name", bind=(Profile, "name"), **options)
    game.world.spawn(ui.Column(anchor="centre", focus=menu), Children(field, ui.Button("OK")))
    game.add_system(watch)
    game.step()
    return game


def edited(name, script, **options):
    return play(build(name, **options), Script().use("Name") + script).resource(Profile).name


def field(game):
    return game.world.single(ui.Field)[1]


def taps(*chords):
    script = Script()
    for chord in chords:
        script = script.tap(*chord.split("+")).wait(1)
    return script


@pytest.mark.parametrize(
    ("name", "script", "expected"),
    [
        ("Ada", Script().type(" [b]O'Neil"), "Ada [b]O'Neil"),
        ("one two", taps("ctrl+backspace"), "one "),
        ("one two", taps("home", "ctrl+delete"), " two"),
        ("one two", taps("ctrl+shift+left", "ctrl+x", "home", "ctrl+v"), "twoone "),
        ("one two", taps("ctrl+a", "ctrl+c", "right", "ctrl+v"), "one twoone two"),
        ("abc", taps("shift+left", "shift+left", "left").type("-"), "a-bc"),
        ("abc", taps("ctrl+a").type("x"), "x"),
        ("abcdefgh", Script().hold("backspace", ticks=32), "abcd"),
        ("", Script().paste("a\r\nb\tc\x07\n"), "a b c"),
        ("שלום", taps("right").type("-"), "שלו-ם"),
    ],
)
def test_editing(name, script, expected):
    assert edited(name, script) == expected


def test_it_edits_and_counts_whole_characters_as_a_list_of_them_would():
    game, chance = build(limit=6), random.Random(1)
    play(game, Script().use("Name"))
    model, caret = [], 0
    for _ in range(150):
        key = chance.choice(["type", "type", "left", "right", "backspace", "delete", "home"])
        if key == "type":
            new = chance.choices([FAMILY, FLAG, ACCENTED, "a", "한", "कि"], k=chance.randint(1, 3))
            play(game, Script().type("".join(new)))
            model[caret:caret] = new = new[: 6 - len(model)]
            caret += len(new)
        else:
            play(game, Script().tap(key))
            if key == "backspace" and caret:
                del model[caret := caret - 1]
            elif key == "delete":
                del model[caret : caret + 1]
            moves = {"left": max(caret - 1, 0), "right": min(caret + 1, len(model)), "home": 0}
            caret = moves.get(key, caret)
        assert game.resource(Profile).name == "".join(model)


def test_a_full_field_takes_an_accent_but_no_heap_of_them():
    assert edited("Zoe", Script().type("\u0308y"), limit=3) == "Zoe\u0308"
    assert len(edited("a", Script().paste("\u0308" * 5000), limit=3)) < 50


def test_an_input_methods_text_counts_only_once_it_is_finished():
    game = play(build("ab"), Script().use("Name").tap("left"))
    plain = game.screenshot().get_buffer().raw
    game.resource(Controls).strike(Keystroke("compose", "ni"))
    play(game, taps("backspace", "enter"))
    assert field(game).editing and game.resource(Profile).name == "ab"
    assert game.screenshot().get_buffer().raw != plain
    assert play(game, Script().type("に")).resource(Profile).name == "aにb"


def test_the_mouse_places_the_caret_drags_and_picks_a_word():
    game = build("one two")
    left, top, width, height = ui.rect(game.world, "Name")
    y, right = top + height / 2, left + width - 12
    start = next(
        x
        for x in range(int(left), int(right), 3)
        if play(build("one two"), Script().click(x, y).type("|")).resource(Profile).name[0] == "|"
    )
    play(game, Script().drag((right, y), (start, y)).type("1 2"))
    assert game.resource(Profile).name == "1 2"
    play(game, Script().click(right, y).wait(2).click(right, y).wait(2).type("3"))
    assert game.resource(Profile).name == "1 3"
    assert not field(play(game, Script().click(1, 1))).editing


def test_on_a_hud_it_takes_every_key_only_while_it_is_edited():
    game = play(build(menu=False), Script().use("Name").press("w").type("w"))
    play(game, taps("tab", "down", "f5", "escape"))
    assert game.resource(Profile) == Profile("w", seen=0) and ui.focused(game.world) is None
    assert play(game, Script().tap("space").type("x")).resource(Profile) == Profile("w", seen=2)
    field(game).editing = True
    play(game, Script().type("!\n"))
    assert [(e.name, e.value) for e in game.world.events(ui.Submitted)] == [("Name", "w!")]


def test_in_a_menu_typing_begins_it_unless_wasd_is_passing_through():
    game = play(build(), Script().press("s").type("sam").release("s").tap("tab"))
    assert game.resource(Profile).name == "sam"
    assert ui.focused(game.world) == ui.find(game.world, "OK")
    play(game, Script().tap("w").wait(1).press("s").type("s"))
    assert game.resource(Profile).name == "sam"
    assert ui.focused(game.world) == ui.find(game.world, "OK")


def test_a_pad_alone_can_spell():
    script = taps("pad_a", "pad_up", "pad_up", "pad_right", "pad_down", "pad_right", "pad_x")
    game = play(build(), script.tap("pad_a"))
    assert [each.value for each in game.world.events(ui.Submitted)] == ["B."]


def test_one_with_no_label_scrolls_to_keep_the_caret_in_view():
    game = Game(size=(320, 180), renderer="sdl")
    game.world.spawn(ui.Field(name="chat", value="i" * 200))
    before = play(game, Script().use("chat")).screenshot().get_buffer().raw
    assert play(game, Script().type("W")).screenshot().get_buffer().raw != before


def test_the_game_may_change_the_text_under_the_caret():
    game = play(build("a long name"), Script().use("Name"))
    game.resource(Profile).name = "x"
    assert play(game, Script().type("y")).resource(Profile).name == "xy"


def test_an_edit_replays_and_hides_no_state(tmp_path):
    script = Script().use("Name").type("Zoë " * 9).hold("shift", "left", ticks=31)
    script += taps("ctrl+x", "home", "ctrl+v").drag((330, 165), (400, 165), ticks=3).type("!")
    with record(game := build(), tmp_path / "tape"):
        play(game, script)
    assert play(build(), tmp_path / "tape").resource(Profile) == game.resource(Profile)
    assert_no_hidden_state(build, script, every=3)


def test_text_that_reads_from_the_right_lies_at_the_right_and_is_clicked_there():
    def inked(game):
        picture = game.screenshot().subsurface(left, top, width, height)
        boxes = pygame.mask.from_threshold(picture, "#f4efe2", (90,) * 3).get_bounding_rects()
        return max(box.right for box in boxes)

    game, latin = build("אבג"), build("abc")
    left, top, width, height = ui.rect(game.world, "Name")
    end = inked(game)
    assert inked(latin) < 0.7 * width and end > 0.88 * width
    play(game, Script().click(left + end, top + height / 2).wait(1).type("ד").wait(1))
    assert field(game).value == "דאבג" and inked(game) == pytest.approx(end, abs=1)
