from dataclasses import dataclass

import pytest

import tickwork as tw
from tickwork import Cutscene, Game, Position, Sprite, Step, TextBox, TickworkError, Time

HERO, DOG = 1, 2


@dataclass
class Cue:
    name: str


def staged(*steps, **options):
    game = Game(size=(64, 64))
    game.register(Cue)
    game.world.spawn(Position(), Sprite.box(2, 2), tw.Actor("hero"), tw.Selected())
    game.world.spawn(Position(0, 9))
    game.world.spawn(Cutscene(steps, name="intro", **options))
    return game


def busy():
    return staged(
        Step.together(
            Step.walk(HERO, 3, 0, speed=60),
            [Step.wait(0.1), Step.emit(Cue("bark")), Step.together(Step.walk(DOG, 4, 9, speed=60))],
            Step.fade(Sprite, "alpha", 0.5, entity=HERO, seconds=0.05),
            [Step.say("a", speed=0, seconds=0.02), Step.emit(Cue("said"))],
            [],
        ),
        Step.emit(Cue("all")),
        Step.enter("cave", bring={HERO: (5, 5)}),
    )


def test_the_step_ends_with_its_longest_track():
    game, heard = busy(), {}
    for tick in range(12):
        game.step()
        heard |= {cue.name: tick for cue in game.world.events(Cue)}
        if tick == 4:
            assert (game.world.get(HERO, Position).x, game.world.get(DOG, Position).x) == (3, 0)
            assert game.world.get(HERO, Sprite).alpha == 0.5
    assert list(heard) == ["said", "bark", "all"]
    assert (heard["bark"], heard["all"]) == (6, 10)


@pytest.mark.parametrize("scale", [1, 4])
def test_a_save_at_any_tick_goes_on_alike(tmp_path, scale):
    steady, game = busy(), busy()
    steady.resource(Time).scale = game.resource(Time).scale = scale
    for _ in range(14):
        game.save(tmp_path / "a.save")
        (game := busy()).load(tmp_path / "a.save")
        game.step()
        steady.step()
        assert game.checksum() == steady.checksum()
    assert game.world.name == "cave" and not game.world.count(Cutscene)


def test_tracks_take_turns_to_speak():
    def say(text):
        return Step.say(text, speed=0, seconds=0.03)

    game, shown = staged(Step.together([say("a"), say("b")], say("c"))), []
    for _ in range(12):
        game.step()
        shown += [box.text for _, box in game.world.query(TextBox)]
    assert list(dict.fromkeys(shown)) == ["a", "b", "c"] and not game.world.count(Cutscene)


@pytest.mark.parametrize(
    ("modal", "step", "free"),
    [
        (True, Step.wait(9), False),
        (False, Step.wait(9), True),
        (False, Step.say("Run!", speed=0, seconds=9), True),
        (False, Step.say("Listen."), False),
    ],
)
def test_a_scene_that_is_not_modal_leaves_the_player_in_control(modal, step, free):
    game = staged(step, modal=modal)
    game.step(3)
    game.resource(tw.Input).press("right")
    game.resource(tw.Input).press("space")
    game.step(5)
    assert (game.world.get(HERO, Position).x > 0) == free
    assert game.world.count(Cutscene) == 1


def test_mistakes():
    with pytest.raises(TickworkError, match=r"Step\.enter"):
        Step.together([Step.enter("cave")])
    with pytest.raises(TickworkError, match="lists of steps"):
        Step.together("walk")
    with pytest.raises(TickworkError, match="wait=False"):
        Step.fade(tw.Camera, "zoom", 2, seconds=1, loop=True)
    with pytest.raises(TickworkError, match=r"'intro', step 1 \(together\): track 2, step 1 \(say"):
        staged(Step.together(Step.wait(1), Step.say(entry="nothing"))).step()


def test_a_save_needs_the_entries_that_a_track_has_still_to_show(tmp_path):
    (tmp_path / "a.toml").write_text('[dialogue]\nhello = "Hi"', encoding="utf-8")
    game = Game()
    game.resource(tw.Story).add(tmp_path / "a.toml")
    game.world.spawn(Cutscene([Step.together([Step.wait(1), Step.say(entry="hello")])]))
    for _ in range(2):
        game.save(tmp_path / "a.save")
        with pytest.raises(TickworkError, match="hello"):
            Game().load(tmp_path / "a.save")
        game.step()
