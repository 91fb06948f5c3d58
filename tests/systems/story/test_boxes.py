import pygame
import pytest

from tickwork import (
    Children,
    Choices,
    Chosen,
    Dismissed,
    Game,
    Input,
    Lighting,
    Position,
    Preferences,
    TextBox,
    TickworkError,
    Time,
    ui,
)
from tickwork.testing import Script, play

STYLE = ui.Theme(ink="#00ff00", paper="black", accent="#ff0000")


def tap(game, *controls):
    for control in controls:
        game.resource(Input).press(control)
        game.resource(Input).release(control)
        game.step()


def showing(*components, size=(320, 180)):
    game = Game(size=size)
    game.add_resource(STYLE)
    entity = game.world.spawn(*components)
    game.step()
    return game, entity


def painted(game, colour):
    return pygame.mask.from_threshold(game.screenshot(), colour, (40, 40, 40))


def highlight(game):
    return painted(game, "#ff0000").connected_component().get_bounding_rects()[0]


@pytest.mark.parametrize("control", ["enter", "space", "pad_a", "mouse_left"])
def test_one_press_finishes_the_line_and_the_next_closes_it(control):
    game, box = showing(TextBox("A long enough line of words."))
    whole, _ = showing(TextBox("A long enough line of words.", speed=0))
    game.step(10)
    assert 0 < painted(game, "#00ff00").count() < painted(whole, "#00ff00").count()
    tap(game, control)
    assert painted(game, "#00ff00").count() == painted(whole, "#00ff00").count()
    tap(game, control)
    assert game.world.events(Dismissed) == [Dismissed(box)]
    assert not game.world.alive(box)
    assert not any(pygame.image.tobytes(game.screenshot(), "RGB"))


def test_a_timed_box_runs_on_real_time_and_spares_its_actor():
    game, actor = showing(Position(), TextBox("0123456789", speed=20, seconds=0.5))
    game.resource(Time).scale = 0
    game.step(58)
    assert game.world.has(actor, TextBox)
    game.step()
    assert game.world.alive(actor)
    assert not game.world.has(actor, TextBox)


@pytest.mark.parametrize("box", [TextBox("Hi", speed=0), Choices(["a"])])
def test_the_press_that_opens_a_box_does_not_close_it(box):
    def opener(keys: Input):
        if keys.pressed("enter"):
            game.world.spawn(box)

    game = Game()
    game.add_system(opener)
    tap(game, "enter")
    assert game.world.count(type(box)) == 1


def test_boxes_queue_and_menus_stack_behind_them():
    game, outer = showing(Choices(["a"]))
    first, inner, second = map(
        game.world.spawn, (TextBox("1", speed=0), Choices(["b"]), TextBox("2", speed=0))
    )
    closed = []
    for _ in range(4):
        game.step()
        tap(game, "enter")
        closed += [event.entity for cls in (Chosen, Dismissed) for event in game.world.events(cls)]
    assert closed == [first, second, inner, outer]


@pytest.mark.parametrize("text", ["word " * 40, "W" * 150, "a\0\tb\n\n é"])
def test_text_stays_inside_its_panel(text):
    game, _ = showing(TextBox(text, speed=0, seconds=9))
    border = pygame.mask.from_threshold(game.screenshot(), "#b20000", (70, 20, 20))
    first, *rest = border.get_bounding_rects()
    panel = first.unionall(rest)
    letters = painted(game, "#00ff00").get_bounding_rects()
    assert letters
    assert all(panel.inflate(-8, -8).contains(letter) for letter in letters)


@pytest.mark.parametrize(
    ("controls", "index"),
    [
        (["down", "enter"], 1),
        (["w", "space"], 2),
        (["pad_down", "pad_stick_down", "pad_down", "pad_a"], 0),
        (["wheel_up", "wheel_down", "enter"], 1),
    ],
)
def test_choosing(controls, index):
    game, menu = showing(Choices(["a", "b", "c"]))
    tap(game, *controls)
    assert game.world.events(Chosen) == [Chosen(menu, index, "abc"[index])]
    assert not game.world.alive(menu)


@pytest.mark.parametrize("size", [(320, 180), (800, 600)])
@pytest.mark.parametrize("index", [0, 5, 39])
def test_a_click_lands_on_the_option_that_is_drawn_there(size, index):
    game, menu = showing(Choices(map(str, range(40)), index=index, anchor=(1, 0)), size=size)
    game.step()
    row = highlight(game)
    tap(game, "mouse_left", "up" if index else "down")  # the click is beside the menu
    assert game.world.get(menu, Choices).index != index
    game.resource(Input).point(*row.center)
    tap(game, "mouse_left")
    assert game.world.events(Chosen) == [Chosen(menu, index, str(index))]


def test_a_mouse_at_rest_does_not_hold_the_highlight():
    game, menu = showing(Choices(["a", "b", "c"]))
    game.resource(Input).point(160, 90)
    game.step()
    tap(game, "down")
    game.step()
    assert game.world.get(menu, Choices).index == 2


@pytest.mark.parametrize("control", ["escape", "pad_b", "mouse_right"])
@pytest.mark.parametrize("cancel", [True, False])
def test_backing_out(control, cancel):
    game, menu = showing(Choices(["a"], cancel=cancel))
    tap(game, control)
    assert game.world.events(Dismissed) == [Dismissed(menu)] * cancel
    assert game.world.alive(menu) != cancel


def test_a_pushed_menu_takes_the_input_and_keeps_no_stale_choice():
    game, box = showing(TextBox("Wait", speed=0))
    game.room("pause").spawn(Choices(["Resume"], keep=True))
    game.add_system(lambda world: world.events(Chosen) and game.pop(), room="pause")
    game.push("pause")
    game.step()
    tap(game, "enter", "space")
    assert game.world.has(box, TextBox)
    game.push("pause")
    game.step(3)
    assert game.world.name == "pause"


def test_a_dark_room_does_not_dim_a_box():
    game, _ = showing(TextBox("Boo", speaker="Ghost", speed=0))
    lit = painted(game, "#00ff00").count()
    game.resource(Lighting).ambient = 0
    assert painted(game, "#00ff00").count() == lit > 0


def test_a_list_that_shrinks_keeps_a_highlight_and_loads(tmp_path):
    game, menu = showing(Choices(["a", "b", "c"], index=2, dimmed=["a"]))
    game.world.get(menu, Choices).options = ["z"]
    game.save(tmp_path / "save")
    game.load(tmp_path / "save")
    assert highlight(game)
    tap(game, "enter")
    assert game.world.events(Chosen) == [Chosen(menu, 0, "z")]


@pytest.mark.parametrize(
    "mistake", [lambda: Choices([]), lambda: Choices("yes"), lambda: TextBox("a", entry="b")]
)
def test_mistakes(mistake):
    with pytest.raises(TickworkError):
        mistake()


@pytest.mark.parametrize(
    ("box", "controls", "left"),
    [
        (TextBox("One", speed=1), ["space", "down", "mouse_left", "enter"], ["down", "enter"]),
        (Choices(["a", "b"]), ["down", "left", "wheel_up", "pad_a", "up"], ["left", "up"]),
        (Choices(["a"]), ["escape", "escape"], ["escape"]),
        (Choices(["a"], cancel=False), ["escape"], ["escape"]),
    ],
)
def test_a_press_that_a_box_acts_on_does_not_reach_the_game(box, controls, left):
    (game, _), seen = showing(box), []

    def listen(keys: Input):
        seen.extend(filter(keys.pressed, set(controls)))

    game.add_system(listen)
    tap(game, *controls)
    assert seen == left


def test_a_menu_of_widgets_waits_behind_choices():
    game, menu = showing(Choices(["a", "b"]))
    game.world.spawn(ui.Column(focus=True), Children(ui.Button("x"), ui.Button("y")))
    tap(game, "tab", "down", "enter")
    assert game.world.events(Chosen) == [Chosen(menu, 1, "b")]
    assert not game.world.events(ui.Pressed)
    assert ui.focused(game.world) == ui.find(game.world, "x")


@pytest.mark.parametrize(
    "make", [lambda word: TextBox(word, speaker=word, speed=0), lambda w: Choices([w], title=w)]
)
def test_a_box_is_translated(make):
    (game, _), (french, _) = showing(make("Yes")), showing(make("Oui"))
    game.resource(ui.Translations).add("fr", {"Yes": "Oui"})
    game.resource(Preferences).language = "fr"
    assert len({pygame.image.tobytes(each.screenshot(), "RGB") for each in (game, french)}) == 1


def test_a_space_that_is_typed_in_a_field_does_not_close_a_box():
    game, _ = showing(ui.Field("Name"))
    play(game, Script().use("Name"))
    box = game.world.spawn(TextBox("Who are you?", speed=0))
    play(game, Script().wait(2).tap("space").wait(1))
    assert game.world.alive(box)


def test_the_bar_of_a_long_menu_can_be_dragged():
    game = Game(size=(320, 180), renderer="sdl")
    game.add_resource(ui.Theme(size=10, paper="#0000ff", radius=0, padding=5))
    menu = game.world.get(game.world.spawn(Choices([str(n) for n in range(50)])), Choices)
    game.step(2)
    right = max(x for x in range(320) if game.screenshot().get_at((x, 90)).b > 200)
    play(game, Script().drag((right - 6, 25), (right + 30, 179)))
    assert menu.index >= 40 and game.world.count(Choices)
    play(game, Script().click(160, 155))
    assert [each.option for each in game.world.events(Chosen)] == ["49"]


BOXES = {
    "text": lambda: TextBox("Well?", speed=0),
    "timed": lambda: TextBox("Well?", speed=0, seconds=0.15),
    "choices": lambda: Choices(["a", "b"], anchor=(0.5, 1)),
}


@pytest.mark.parametrize("kind", BOXES)
@pytest.mark.parametrize("how", ["enter", "escape", "click"])
def test_a_box_waits_behind_a_dialog(kind, how):
    game, box = showing(BOXES[kind]())
    world = game.world
    assert painted(game, "#00ff00").count()
    yes = ui.Button("Yes"), ui.Theme(ink="white")
    world.spawn(ui.Modal(shade="black"), ui.Column(), Children(yes))
    game.step(9)
    assert not painted(game, "#00ff00").count()
    middle = pygame.Rect(ui.rect(world, "Yes")).center
    play(game, (Script().click(*middle) if how == "click" else Script().tap(how)).wait(1))
    assert not world.count(ui.Modal) and world.alive(box)
    tap(game, "enter")
    assert not world.alive(box)


def test_the_press_that_hides_a_dialog_does_not_reach_the_box():
    game, box = showing(TextBox("Well?", speed=0))
    dialog = game.world.spawn(ui.Modal(keep=True), ui.Column(), Children(ui.Button("Yes")))

    def hide(keys: Input):
        game.world.get(dialog, ui.Modal).hidden |= keys.raw.pressed("enter")

    game.add_system(hide)
    game.step()
    tap(game, "enter")
    assert game.world.alive(box)
    tap(game, "enter")
    assert not game.world.alive(box)
