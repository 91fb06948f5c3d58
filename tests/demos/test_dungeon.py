"""The dungeon demo: its floors, its fights and its menus."""

import re
from pathlib import Path

import numpy as np
import pytest

from tickwork import Navigation, Position, Saves, Time, Viewport, ui
from tickwork.assets import ART
from tickwork.demos import dungeon
from tickwork.demos.dungeon.combat import Foe, Health
from tickwork.demos.dungeon.foes import GOLEM, SLIME, Muster, Warden, foe
from tickwork.demos.dungeon.heroes import Fallen, Hero
from tickwork.demos.dungeon.hud import Compass
from tickwork.demos.dungeon.layout import Plan, beside, generate
from tickwork.demos.dungeon.menus import Records
from tickwork.demos.dungeon.quest import Beacon, Lit, Portal, begin
from tickwork.demos.dungeon.run import HALLS, TILE, Run
from tickwork.testing import Script, assert_no_hidden_state, listen, play


def alone(players=1, depth=0):
    """A floor with no foes, and none to come."""
    game = dungeon.build()
    begin(game, Run(players, depth))
    game.world.single(Muster)[1].stop()
    game.world.kill([entity for entity, _ in game.world.query(Foe)])
    return game


def place(game, seat=0):
    return next(at for _, hero, at in game.world.query(Hero, Position) if hero.seat == seat)


def ambush(game, breed, dx, seat=0):
    at = place(game, seat)
    return game.world.spawn(foe(breed, game.resource(Run)), Position(at.x + dx, at.y))


def test_every_open_cell_of_a_floor_can_be_reached():
    plans = [generate(np.random.default_rng(seed)) for seed in range(25)]
    assert len({plan.open.tobytes() for plan in plans}) == 25
    for plan in plans:
        reached, (x, y) = np.zeros_like(plan.open), plan.rooms[0]
        reached[int(y // TILE), int(x // TILE)] = True
        for _ in range(200):
            for way in (0, 1), (1, 0), (0, -1), (-1, 0):
                reached |= beside(reached, *way) & plan.open
        assert np.array_equal(reached, plan.open)
        assert plan.is_open(*np.array(plan.rooms).T).all()
        assert not (plan.open[[0, -1]].any() or plan.open[:, [0, -1]].any())


def test_a_bolt_goes_where_the_mouse_points_and_its_kill_pays():
    game = alone()
    near, far = ambush(game, SLIME, -50), ambush(game, SLIME, 60)
    play(game, Script().click(500, 180).wait(30))
    assert game.world.alive(near) and not game.world.alive(far)
    assert (game.resource(Run).kills, game.resource(Run).shards) == (1, 1)


def test_the_beam_goes_through_a_row_of_foes_but_not_through_a_wall():
    game = alone()
    plan, at = game.resource(Plan), place(game)
    at.teleport(*max(plan.rooms, key=lambda room: room[1]))
    wall = next(dy for dy in range(0, 300, 4) if not plan.is_open(*np.array([at.x, at.y + dy])))
    row = [
        game.world.spawn(foe(GOLEM, Run(1)), Position(at.x, at.y + dy))
        for dy in (60, 110, wall + 40)
    ]
    play(game, Script().wait(1).point(320, 350).hold("mouse_right", ticks=6))
    assert [game.world.get(each, Health).points < 45 for each in row] == [True, True, False]


@pytest.mark.parametrize("dash", [False, True])
def test_a_touch_costs_a_heart_and_stops_time_unless_dashing(dash):
    game = alone()
    ambush(game, GOLEM, 5)
    play(game, Script().tap("space" if dash else "x").wait(2))
    assert game.world.single(Hero)[1].hearts == 4 + dash
    assert game.resource(Time).frozen != dash


def test_a_level_deals_three_cards_and_a_stray_press_takes_none():
    game = alone()
    run = game.resource(Run)
    run.shards = run.next_level
    play(game, Script().wait(3).tap("space").wait(30), draw=True)
    names = [button.name for _, button in game.world.query(ui.Button)]
    assert len(set(names)) == 3 and not run.perks
    play(game, Script().tap("pad_right").tap("pad_a").wait(2))
    assert (run.level, run.perks, game.world.name) == (2, {names[1]: 1}, "main")


def test_the_compass_points_the_way_whichever_way_the_hero_faces():
    game = alone()
    beacon = next(game.world.query(Beacon, Position))[2]
    place(game).teleport(beacon.x - 110, beacon.y)
    for key in "physical_a", "physical_d":
        play(game, Script().hold(key, ticks=6).wait(10))
        assert game.world.single(Compass, Position)[2].angle == pytest.approx(0, abs=1)


def test_two_players_have_their_own_controls_and_views_and_one_revives_the_other():
    game = alone(players=2)
    before = place(game, 0).xy, place(game, 1).xy
    play(game, Script().hold("physical_a", "pad1_stick_down", ticks=10))
    assert place(game, 0).x < before[0].x - 5 and place(game, 0).y == before[0].y
    assert place(game, 1).y > before[1].y + 5 and place(game, 1).x == before[1].x
    second = game.world.single(Viewport)[1].follow
    game.world.get(second, Hero).hearts = 1
    golem = ambush(game, GOLEM, 5, seat=1)
    game.step()
    game.world.kill(golem)
    game.world.get(second, Fallen).seconds = 0.1
    game.step(20)
    assert game.world.get(second, Hero).hearts == 2 and not game.world.count(Fallen)


@pytest.mark.parametrize("depth", [0, len(HALLS) - 1])
def test_three_beacons_and_any_warden_open_the_way_down(depth):
    game = alone(depth=depth)
    world, run = game.world, game.resource(Run)
    run.level = 100  # so that no cards come
    for entity, beacon, at in world.query(Beacon, Position):
        assert not world.count(Portal)
        assert game.resource(Navigation).path(place(game).xy, at.xy)
        beacon.charge = 0.999
        place(game).teleport(*at.xy)
        play(game, Script().until(lambda _, lit=entity: world.has(lit, Lit), limit=30).wait(2))
    assert world.count(Warden) == HALLS[depth].warden != world.count(Portal)
    for _, _, health in world.query(Warden, Health):
        health.points = 0
    play(game, Script().until(lambda _: world.count(Portal), limit=30))
    _, portal, at = world.single(Portal, Position)
    portal.opening, world.single(Hero)[1].hearts = 0, 1
    place(game).teleport(*at.xy)
    play(game, Script().until(lambda _: run.depth > depth or game.world.name == "end"))
    assert run.won == bool(depth)
    if run.won:
        play(game, Script().wait(2).use("Done").wait(3))
        assert [record.place for record in game.resource(Records).best] == ["Victory"]
        assert not game.resource(Saves).slots()
    else:
        assert world.single(Hero)[1].hearts == 5
        assert game.resource(Saves).slots()[0].summary.startswith("The Grotto")


def test_a_run_starts_with_time_to_read_the_controls():
    game = dungeon.build()
    begin(game, Run(players=1))
    game.step(4 * 60)
    assert game.world.single(Hero)[1].hearts == 5 and game.world.count(Foe)


def test_a_run_is_saved_continued_lost_and_signed():
    game = play(dungeon.build(), Script().wait(2).use("New run").hold("physical_d", ticks=20))
    play(game, Script().tap("escape").wait(1))
    where = game.room("main").single(Hero, Position)[2].xy
    play(game, Script().use("Save and quit").wait(3))
    assert "The Crypt, level 1, 0:00" in [label.value for _, label in game.world.query(ui.Label)]

    game = play(dungeon.build(seed=5), Script().wait(2).use("Continue").wait(2))
    assert game.room("main").single(Hero, Position)[2].xy == where
    play(game, Script().tap("enter").wait(2))
    assert game.world.name == "main"
    game.world.single(Hero)[1].hearts, game.resource(Run).kills = 1, 12
    ambush(game, GOLEM, 0)
    play(game, Script().until(lambda _: game.world.name == "end").wait(2).type("[Zoë]\n").wait(3))
    assert game.resource(Records).best == [(12, "[Zoë]", "Floor 1")]
    assert game.world.name == "title" and not game.resource(Saves).slots()
    game.step(draw=True)


def test_a_battle_is_heard_without_clipping_and_every_sound_is_used():
    game = dungeon.autoplay()
    assert game.world.count(Foe) > 300
    assert 0.05 < np.abs(listen(game, 60)).max() < 1
    assert game.resource(Run).kills > dungeon.autoplay().resource(Run).kills
    source = "".join(p.read_text("utf-8") for p in Path(dungeon.__file__).parent.glob("*.py"))
    named = re.findall(r'(?:play\(|play_music\(|Sound\(|_sound = )"(\w+)"', source)
    assert set(named) == {path.stem for path in (ART / "dungeon").glob("*.wav")}


@pytest.mark.slow
@pytest.mark.parametrize("players", [1, 2])
def test_a_battle_can_be_saved_at_any_moment(players):
    assert_no_hidden_state(lambda: dungeon.autoplay(players=players), Script().wait(200), every=23)
