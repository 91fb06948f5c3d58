import numpy as np
import pytest

from tickwork import Position, Text, TickworkError
from tickwork.content.frame_table import FrameTable
from tickwork.render.renderer import Renderer
from tickwork.render.text import pictures


def inked(studio):
    """The left, top, right and bottom of whatever is not background."""
    x, y = (studio.picture() != studio.game.background).any(axis=2).nonzero()
    return x.min(), y.min(), x.max() + 1, y.max() + 1


def test_text_is_rendered_only_when_its_letters_change(studio, monkeypatch):
    rendered, render = [], pictures.render
    monkeypatch.setattr(pictures, "render", lambda *a: rendered.append(a[0].text) or render(*a))
    entity = studio.world.spawn(Position(10, 10), Text("one"))
    for frame, words in enumerate(["one"] * 3 + ["two"] * 3):
        text = studio.world.get(entity, Text)
        text.text, text.colour = words, (255, 40 * frame, 0)
        studio.world.get(entity, Position).x += 1
        assert np.abs(studio.picture() - studio.expected()).max() <= 3
    assert rendered == ["one", "two"]


def test_counters_and_passing_labels_stay_right_and_do_not_pile_up(new_studio):
    studio = new_studio(size=(60, 40))
    counter = studio.world.spawn(Position(2, 2), Text())
    for count in range(700):
        studio.world.get(counter, Text).text = str(count)
        label = studio.world.spawn(Position(2, 20), Text(f"+{count}"))
        picture = studio.picture()
        if count % 8 == 0:
            assert np.abs(picture - studio.expected()).max() <= 3
        studio.world.kill(label)
        studio.game.step()
    assert len(studio.game.resource(Renderer).scene.frame_table.pictures) < 600


@pytest.mark.parametrize(("align", "share"), [("left", 0), ("center", 0.5), ("right", 1)])
def test_wrapped_lines_keep_to_their_width_and_side(studio, align, share):
    studio.world.spawn(Position(100, 10), Text("one two three four five", width=70, align=align))
    left, top, right, bottom = inked(studio)
    assert right - left <= 70
    assert bottom - top > 32
    assert left + share * (right - left) == pytest.approx(100, abs=2)


@pytest.mark.filterwarnings("ignore:.*shows as a box")
@pytest.mark.parametrize("words", ["", " \n ", "\0", "\u200b", "a\tb\r\nc", "😀"])
def test_odd_strings_draw_and_erase(studio, words):
    entity = studio.world.spawn(Position(10, 10), Text(words))
    studio.picture()
    studio.world.kill(entity)
    assert (studio.picture() == studio.game.background).all()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (Text("a", font="nope"), "no font 'nope'"),
        (Text("w" * 5000), "16384"),
        (Text("w " * 200, size=100, width=100), "16,?384"),
    ],
)
def test_bad_text_names_its_entity(studio, text, cause):
    entity = studio.world.spawn(Position(), text)
    with pytest.raises(TickworkError, match=f"entity {entity}: .*{cause}"):
        studio.picture()
    studio.world.kill(entity)
    assert (studio.picture() == studio.game.background).all()


def test_text_that_comes_and_goes_undrawn_leaves_nothing_behind(studio):
    game, world = studio.game, studio.world
    renderer = game.resource(Renderer)
    first, kept = (world.spawn(Position(20, y), Text("old")) for y in (20, 60))
    studio.picture()
    before = sum(each is not None for each in renderer.scene.frame_table.pictures)
    world.kill(first)
    world.get(kept, Text).text = "new"
    for _ in range(40):
        world.kill(world.spawn_many(100, Position(), Text("brief")))
        game.step()
    assert len(renderer.rooms[0].table.changed[Text]) < 1200
    assert np.abs(studio.picture() - studio.expected()).max() <= 3
    assert sum(each is not None for each in renderer.scene.frame_table.pictures) == before


def test_a_system_font_is_pointed_to_add_font(studio):
    studio.world.spawn(Position(), Text("a", font="monospace"))
    with pytest.raises(TickworkError, match=r"no font 'monospace'.*not looked up.*add_font"):
        studio.picture()


def test_a_room_that_is_left_keeps_no_pictures_and_shows_its_text_again(studio):
    game, frame_table = studio.game, studio.game.resource(FrameTable)
    studio.world.spawn(Position(5, 5), Text("home"))
    home, counts = studio.picture(), []
    for level in range(4):
        game.room(f"level {level}").spawn(Position(5, 5), Text(f"level {level}"))
        game.enter(f"level {level}")
        studio.picture()
        counts.append(sum(picture is not None for picture in frame_table.pictures))
    assert len(set(counts)) == 1
    game.enter("main")
    assert np.array_equal(studio.picture(), home)


def test_a_fading_text_follows_every_other_change_too(studio):
    text = studio.world.get(studio.world.spawn(Position(60, 60), Text("12")), Text)
    changes = [("alpha", 0.5), ("colour", "red"), ("alpha", 0.8), ("visible", False)]
    for name, value in [*changes, ("alpha", 1), ("visible", True), ("text", "7"), ("alpha", 0.3)]:
        studio.picture()
        setattr(text, name, value)
        assert np.abs(studio.picture() - studio.expected()).max() <= 4, name


@pytest.mark.parametrize("count", [1, 40])
def test_a_colours_alpha_shows_as_the_texts_own_does(new_studio, count):
    pictures = []
    for look in {"colour": "#ff800080"}, {"colour": "#ff8000", "alpha": 128 / 255}:
        studio = new_studio(size=(200, 100))
        for n in range(count):
            studio.world.spawn(Position(20 * (n % 10), 20 * (n // 10)), Text("8", **look))
        pictures.append(studio.picture())
    assert np.abs(pictures[0] - pictures[1]).max() <= 3
