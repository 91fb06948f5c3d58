import re
from dataclasses import asdict
from pathlib import Path

import numpy as np
import pytest
from cards_bot import play_out, take_prize, take_turn, tap

from tickwork import Draggable, Dragged, Group, Position, Preferences, Text, ui
from tickwork.assets import ART
from tickwork.demos import cards
from tickwork.demos._cards_looks import Preview
from tickwork.demos._cards_rules import KEYWORDS, STARTERS, Breed, Design, Fighter, Foe, Hero, Run
from tickwork.demos.cards import Card
from tickwork.testing import Script, assert_no_hidden_state, listen, play

FOE, BOARD = (900, 380), (600, 250)


def dealt(*names):
    """A game in which these are the hand, from the left."""
    game = cards.build()
    game.step()
    game.world.kill([entity for entity, _ in game.world.query(Card)])
    run = game.resource(Run)
    run.pile, run.owed = [*run.pile, *reversed(names)], len(names)
    game.step(6 * len(names) + 16)
    return game


def hand(game):
    return {card.name: entity for entity, card in game.world.query(Card)}


def drag(game, name, to):
    start = game.world.get(hand(game)[name], Position).xy
    play(game, Script().drag(start, to, ticks=2).wait(10))


def fighters(game):
    return game.world.single(Hero, Fighter)[2], game.world.single(Foe, Fighter)[2]


def test_the_hand_is_a_fan_in_which_the_card_under_the_pointer_stands_up():
    game = dealt("strike", "guard", "hex")
    left, middle, right = (game.world.get(each, Position) for each in hand(game).values())
    assert left.x < middle.x < right.x and left.angle < 0 < right.angle and middle.y < left.y
    play(game, Script().point(left.x - 30, 700).wait(25))
    assert left.angle == 0 and left.z > middle.z
    assert game.world.get(hand(game)["strike"], Group).scale == 1.3


def test_cards_are_dragged_to_where_they_belong_while_there_is_energy():
    game = dealt("war_cry", "twin_blades", "guard", "meteor")
    me, foe = fighters(game)
    foe.block = 3
    drag(game, "twin_blades", BOARD)
    assert len(hand(game)) == 4
    drag(game, "war_cry", BOARD)
    drag(game, "twin_blades", FOE)
    assert (me.might, foe.health) == (3, 20 + 3 - 2 * (5 + 3))
    drag(game, "meteor", FOE)
    drag(game, "guard", FOE)
    assert (list(hand(game)), me.block, game.resource(Run).energy) == (["meteor"], 5, 0)
    play(game, Script().use("End turn").until(lambda game: game.resource(Run).energy))
    assert (me.health, me.block) == (50 + 5 - 6, 0)


def test_a_pad_alone_wins_a_fight_takes_a_card_reads_the_deck_and_changes_language():
    game = cards.build()
    world, run = game.world, game.resource(Run)
    while not world.count(ui.Modal):
        take_turn(game)
    take_prize(game)
    assert (run.fight, len(run.deck), world.count(Foe)) == (2, len(STARTERS) + 1, 2)
    for control in "pad_back", "pad_x", *["pad_down"] * len(STARTERS):
        tap(game, control)
    assert game.resource(Preferences).language == "ru"
    assert game.world.single(ui.Scroll)[1].position > 0
    assert game.world.single(Preview)[1].name == max(run.deck)
    for control, room in ("pad_b", "main"), ("pad_start", "options"), ("pad_b", "main"):
        tap(game, control)
        assert game.world.name == room


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "won"), [(0, True), (2, False)])
def test_a_pad_alone_plays_to_the_end_and_begins_again(seed, won):
    play_out(game := cards.build(seed))
    assert (game.world.count(Foe) == 0) == won
    play(game, Script().wait(2).tap("pad_a").wait(3))
    assert game.resource(Run).fight == 1 and fighters(game)[0].health == 50


def test_no_state_is_hidden_in_the_middle_of_a_drag():
    script = Script().wait(14).point(640, 640).press("mouse_left").wait(2).point(*FOE).wait(3)
    assert play(cards.build(), script).world.count(Draggable, Dragged) == 1
    assert_no_hidden_state(cards.build, script.release("mouse_left").wait(4), every=6)


def test_all_is_in_russian_too_and_the_rules_fit_their_cards():
    assets = cards.build().assets
    russian, designs = assets.data("ru"), assets.data("cards", dict[str, Design]).values()
    titles = [each.title for each in (*designs, *assets.data("foes", dict[str, Breed]).values())]
    assert {*titles, *KEYWORDS.values(), *(each.text for each in designs)} <= set(russian)
    for english, translated in russian.items():
        assert re.findall(r"{\w*}", english) == re.findall(r"{\w*}", translated)
    for design in designs:
        for text in design.text, russian[design.text]:
            words = Text(text.format(**asdict(design.effect)), size=13, width=124, markup=True)
            assert assets.measure(words)[1] <= 70
        assert assets.measure(Text(russian[design.title], size=15))[0] <= 112


def test_it_is_heard_without_clipping_and_uses_each_of_its_sounds():
    assert 0.05 < np.abs(listen(cards.build(), 20)).max() < 1
    files = Path(cards.__file__).parent.glob("*cards*.py")
    source = "".join(path.read_text(encoding="utf-8") for path in files)
    assert all(f'"{path.stem}"' in source for path in (ART / "cards").glob("*.wav"))
