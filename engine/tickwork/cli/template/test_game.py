"""A test builds the game, plays it from a script and looks at the result. It opens no window."""

from tickwork import Position
from tickwork.testing import Script, assert_no_hidden_state, play

from tickwork.cli.template.game import GROUND, WIDTH, Bunny, Climb, Record, build, star

START = Script().use("Play").wait(1)


def test_the_bunny_steers() -> None:
    game = play(build(seed=1), START.hold("right", ticks=20))
    _, _, at = game.world.single(Bunny, Position)
    assert at.x > WIDTH / 2 + 50


def test_catching_a_star_scores() -> None:
    game = play(build(seed=1), START)
    caught = game.world.spawn(star(WIDTH / 2, GROUND - 60))
    play(game, Script().wait(10), draw=True)  # drawing would also find a misspelt image
    assert not game.world.alive(caught)
    assert game.resource(Climb).stars == 1


def test_landing_ends_the_climb_and_keeps_the_best() -> None:
    game = build(seed=1)
    game.add_resource(Climb(stars=7))
    game.resource(Record).best = 7
    play(game, START.wait(5))
    assert (game.resource(Climb).stars, game.resource(Record).best) == (0, 7)


def test_the_player_can_pause_and_choose_a_key() -> None:
    rebind = Script().tap("escape").use("Options").wait(1).use("Left").tap("j").use("Back")
    game = play(build(seed=1), START + rebind.use("Resume").hold("j", ticks=20))
    _, _, at = game.world.single(Bunny, Position)
    assert at.x < WIDTH / 2 - 50


def test_a_save_holds_the_whole_game() -> None:
    assert_no_hidden_state(lambda: build(seed=1), START.hold("left", ticks=60), every=20)
