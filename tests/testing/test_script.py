import pytest

from tickwork import Game, Input, TickworkError, Time
from tickwork.testing import Script, assert_no_hidden_state, play, record


def test_a_script_reaches_the_ticks_that_it_says_until_the_game_quits():
    game, seen = Game(), []

    def watch(keys: Input):
        seen.append("".join(name[0] for name in ("a", "b", "mouse_left") if keys.held(name)))
        if keys.pressed("q"):
            game.quit()

    game.add_system(watch)
    play(game, Script().hold("a", ticks=2).tap("b").wait(1).click(3, 4).tap("q").wait(9))
    assert seen == ["a", "a", "b", "", "m", ""]
    assert tuple(game.resource(Input).pointer) == (3, 4)


def presses(script, game=None):
    """For each tick, the first letters of what is held, in capitals if it was just pressed."""
    game, seen = game or Game(), []

    def watch(keys: Input):
        held = [name for name in ("a", "b", "mouse_right") if keys.held(name)]
        seen.append("".join(name[0].upper() if keys.pressed(name) else name[0] for name in held))

    game.add_system(watch)
    play(game, script).remove_system(watch)
    return seen


def test_a_script_never_changes_and_two_can_be_joined():
    start = Script().hold("a", ticks=2)
    longer = start.tap("b")
    assert presses(start) == ["A", "a"]
    assert presses(longer + start.click(1, 1, button="right")) == ["A", "a", "B", "A", "a", "M"]


def test_a_script_may_be_far_longer_than_the_recursion_limit():
    script = Script()
    for _ in range(10_000):
        script = Script().wait(0) + script.wait(0)
    assert play(Game(), script.wait(2)).resource(Time).tick == 2


def test_a_key_that_only_a_save_holds_is_let_go(tmp_path):
    first = play(Game(), Script().hold("a", ticks=2))
    first.save(tmp_path / "save")  # the release waits for the next tick
    for game in first, Game():
        game.load(tmp_path / "save")
        with record(game, tmp_path / "tape"):
            assert presses(Script().wait(1).tap("a"), game) == ["", "A"]
        assert play(Game(), tmp_path / "tape").checksum() == game.checksum()
    game.load(tmp_path / "save")
    assert presses(Script().tap("a"), game) == ["A"]


def test_a_key_that_a_script_pressed_stays_down_for_the_next(tmp_path):
    game = play(Game(), Script().press("a").wait(1))
    game.save(tmp_path / "save")
    game.load(tmp_path / "save")
    assert presses(Script().wait(2), game) == ["a", "a"]


@pytest.mark.parametrize(
    ("slip", "advice"),
    [
        (lambda: play(Script(), Game()), r"play\(game, script\)"),
        (lambda: play(Game, Script()), r"write Game\(\)"),
        (lambda: Script.tap("a"), r"Script\(\).tap"),
        (lambda: Script.wait(ticks=3), r"Script\(\).wait"),
        (lambda: Script().click(1, 1, button="rihgt"), "did you mean 'right'"),
    ],
)
def test_slips(slip, advice):
    with pytest.raises(TickworkError, match=advice):
        slip()


def test_a_drag_presses_moves_and_lets_go():
    game, seen = Game(), []

    def watch(keys: Input):
        seen.append((keys.screen_pointer, keys.held("mouse_left")))

    game.add_system(watch)
    play(game, Script().drag((0, 10), (30, 10), ticks=2))
    assert seen == [((0, 10), True), ((15, 10), True), ((30, 10), True), ((30, 10), False)]


def test_until_waits_for_the_game_and_fails_at_its_limit():
    def arrived(game):
        return game.resource(Time).tick >= 7

    assert play(Game(), Script().until(arrived, limit=7).until(arrived)).resource(Time).tick == 7
    assert_no_hidden_state(Game, Script().until(arrived), every=2)
    with pytest.raises(AssertionError, match=r"6 ticks.*arrived"):
        play(Game(), Script().until(arrived, limit=6))
    with pytest.raises(TypeError, match="function"):
        Script().until(True)
