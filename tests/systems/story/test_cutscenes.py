from dataclasses import dataclass

import pytest

from tickwork import (
    AnimTick,
    Attached,
    Camera,
    Cutscene,
    CutsceneEnded,
    Game,
    Global,
    Inventory,
    Position,
    Selected,
    Sprite,
    Step,
    TextBox,
    TickworkError,
    Time,
)

HERO = 1


@dataclass
class Bell:
    rings: int


def staged(*steps):
    game = Game(size=(64, 64))
    game.register(Bell)
    game.add_resource(Inventory({"coin": 2}))
    assert game.world.spawn(Position(), Sprite.box(2, 2), Inventory()) == HERO
    game.world.spawn(Cutscene(steps, name="intro"))
    return game


def everything():
    return staged(
        Step.walk(HERO, 6, 0, speed=60),
        Step.say("Hi", seconds=0.05),
        Step.fade(Sprite, "alpha", 0.5, entity=HERO, seconds=0.1),
        Step.give("coin", -2),
        Step.enter("cellar", bring={HERO: (20, 30)}),
        Step.fade(Camera, "zoom", 2, seconds=0.05, wait=False),
        Step.wait(0.1),
        Step.give("key", to=HERO),
        Step.emit(Bell(3)),
    )


def ticks_to_end(game):
    for tick in range(1, 200):
        game.step()
        if game.world.events(CutsceneEnded):
            return tick
    return None


def test_every_step_is_done_and_the_scene_goes_on_in_the_next_room():
    game = everything()
    assert ticks_to_end(game)
    world = game.world
    assert (world.name, world.count(Cutscene), world.events(Bell)) == ("cellar", 0, [Bell(3)])
    assert world.events(CutsceneEnded) == [CutsceneEnded(2, "intro")]
    assert world.get(HERO, Position) == Position(20, 30)
    assert (world.get(HERO, Sprite).alpha, game.resource(Camera).zoom) == (0.5, 2)
    assert (list(game.resource(Inventory)), list(world.get(HERO, Inventory))) == ([], ["key"])


def test_a_save_at_every_tick_into_a_fresh_game_changes_nothing(tmp_path):
    whole, broken = everything(), everything()
    for _ in range(ticks_to_end(everything())):
        whole.step()
        broken.step()
        broken.save(tmp_path / "save")
        broken = staged()
        broken.load(tmp_path / "save")
        assert broken.checksum() == whole.checksum()


@pytest.mark.parametrize(
    ("step", "ticks"),
    [
        (Step.wait(0), 0),
        (Step.wait(0.5), 60),
        (Step.wait(0.5, real_time=True), 30),
        (Step.walk(HERO, 30, 0, speed=60), 60),
        (Step.walk(HERO, 30, 0, speed=60, wait=False), 0),
        (Step.fade(Camera, "zoom", 2, seconds=0.5), 60),
        (Step.say("Hi", speed=0, seconds=0.5), 30),
    ],
)
def test_how_long_a_step_holds_the_scene_at_half_speed(step, ticks):
    game = staged(step)
    game.resource(Time).scale = 0.5
    assert ticks_to_end(game) == 1 + ticks


def test_an_event_and_a_game_wide_fade_are_not_left_behind_by_enter():
    slow = Step.fade(Time, "scale", 0.5, seconds=0.1, wait=False)
    game, heard = staged(slow, Step.emit(Bell(1)), Step.enter("cellar")), []
    game.add_system(lambda world: heard.extend(world.events(Bell)))
    game.step(10)
    assert (game.world.name, heard, game.resource(Time).scale) == ("cellar", [Bell(1)], 0.5)


@pytest.mark.parametrize("tag", [Selected(), Global()])
def test_it_can_bring_an_actor_who_would_come_anyway(tag):
    game = staged(Step.enter("cellar", bring={HERO: (5, 6)}), Step.walk(HERO, 9, 6))
    game.world.add(HERO, tag)
    game.world.add(game.world.single(Cutscene)[0], Global())
    assert ticks_to_end(game)
    assert (game.world.get(HERO, Position), game.world.count()) == (Position(9, 6), 1)


def test_it_waits_under_a_pushed_room():
    game = staged(Step.wait(0.1))
    game.step()
    game.push("pause")
    game.step(20)
    game.pop()
    assert ticks_to_end(game) == 6


def test_killing_it_closes_its_box_and_a_killed_walker_does_not_hold_it_up():
    game = staged(Step.walk(HERO, 500, 0, speed=1), Step.say("Gone"))
    game.step()
    game.world.kill(HERO)
    game.step()
    game.world.kill(game.world.single(TextBox)[0])
    assert ticks_to_end(game) is None
    assert game.world.count() == 0


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (Step.walk(9, 0, 0, speed=1), "never spawned"),
        (Step.give("coin", -3), "has 2"),
        (Step.say(entry="lost"), "no dialogue 'lost'"),
        (Step.enter("cellar", bring={9: (0, 0)}), "not alive"),
    ],
)
def test_a_step_that_fails_is_named(step, message):
    with pytest.raises(TickworkError, match=f"cutscene 'intro', step 2 .*{message}"):
        staged(Step.wait(0), step).step(2)


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: Cutscene([Step.wait]),
        lambda: Cutscene(Step.wait(1)),
        lambda: Step.wait(-1),
        lambda: Step.emit(Bell),
        lambda: Step.emit(print),
        lambda: Step.enter("cellar", bring=[HERO]),
        lambda: Step.fade(Camera, "zom", 2, seconds=1),
    ],
)
def test_a_bad_step_is_refused_when_it_is_made(mistake):
    with pytest.raises(TickworkError):
        mistake()


def disturbed(action, **where):
    """A game whose system does something in the very tick of a Step.enter."""
    game = Game(size=(64, 64), rewind=1)
    assert game.world.spawn(Position()) == HERO
    game.world.spawn(Cutscene([Step.wait(0.05), Step.enter("cellar", bring={HERO: (20, 30)})]))
    due, marks = [], [game.checksum()]
    game.add_system(lambda: due and due.pop()(game), **where)
    for _ in range(4):
        game.step()
        marks.append(game.checksum())
    assert game.world.name == "main"
    due.append(action)
    return game, marks


@pytest.mark.parametrize("where", [{}, {"after": AnimTick}])
@pytest.mark.parametrize(("how", "tick"), [("load", 4), ("restart", 0), ("rewind", 2)])
def test_a_restore_in_the_tick_of_an_enter_gives_what_was_saved(how, tick, where, tmp_path):
    arguments = {"load": [tmp_path / "save"], "restart": [], "rewind": [2]}[how]
    game, marks = disturbed(lambda game: getattr(game, how)(*arguments), **where)
    game.save(tmp_path / "save")
    game.step()
    assert game.checksum() == marks[tick]
    assert ticks_to_end(game)
    assert (game.world.name, game.world.get(HERO, Position)) == ("cellar", Position(20, 30))


@pytest.mark.parametrize("where", [{}, {"after": AnimTick}])
def test_a_save_a_push_or_a_kill_in_the_tick_of_an_enter(where, tmp_path):
    game, _ = disturbed(lambda game: game.save(tmp_path / "save"), **where)
    game.step()
    saved = game.checksum()
    game.load(tmp_path / "save")
    assert (game.world.name, game.checksum()) == ("cellar", saved)

    game, _ = disturbed(lambda game: game.push("pause"), **where)
    game.step(5)
    assert game.world.name == "pause"
    game.pop()
    assert game.world.name == "main"
    assert ticks_to_end(game)
    assert (game.world.name, game.world.get(HERO, Position)) == ("cellar", Position(20, 30))

    game, _ = disturbed(lambda game: game.world.kill(HERO), **where)
    assert ticks_to_end(game)
    assert (game.world.name, game.world.count()) == ("cellar", 0)


def test_the_steps_of_a_dead_actor_are_passed_over():
    game = staged(Step.wait(0.05), Step.walk(HERO, 9, 9), Step.give("key", to=HERO))
    game.world.kill(HERO)
    assert ticks_to_end(game) == 4


@pytest.mark.parametrize(
    "step", [Step.walk(HERO, 9, 0), Step.fade(Position, "x", 9, entity=HERO, seconds=0.1)]
)
def test_a_global_scene_waits_for_an_actor_who_is_paused(step):
    game = Game()
    game.world.spawn(Position())
    game.world.spawn(Global(), Cutscene([Step.wait(0.1), step]))
    game.push("pause")
    game.step(30)
    game.pop()
    game.step(30)
    assert game.world.get(HERO, Position).x == 9 and not game.world.count(Cutscene)


def test_a_grandchild_is_brought_with_the_top_of_its_family_and_never_without():
    game = Game()
    tip = game.world.spawn(Attached(game.world.spawn(Attached(game.world.spawn(Position())))))
    scene = game.world.spawn(Cutscene([Step.enter("cave", bring={tip: (1, 1)})]))
    with pytest.raises(TickworkError, match=r"step 1 .* attached to 1"):
        game.step()
    assert game.world.name == "main"
    game.world.add(scene, Cutscene([Step.enter("cave", bring={tip: (1, 1), HERO: (2, 2)})]))
    game.step(2)
    assert game.world.name == "cave" and game.world.get(tip, Position).xy == (2, 2)


def test_a_scene_that_a_hook_has_ended_takes_no_more_steps():
    game = Game()
    game.world.spawn(Cutscene([Step.say("Stop!")]))
    killed, removed = (game.world.spawn(Cutscene([Step.emit(Bell(1))])) for _ in range(2))
    game.world.on_add(TextBox, lambda *_: game.world.kill(killed))
    game.world.on_add(TextBox, lambda *_: game.world.remove(removed, Cutscene))
    game.step()
    assert game.world.events(Bell) == []
