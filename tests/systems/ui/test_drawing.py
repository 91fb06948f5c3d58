import numpy as np
import pygame
import pytest
from font_files import DEJAVU
from menus import Settings, area, buttons, game_with, heard, menu, painted, tap

import tickwork as tw
from tickwork import Children, Group, Position, Sprite, ui
from tickwork.content.frame_table import FrameTable
from tickwork.testing import Script, play


def pixels(game, **options):
    return pygame.surfarray.array3d(game.screenshot(**options)).astype(int)


@pytest.mark.parametrize("scale", [1, 3])
def test_a_widget_is_drawn_where_it_is_said_to_be_before_any_tick(scale):
    game = game_with()
    game.world.spawn(ui.Panel(name="p", colour="white", anchor="right", width=31, height=17))
    assert painted(game, "white", scale=scale) == [n * scale for n in area(game, "p")]


def test_the_focus_shows_on_every_control():
    controls = ui.Button("a"), ui.Button(name="b"), ui.Toggle("c"), ui.Choice("d", [1])
    game = game_with((ui.Column(focus=True), Children(*controls)))
    for name in "abcd":
        assert painted(game, "red", within=70) == area(game, name)
        tap(game, "down")


def test_a_bar_fills_by_its_value_and_a_disabled_one_is_dim():
    game = game_with(ui.Progress(value=3, high=4, width=102, height=10, colour="#000080"))
    bar = game.world.single(ui.Progress)[1]
    assert (pixels(game)[:, 16, 2] > 100).sum() == 75
    bar.disabled = True
    assert pixels(game)[:, 16, 2].max() < 80


def test_a_theme_for_a_subtree_and_a_change_to_it():
    themed = ui.Row(), ui.Theme(size=20, ink="white"), Children(ui.Label("b"))
    game = game_with((ui.Column(), Children(ui.Label("a"), themed)))
    assert area(game, "b").contains(painted(game, "white"))
    assert area(game, "b").height >= 2 * area(game, "a").height - 2
    game.world.single(ui.Theme)[1].ink = "#ff00ff"
    game.resource(ui.Theme).size = 30
    assert painted(game, "white") is None
    assert area(game, "b").contains(painted(game, "#ff00ff"))
    assert area(game, "a").height > area(game, "b").height


def test_a_nine_slice_panel_keeps_its_border():
    game, art = game_with(), pygame.Surface((8, 8))
    art.fill("white")
    art.fill("blue", (2, 2, 4, 4))
    game.assets.add("frame", art)
    game.world.spawn(ui.Panel(image="frame", borders=2, width=60, height=40))
    assert (painted(game, "white"), painted(game, "blue")) == ((8, 8, 60, 40), (10, 10, 56, 36))


def icon(name, colour):
    return ui.Button(name=name), Children((Position(2, 0), Sprite.box(20, 30, colour)))


def test_a_button_holds_any_bundle_which_hides_and_scrolls_with_it():
    rows = ui.Scroll(name="s", height=60), Children(icon("a", "white"), icon("b", "yellow"))
    game = game_with(menu(rows))
    game.resource(tw.Camera).x += 50
    assert area(game, "a").size == (34, 40)
    assert painted(game, "white") == pygame.Rect(0, 0, 20, 30).move_to(
        center=area(game, "a").center
    ).move(2, 0)
    assert painted(game, "yellow").bottom == area(game, "s").bottom
    play(game, Script().tap("down"))
    assert painted(game, "yellow").height == 30
    game.world.get(ui.find(game.world, "a"), ui.Button).hidden = True
    play(game, Script().wait(1).use("b"))
    assert painted(game, "white") is None
    assert painted(game, "yellow").centery == area(game, "b").centery
    game.world.spawn(ui.Modal(shade="black"), ui.Label("x", anchor="top"))
    assert heard(game) == ["b"]
    assert painted(game, "yellow") is None


def test_a_sprite_on_a_buttons_own_entity_is_in_front_of_it():
    game = game_with(menu((ui.Button(name="a"), Sprite.box(6, 6))))
    assert painted(game, "white").center == area(game, "a").center


def test_a_group_scales_fades_and_hides_widgets():
    inner = ui.Panel(colour="white", width=20, height=20, anchor="right")
    game = game_with(
        (ui.Row(anchor="centre", width=100, height=20), Group(scale=2), Children(inner))
    )
    assert painted(game, "white") == (220, 70, 40, 40)
    group = game.world.single(Group)[1]
    group.alpha = 0.5
    assert pixels(game).max() == pytest.approx(128, abs=1)
    group.visible = False
    assert not pixels(game).any()


def test_a_bar_follows_its_entity_in_the_world():
    bar = Position(0, -10), ui.Panel(name="bar", colour="white", width=20, height=4)
    game = game_with((Position(100, 100), tw.Velocity(60, 0), Children(bar)))
    game.resource(tw.Camera).zoom = 2
    game.step(9, draw=True)
    assert painted(game, "white") == area(game, "bar") == (40, 86, 40, 8)


@pytest.mark.parametrize("how", ["mouse", "keys", "world", "pinned"])
def test_a_tooltip_waits_and_stays_on_the_screen_beside_its_entity(how):
    tip = ui.Tooltip("[#ffffff]a word " * 9, markup=True, delay=0.1, pinned=how == "pinned")
    if how in ("mouse", "keys"):
        game = game_with(menu(ui.Button("a"), (ui.Button("b"), tip), anchor="top_right"))
        target = area(game, "b")
    else:
        game, target = game_with((Position(10, 10), Sprite.box(8, 8, "blue"), tip)), (6, 6, 8, 8)
    if how != "pinned":
        script = Script().point(*pygame.Rect(target).center).wait(1)
        play(game, (Script().tap("down") if how == "keys" else script).wait(3))
        assert painted(game, "white", scale=2) is None
        game.step(4)
    words = pygame.Rect([n / 2 for n in painted(game, "white", scale=2)])
    assert pygame.Rect(3, 3, 314, 174).contains(words) and not words.colliderect(target)
    assert words.inflate(40, 40).colliderect(target)
    play(game, Script().point(100, 170).wait(1).point(101, 170).wait(1))
    assert (painted(game, "white", scale=2) is None) == (how != "pinned")


def test_a_second_language_changes_the_text_but_not_the_names():
    lives = ui.Label("Lives: {}", bind=(Settings, "lives"))
    game = game_with(menu(ui.Button("Go"), lives))
    french = game_with(menu(ui.Button("Continuer"), ui.Label("3 vies")))
    game.resource(ui.Translations).add("fr", {"Go": "Continuer", "Lives: {}": "{} vies"})
    assert (pixels(game) != pixels(french)).any()
    game.resource(tw.Preferences).language = "fr"
    assert (pixels(game) == pixels(french)).all()
    assert heard(play(game, Script().use("Go"))) == ["Go"]


def test_a_players_text_in_a_label_stays_text():
    name = "[red]{0}"
    games = [
        game_with(ui.Label("[#00ff00]Hi {}", value=name, markup=True)),
        game_with(ui.Label(f"Hi {name}")),
    ]
    assert (pixels(games[0]) == pixels(games[1])).all()


def test_a_label_that_changes_in_every_tick_keeps_few_pictures():
    game = game_with(ui.Label("{}", value=0), size=(64, 32))
    for number in range(330):
        game.world.single(ui.Label)[1].value = number
        game.step(draw=True)
    assert sum(each is not None for each in game.resource(FrameTable).pictures) < 270


def test_the_gpu_draws_the_same(opengl):
    def picture(renderer):
        rows = ui.Scroll(height=50, position=7), Children(icon("i", "white"), *buttons("abc"))
        controls = ui.Slider("s", value=0.3), ui.Choice("c", [1, 2]), ui.Toggle("t", disabled=True)
        game = game_with(menu(*controls, rows), ui.Progress("{}", value=0.5), renderer=renderer)
        game.add_resource(ui.Theme())
        game.step()
        return pixels(game, scale=2)

    assert np.mean(np.abs(picture("gpu") - picture("sdl")).max(axis=2) > 8) < 0.002


def test_what_a_disabled_button_holds_is_dim_until_it_is_enabled():
    game = game_with(menu(icon("a", "white")))
    before, button = pixels(game), game.world.single(ui.Button)[1]
    button.disabled = True
    game.step()
    assert pixels(game)[area(game, "a").center][1] == pytest.approx(0.4 * 255, abs=10)
    button.disabled = False
    game.step()
    assert (pixels(game) == before).all()


def test_a_menu_slides_in_by_a_fade():
    game = game_with(ui.Panel(name="p", colour="white", width=9, height=9, offset=(-60, 0)))
    game.world.spawn(tw.Fade(ui.Panel, "offset", (0, 0), entity=1, seconds=1))
    game.step(55, draw=True)
    assert painted(game, "white") == (3, 8, 9, 9)


def test_a_label_has_an_outline_and_a_dialog_hides_a_pinned_tooltip():
    tip = ui.Tooltip("[#ff00ff]Here", markup=True, pinned=True)
    game = game_with((ui.Label("HUD", outline=2), tip), background="white")
    game.resource(ui.Theme).paper = "grey"
    edge, letters = (painted(game, colour, scale=2) for colour in ("black", "#00ff00"))
    assert edge.contains(letters.inflate(6, 6)) and painted(game, "#ff00ff", scale=2)
    game.world.spawn(ui.Modal(shade="#00000000"))
    assert not painted(game, "#ff00ff", scale=2)


def test_a_card_has_no_tooltip_while_a_pad_carries_it():
    tip = ui.Tooltip("[#ff00ff]Here", markup=True, delay=0)
    game = game_with((Position(99, 99), Sprite.box(8, 8), tw.Draggable(focusable=True), tip))
    assert painted(play(game, Script().tap("pad_left").wait(2)), "#ff00ff", scale=2)
    assert not painted(play(game, Script().tap("pad_a").wait(2)), "#ff00ff", scale=2)


def test_the_tooltip_of_a_group_keeps_clear_of_its_members():
    tip = ui.Tooltip("[#ff00ff]Here", markup=True, pinned=True)
    game = game_with((Position(160, 120), Group(), tip, Children(Sprite.box(60, 80))))
    assert painted(game, "#ff00ff", scale=2).bottom < 2 * 80
    assert painted(game, "white") == (130, 80, 60, 80)


@pytest.mark.parametrize("kind", [ui.Label, ui.Tooltip])
def test_a_bad_tag_is_refused_where_it_is_written(kind):
    with pytest.raises(tw.TickworkError, match="rde"):
        kind("[rde]{}[/]", markup=True)
    words = kind("[size={}]big[/]", markup=True, value=20)
    with pytest.raises(tw.TickworkError, match="rde"):
        words.text = "[rde]6"


@pytest.mark.parametrize("widget", [False, True])
def test_a_tooltip_is_beside_what_is_pointed_at_in_a_viewport(widget):
    tip = ui.Tooltip("[#ff00ff]Here", markup=True, delay=0)
    game = game_with(tw.Viewport((160, 0, 160, 240), x=900, y=900))
    look = Children((ui.Panel(width=8, height=8), tip)) if widget else (Sprite.box(8, 8), tip)
    game.world.spawn(Position(900, 900), look)
    play(game, Script().point(240, 120).wait(2))
    x, y = painted(game, "#ff00ff", scale=2).center
    assert abs(x / 2 - 240) < 3 and 90 < y / 2 < 116


def test_a_pinned_tooltip_follows_parallax_and_goes_when_its_entity_is_not_seen():
    tip = ui.Tooltip("[#ff00ff]Here", markup=True, pinned=True)
    game = game_with((Position(100, 120), Sprite.box(8, 8), Group(), tw.Parallax(0.5), tip))
    camera, group = game.resource(tw.Camera), game.world.single(Group)[1]
    camera.x += 60
    assert abs(painted(game, "#ff00ff", scale=2).centerx / 2 - 70) < 3
    group.visible = False
    assert not painted(game, "#ff00ff", scale=2)
    group.visible, camera.x = True, 900
    assert not painted(game, "#ff00ff", scale=2)


def test_a_widget_in_the_world_is_drawn_and_clicked_only_in_the_views_that_show_it():
    button = ui.Button(name="b"), ui.Panel(colour="white", width=20, height=20)
    game = game_with(tw.Viewport((160, 0, 160, 240), x=80, y=120, name="map"))
    game.world.spawn(Position(80, 120), tw.ShownIn("map"), Children(button))
    game.step()
    assert game.screenshot().get_at((80, 120)) == game.screenshot().get_at((5, 5))
    assert game.screenshot().get_at((240, 120)) != game.screenshot().get_at((5, 5))
    for x in 80, 240:
        play(game, Script().point(x, 120).wait(1))
        assert bool(game.resource(tw.Input).pointing) == (x == 80)


def test_a_widget_with_parallax_is_pointed_at_where_it_is_drawn():
    panel = ui.Panel(name="p", colour="white", width=20, height=20)
    game = game_with((Position(80, 120), tw.Parallax(0.5), Group(), Children(panel)))
    game.resource(tw.Camera).x += 60
    game.step()
    assert painted(game, "white") == area(game, "p") == (40, 110, 20, 20)
    for x in 20, 50:
        play(game, Script().point(x, 120).wait(1))
        assert bool(game.resource(tw.Input).pointing) == (x == 20)


@pytest.mark.parametrize(
    ("text", "value"),
    [("{0.name}", ui.Pressed(1, "[red]")), ("{}", ["red"])],
)
def test_no_value_is_read_as_markup(text, value):
    label = ui.Label(text, value=value, markup=True)
    plain = ui.Label(text.format(value))
    assert (pixels(game_with(label)) == pixels(game_with(plain))).all()


def test_a_wrapped_label_in_hebrew_starts_each_line_at_the_right():
    def picture(**options):
        game = game_with()
        game.assets.add_font("hebrew", DEJAVU)
        game.resource(ui.Theme).font = "hebrew"
        game.world.spawn(ui.Label("[b]שלום[/] עולם ומלואו טוב", width=70, markup=True, **options))
        return pixels(game)

    assert (picture() == picture(align="right")).all()
    assert (picture() != picture(align="centre")).any()
