from dataclasses import dataclass

import pytest
from menus import area, buttons, game_with, menu

from tickwork import Attached, Children, Position, TickworkError, ui
from tickwork.testing import Script, play


def box(name, width=20, height=10, **options):
    return ui.Panel(name=name, width=width, height=height, **options)


def loose(name, **options):
    return ui.Column(name=name, **options), Children(box(f"in {name}"))


def rects(bundle, names):
    game = game_with(bundle)
    return [ui.rect(game.world, name) for name in names]


def test_a_column_with_padding_and_gaps_is_as_large_as_it_needs():
    column = ui.Column(name="c", padding=3, gap=4), Children(box("a"), box("b", 30), loose("l"))
    expected = [(8, 8, 36, 44), (11, 11, 20, 10), (11, 25, 30, 10), (11, 39, 30, 10)]
    assert rects(column, "cabl") == expected


@pytest.mark.parametrize(
    ("options", "places"),
    [
        ({}, [(0, 10), (22, 10)]),
        ({"align": "start", "justify": "end"}, [(58, 0), (80, 0)]),
        ({"align": "center", "justify": "centre"}, [(29, 10), (51, 10)]),
        ({"align": "end", "justify": "between"}, [(0, 20), (80, 20)]),
    ],
)
def test_alignment(options, places):
    row = ui.Row(width=100, height=30, **options), Children(box("a"), box("b"))
    assert [(x - 8, y - 8) for x, y, _, _ in rects(row, "ab")] == places


def test_what_is_left_over_is_shared_by_those_that_grow():
    row = ui.Row(width=141, gap=0), Children(loose("a", grow=1), box("b"), loose("c", grow=2))
    assert rects(row, "abc") == [(8, 8, 47, 10), (55, 8, 20, 10), (75, 8, 74, 10)]
    spaced = ui.Row(width=100), Children(box("a"), ui.Spacer(), box("b"))
    assert rects(spaced, "b") == [(88, 8, 20, 10)]


def test_a_grid_lines_up_its_cells():
    cells = Children(box("a", 30), box("b"), box("c", 10, 25), box("d", 25), box("e"))
    found = rects((ui.Grid(2, name="g"), cells), "gbcde")
    assert found == [
        (8, 8, 57, 49),
        (40, 8, 20, 10),
        (8, 20, 10, 25),
        (40, 20, 25, 10),
        (8, 47, 20, 10),
    ]


@pytest.mark.parametrize(
    ("anchor", "before", "after"),
    [
        ("top_left", (8, 8), (8, 8)),
        ("centre", (150, 85), (230, 85)),
        ("bottom_right", (292, 162), (452, 162)),
        ((0.25, 1), (79, 162), (119, 162)),
    ],
)
def test_anchors_follow_a_screen_that_expands(anchor, before, after):
    game = game_with(box("a", anchor=anchor), ui.Panel(name="all", anchor="fill"), fit="expand")
    assert area(game, "a").topleft == before
    play(game, Script().resize(960, 360).wait(1))
    assert (area(game, "a").topleft, area(game, "all")) == (after, (0, 0, 480, 180))


def test_an_anchored_child_takes_no_space_and_a_root_may_go_by_its_position():
    badge = box("b", 4, 4, anchor="top_right", offset=(2, -2))
    column = Position(100, 50), ui.Column(name="c"), Children(box("a"), badge)
    assert rects(column, "cb") == [(90, 45, 20, 10), (108, 43, 4, 4)]


def test_hiding_killing_adding_and_moving_a_child():
    game = game_with((ui.Column(name="c"), Children(box("a"), box("b"))), ui.Row(name="r"))
    world = game.world
    first = world.get(ui.find(world, "a"), ui.Panel)
    first.hidden = True
    assert area(game, "b").top == 8
    with pytest.raises(TickworkError, match="hidden"):
        ui.rect(world, "a")
    first.hidden = False
    world.add(ui.find(world, "c"), Children(box("new")))
    assert area(game, "new").top == 32
    world.kill(ui.find(world, "a"))
    game.step()
    world.get(ui.find(world, "b"), Attached).parent = ui.find(world, "r")
    assert (area(game, "new").top, area(game, "r").size) == (8, (20, 10))


def test_text_wraps_to_its_width_or_the_screen_and_pushes_down_what_follows():
    words = "many words " * 12
    for options, most in ({"width": 100}, 100), ({}, 304):
        game = game_with((ui.Column(**options), Children(ui.Label(words, name="l"), box("b"))))
        label = area(game, "l")
        assert label.width == most and label.height > 20
        assert area(game, "b").top == label.bottom + 2


def test_a_scroll_gives_way_so_that_its_panel_fits_the_screen():
    rows = ui.Scroll(name="s", position=10**6), Children(*(box(str(n)) for n in range(50)))
    game = game_with((ui.Column(name="c"), Children(box("top"), rows, box("foot"))))
    assert (area(game, "c").height, area(game, "foot").bottom) == (164, 172)
    assert area(game, "49").bottom == area(game, "s").bottom
    assert game.world.single(ui.Scroll)[1].position == 50 * 12 - 2 - 140


def test_tabs_are_as_large_as_their_largest_page():
    game = game_with((ui.Tabs(["a", "b"], name="t"), Children(box("a"), box("b", 90, 50))))
    size = area(game, "t").size
    game.world.single(ui.Tabs)[1].value = 1
    assert area(game, "t").size == size == (90, 72)
    assert area(game, "b").top == 30


calls = []


@dataclass
class Counted(ui.Widget):
    tall: int = 10

    def measure(self, style, width):
        calls.append(("measure", self.name))
        return 10, self.tall

    def draw(self, painter):
        calls.append(("draw", self.name))


def test_only_what_has_changed_is_measured_or_drawn_again():
    game = game_with((ui.Column(), Children(Counted(name="a"), Counted(name="b"))))
    game.step(draw=True)
    calls.clear()
    game.world.spawn(Position(), Children(Position()))
    game.step(3, draw=True)
    assert not calls
    game.world.get(ui.find(game.world, "a"), Counted).tall = 20
    game.step(draw=True)
    assert set(calls) == {("measure", "a"), ("draw", "a")}
    assert area(game, "b").top == 30


@pytest.mark.parametrize(
    ("mistake", "named"),
    [
        (lambda: ui.Column(anchor="middle"), "middle"),
        (lambda: ui.Button("a", colour="red"), "colour"),
        (lambda: ui.Slider("a", low=2, high=1), "low"),
        (lambda: ui.Choice("a", "abc"), "options"),
        (lambda: ui.Button("a", bind=(dict, "x")), "bound"),
        (lambda: ui.Toggle("a", bind=({}, "x")), "class"),
        (lambda: game_with((ui.Row(), ui.Column())), "Column and a Row"),
        (lambda: game_with(ui.Button("a"), (ui.Button("a"), ui.Label("b"))), "Button and a Label"),
        (lambda: game_with(ui.Image("nothing")), "nothing"),
        (lambda: game_with(ui.Label("{gold}", value=3)), "gold"),
        (lambda: ui.rect(game_with(ui.Button("Back")).world, "Bakc"), "Back"),
    ],
)
def test_mistakes(mistake, named):
    with pytest.raises(TickworkError, match=named):
        mistake()


def test_a_list_that_shrinks_while_scrolled_shows_what_is_left():
    game = game_with(menu((ui.Scroll(name="list", height=100), Children(*buttons(range(20))))))
    ui.focus(game.world, "19")
    game.step(30)
    assert area(game, "0").bottom < area(game, "list").top
    for number in range(2, 20):
        game.world.kill(ui.find(game.world, str(number)))
    game.step(2)
    assert area(game, "0").top == area(game, "list").top
