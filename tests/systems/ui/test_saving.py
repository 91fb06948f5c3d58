import subprocess
import sys
from dataclasses import dataclass
from random import Random

import pygame
import pytest
from menus import Settings, area, buttons, focus_of, game_with, menu, tap

import tickwork as tw
from tickwork import Children, ui
from tickwork.testing import Script, assert_no_hidden_state, play, record


@dataclass
class Stars(ui.Control):
    value: int = 0

    def measure(self, style, width):
        return 50, 10

    def draw(self, painter):
        painter.rect((0, 0, 10 * self.value, 10), "white")

    def drag(self, at):
        self.value = min(max(int(at.x // 10) + 1, 0), 5)


def busy(seed=0):
    icons = [(ui.Button(name=f"i{n}"), Children(tw.Sprite.box(8, 8))) for n in range(5)]
    pages = Children(
        (ui.Scroll(name="list", height=50), Children(*buttons(range(8)))),
        (ui.Grid(2), Children(*icons)),
    )
    game = game_with(
        menu(
            (ui.Slider("v", bind=(Settings, "volume")), ui.Tooltip("Loud", delay=0.05)),
            Stars("stars", bind=(Settings, "lives")),
            (ui.Tabs(["a", "b"]), pages),
        ),
        (ui.Scroll(horizontal=True, width=60, anchor="left"), Children(*icons)),
        (ui.Column(anchor="right", focus=True), Children(ui.Toggle("t"), ui.Label("a b c d"))),
        seed=seed,
    )
    return game


def meddle(world: tw.World, random: tw.Random):
    kinds = ui.Button, ui.Label, ui.Column, ui.Scroll, ui.Grid, ui.Toggle
    found = sorted((row for cls in kinds for row in world.query(cls)), key=lambda row: row[0])
    entity, widget = random.choice(found)
    match random.randrange(16):
        case 0:
            widget.hidden = not widget.hidden and world.has(entity, tw.Attached)
        case 1:
            widget.disabled = not widget.disabled and random.random() < 0.5
        case 2:
            widget.width = random.choice([None, 30, 90])
        case 3:
            extra = ui.Button("more words"), tw.Sprite.box(30, 5), ui.Label("x y z " * 5)
            world.add(entity, Children(random.choice(extra)))
        case 4 if len(found) > 20 and isinstance(widget, ui.Button):
            world.kill(entity)
        case 5 if random.random() < 0.2:
            world.spawn(ui.dialog("Sure?", "Yes", "No"))
        case 6:
            world.add(entity, random.choice([ui.Theme(size=8), tw.Group(scale=1.5)]))


def meddled(seed):
    (game := busy(seed)).add_system(meddle)
    return game


def fumbling(seed, moves):
    random, script = Random(seed), Script()
    controls = "down", "up", "left", "right", "tab", "enter", "escape", "wheel_down", "page_down"
    for _ in range(moves):
        here, there = ((random.uniform(10, 310), random.uniform(30, 150)) for _ in range(2))
        tapped = Script().tap(random.choice(controls))
        script += random.choice([tapped, tapped, Script().drag(here, there, ticks=1)])
    return script


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 30))]
)
def test_nothing_hides_under_random_play_and_edits(seed):
    assert_no_hidden_state(lambda: meddled(seed), fumbling(seed, 40), every=3)


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(n, marks=pytest.mark.slow) for n in range(2, 30))]
)
def test_a_picture_that_was_patched_is_that_of_a_fresh_layout(seed, tmp_path):
    game, undrawn = meddled(seed), meddled(seed)
    for turn in range(4):
        play(game, fumbling(seed + turn, 10), draw=True)
        play(undrawn, fumbling(seed + turn, 10))
        game.save(tmp_path / "save")
        (fresh := busy()).load(tmp_path / "save")
        assert game.checksum() == undrawn.checksum()
        assert len({pygame.image.tobytes(each.screenshot(), "RGB") for each in (game, fresh)}) == 1


def test_a_drag_of_a_makers_own_widget_is_saved_and_recorded(tmp_path):
    stars = area(game := busy(), "stars")
    script = Script().drag(stars.midleft, (stars.left + 35, 0), ticks=4).tap("down")
    assert_no_hidden_state(busy, script, every=1)
    with record(game, tmp_path / "replay"):
        play(game, script)
    assert play(busy(), tmp_path / "replay").resource(Settings).lives == 4


def test_a_rewind_takes_back_the_focus_and_a_value():
    game = game_with(menu(ui.Button("a"), ui.Toggle("t", bind=(Settings, "shake"))), rewind=1)
    tap(game, "down", "enter")
    game.rewind(4)
    assert (focus_of(game), game.world.single(ui.Toggle)[1].value) == ("a", False)


def test_a_widget_follows_its_field_and_names_one_that_is_missing():
    game = game_with(ui.Progress(high=9, bind=(Settings, "lives")))
    game.resource(Settings).lives = 7
    game.step()
    assert game.world.single(ui.Progress)[1].value == 7
    for bind, named in ((Settings, "live"), "lives"), ((Stars, "value"), "Stars"):
        with pytest.raises(tw.TickworkError, match=named):
            game_with(ui.Label(bind=bind))


def test_a_binding_follows_a_migration(tmp_path):
    game_with(ui.Toggle("t", bind=(Settings, "shake"))).save(tmp_path / "save")
    renamed = dataclass(type("Options", (), {"__annotations__": {"jolt": bool}, "jolt": False}))
    game = tw.Game(version=2)
    game.add_resource(renamed())
    migration = game.resource(tw.Saves).migrate(1).drop("Log").rename("Settings", "Options")
    migration.rename_field("Options", "shake", "jolt")
    game.load(tmp_path / "save")
    assert play(game, Script().use("t")).resource(renamed).jolt


def test_widgets_are_imported_only_by_a_game_or_a_save_that_has_them(tmp_path):
    (game := tw.Game()).world.spawn(ui.Slider("s"), tw.Slider(1, 2))
    game.save(tmp_path / "save")
    script = f"""
import sys, tickwork
game = tickwork.Game()
game.step(draw=False)
print("tickwork.components.ui" in sys.modules)
game.load({str(tmp_path / "save")!r})
from tickwork import ui
print(game.world.single(ui.Slider, tickwork.Slider)[1].name)
"""
    out = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert out.split() == [b"False", b"s"]


def test_a_save_whose_image_has_gone_is_refused(tmp_path):
    (game := game_with()).assets.add("gem", pygame.Surface((4, 4)))
    game.world.spawn(ui.Image("gem"))
    with pytest.raises(tw.SaveError, match="gem"):
        game.save(tmp_path / "save")
        game_with().load(tmp_path / "save")
