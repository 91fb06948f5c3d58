import pytest
from menus import Log, Settings, area, buttons, focus_of, game_with, heard, menu, tap

from tickwork import Audio, Children, Global, Input, TickworkError, Time, ui
from tickwork.assets import ART
from tickwork.testing import Script, play


@pytest.mark.parametrize(
    ("controls", "reached"),
    [
        ([], "a"),
        (["right", "down"], "e"),
        (["pad_down", "pad_stick_down", "pad_right"], "h"),
        (["d", "d", "d"], "c"),
        (["down", "right", "right", "down"], "h"),
        (["up"], "h"),
        (["tab"] * 3, "d"),
        (["tab"] * 8, "a"),
    ],
)
def test_the_focus_moves_over_a_grid(controls, reached):
    game = game_with((ui.Grid(3, focus=True), Children(*buttons("abcdefgh"))))
    assert tap(game, *controls) == reached


def test_the_focus_passes_over_what_is_disabled_hidden_or_on_a_hud():
    off = ui.Row(disabled=True), Children(ui.Button("c"))
    game = game_with(
        menu(ui.Label("x"), ui.Button("a"), ui.Button("b", hidden=True), off, ui.Button("d")),
        ui.Button("hud", anchor="bottom"),
    )
    assert [tap(game, each) for each in ("down", "down", "tab", "tab")] == ["d", "a", "d", "a"]
    play(game, Script().tap("shift", "tab").wait(1))
    assert focus_of(game) == "d"


def test_only_what_is_acted_on_is_consumed():
    game = game_with(menu(*buttons("ab")))
    tap(game, "down", "left", "enter", "pad_a", "escape", "x")
    assert heard(game) == ["b", "b"]
    assert game.resource(Log).keys == ["left", "escape", "x"]


def test_a_held_key_repeats_and_stops_at_the_end_unless_it_was_held_before():
    game = game_with()
    play(game, Script().press("down").wait(2))
    game.world.spawn(menu(*buttons("abcd")))
    game.step(40)
    assert focus_of(game) == "a"
    play(game, Script().release("down").wait(1).press("down").wait(60))
    assert focus_of(game) == "d"
    assert not game.resource(Input).held("down")


def test_values_by_keys_in_a_paused_game():
    game = game_with(
        menu(
            ui.Slider("v", bind=(Settings, "volume")),
            ui.Slider("l", low=1, high=6, step=2, bind=(Settings, "lives")),
            ui.Toggle("s", bind=(Settings, "shake")),
            ui.Choice("c", ["easy", "fair", "hard"], bind=(Settings, "level")),
        )
    )
    game.resource(Time).scale = 0
    tap(game, "right", "right", "down", "right", "down", "space", "down", "left")
    assert repr(game.resource(Settings)) == repr(Settings(True, 0.6, 5, "hard"))
    tap(game, "up", "up", "right", "right")
    assert game.resource(Settings).lives == 6


def test_the_focus_scrolls_into_view_and_leaves_a_list_only_at_its_end():
    rows = ui.Scroll(name="s", height=60), Children(*buttons(range(12)))
    game = game_with(menu(rows, ui.Button("Back")))
    for number in range(1, 12):
        assert tap(game, "down") == str(number)
        assert area(game, "s").contains(area(game, str(number)))
    assert [tap(game, each) for each in ("down", "down", "page_down")] == ["Back", "0", "3"]
    assert area(game, "s").contains(area(game, "3"))
    ui.focus(game.world, "10")
    assert area(game, "s").contains(area(game, "10"))


def test_a_pad_reads_a_list_of_labels_and_reaches_a_far_button():
    lines = [ui.Label(str(n), height=16) for n in range(30)]
    game = game_with(menu((ui.Scroll(name="s", height=60), Children(*lines)), ui.Button("b")))
    assert focus_of(game) == "s"
    play(game, Script().hold("pad_down", ticks=200))
    assert focus_of(game) == "b"
    assert area(game, "29").bottom == area(game, "s").bottom
    game = game_with(menu(ui.Button("a"), *lines, ui.Button("z"), kind=ui.Scroll))
    assert tap(game, "down") == "z"


def test_tabs_by_pad():
    pages = Children(*((ui.Column(), Children(*buttons(names))) for names in ("ab", "cd")))
    game = game_with(menu((ui.Tabs(["1", "2"], name="t"), pages)))
    controls = "pad_down", "pad_right_shoulder", "pad_down", "pad_up", "pad_left", "pad_down"
    assert [tap(game, each) for each in controls] == list("atctta")


def test_a_neighbour_takes_over_from_a_button_that_is_disabled():
    game = game_with(menu(*buttons("abcd")))
    tap(game, "up")
    game.world.get(ui.focused(game.world), ui.Button).disabled = True
    game.step()
    assert focus_of(game) == "c"
    with pytest.raises(TickworkError, match="disabled"):
        ui.focus(game.world, "d")


@pytest.mark.parametrize(
    ("controls", "outcome"),
    [(["right", "up", "enter"], "No"), (["tab", "tab", "pad_a"], "Yes"), (["pad_b"], "dismissed")],
)
def test_a_dialog_has_all_the_input_and_gives_the_focus_back(controls, outcome):
    game = game_with(menu(*buttons("ab", shortcut="x"), anchor="top_left"))
    tap(game, "down")
    before = game.world.count(ui.Button), game.world.count(ui.Label)
    game.world.spawn(ui.dialog("Sure?", "Yes", "No"))
    play(game, Script().use("a").tap("x"))
    assert tap(game, *controls) == "b"
    assert heard(game) == [outcome]
    assert (game.world.count(ui.Button), game.world.count(ui.Label)) == before


def test_a_dialog_that_cannot_be_cancelled_stays():
    game = game_with(ui.dialog("Choose", cancel=False))
    assert tap(game, "escape", "mouse_right") == "OK"


def test_a_pushed_room_has_the_focus_unasked_and_starts_afresh_with_no_stale_press():
    game = game_with(ui.Button("hud"))
    game.room("menu").spawn(ui.Column(anchor="centre"), Children(*buttons("ab")))
    game.add_system(lambda world: world.events(ui.Pressed) and game.pop(), room="menu")
    game.push("menu")
    assert focus_of(game) == "a"
    play(game, Script().tap("down").tap("enter").tap("space"))
    assert (game.world.name, focus_of(game)) == ("main", None)
    game.push("menu")
    assert (heard(game), focus_of(game), game.world.name) == (["b"], "a", "menu")


def test_a_hud_that_is_given_the_focus_gives_it_back():
    game = game_with((ui.Row(), Children(*buttons("ab"))))
    ui.focus(game.world, "a")
    assert [tap(game, each) for each in ("right", "escape", "left")] == ["b", None, None]
    assert game.resource(Log).keys == ["left"]


def test_a_themes_sounds():
    game = game_with(menu(*buttons("ab")))
    for name in "move", "press":
        game.assets.add_sound(name, ART / "bricks/serve.wav")
        setattr(game.resource(ui.Theme), f"{name}_sound", name)
    playing = game.resource(Audio).playing
    play(game, Script().tap("down"))
    assert playing("move") and not playing("press")
    play(game, Script().tap("enter"))
    assert playing("press")


def test_a_global_hud_takes_no_keys_in_a_pushed_room():
    game = game_with((Global(), ui.Row(anchor="top"), Children(ui.Button("map"))))
    game.push("menu")
    assert tap(game, "space", "down") is None
    game.world.spawn(ui.Column(anchor="centre"), Children(*buttons("ab")))
    assert tap(game, "up", "up") == "a"
    assert heard(play(game, Script().use("map"))) == ["map"] and focus_of(game) == "a"


def test_a_slider_keeps_a_field_that_is_declared_an_int_whole():
    game = game_with(menu(ui.Slider("lives", high=9, bind=(Settings, "lives"))))
    tap(game, "right")
    assert repr(game.resource(Settings).lives) == "4"
    play(game, Script().use("lives"))
    assert type(game.resource(Settings).lives) is int


def test_a_bound_value_of_the_wrong_type_names_its_field():
    with pytest.raises(TickworkError, match=r"Settings\.level"):
        game_with(ui.Slider("a", bind=(Settings, "level")))


def test_a_script_uses_a_tab_by_its_title():
    pages = Children(*buttons("abc"))
    game = game_with(menu((ui.Tabs(["One", "Two", "Three"]), ui.Panel(), pages)))
    play(game, Script().use("Three").use("c").use("One").use("a"))
    assert heard(game) == ["", "c", "", "a"]  # the tabs have no name
