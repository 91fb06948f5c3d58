from tickwork import Game, Input
from tickwork.testing import Script, play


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
