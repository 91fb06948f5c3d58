"""A tick at a `time.scale` of N gives what N ordinary ticks give."""

from dataclasses import dataclass

import pytest
from pytest import approx

import tickwork as tw
from tickwork import Body, Box, Circle, Fade, Lifetime, Position, Step, Velocity

SCALES = [2, 4, 10, 60]


class Shot: ...


class Target: ...


@dataclass
class Bell: ...


def played(setup, scale, ticks=60):
    """A game after the time of some ordinary ticks, and what `setup` returned."""
    game = tw.Game(size=(640, 360), max_entities=100)
    made = setup(game, game.world)
    game.resource(tw.Time).scale = scale
    game.step(ticks // scale)
    return game, made


def place(setup, scale):
    game, entity = played(setup, scale)
    return tuple(game.world.get(entity, Position).xy)


@pytest.mark.parametrize("scale", [1, *SCALES])
@pytest.mark.parametrize("in_a_system", [False, True])
@pytest.mark.parametrize("kind", ["solid", "sensor", "child"])
def test_a_short_lived_shot_hits_what_is_in_range_and_nothing_beyond(scale, in_a_system, kind):
    hits = []

    def fire(world: tw.World):
        for y in 0, 50:
            motion = Position(0, y), Velocity(600, 0), Lifetime(0.15)
            body = Shot(), Body(Circle(3), sensor=kind != "solid")
            shot = world.spawn(motion, () if kind == "child" else body)
            if kind == "child":
                world.spawn(tw.Attached(shot), body)

    def listen(world: tw.World, physics: tw.Physics, time: tw.Time):
        hits.extend(world.get(hit.b, Position).x for hit in physics.contacts(Shot, Target))
        if in_a_system and not time.tick:
            fire(world)

    def setup(game, world):
        game.add_system(listen)
        for x, y in (50, 0), (115, 50):
            world.spawn(Target(), Position(x, y), Body(Box(10, 10), mass=0))
        if not in_a_system:
            fire(world)

    game, _ = played(setup, scale, 120)
    assert hits == [50]
    assert game.world.count(Position) == 2


@pytest.mark.parametrize("scale", [1, *SCALES])
def test_a_brief_hitbox_is_seen_and_dies_where_its_time_ran_out(scale):
    seen, deaths = set(), []

    def setup(game, world):
        physics = game.resource(tw.Physics)
        game.add_system(lambda: seen.update(physics.overlaps(Shot, Target).pairs()))
        world.on_remove(Lifetime, lambda entity, _: deaths.append(world.get(entity, Position).x))
        world.spawn(Target(), Position(30, 0), tw.Hitbox(Box(20, 20)))
        world.spawn(Shot(), Position(), Velocity(300, 0), tw.Hitbox(Box(4, 4)), Lifetime(0.1))
        world.spawn(Position(), Velocity(300, 0), Lifetime(0.1))

    played(setup, scale, 120)
    assert (seen, deaths) == ({(2, 1)}, approx([25, 25]))


@pytest.mark.parametrize("rule", [tw.Offscreen("kill"), tw.KillAtRest(), Lifetime(0.5)])
def test_a_hit_is_heard_of_though_the_body_dies_in_that_tick_and_the_game_is_loaded(rule, tmp_path):
    def setup(game, world):
        world.spawn(Target(), Position(100, 50), Body(Box(10, 90), mass=0))
        body = Body(Circle(3), elasticity=isinstance(rule, tw.Offscreen) * 1)
        return world.spawn(Shot(), Position(50, 50), Velocity(600, 0), body, rule)

    game, shot = played(setup, 60)
    game.save(tmp_path / "fast.save")
    game.load(tmp_path / "fast.save")
    assert [hit.a for hit in game.resource(tw.Physics).contacts(Shot, Target)] == [shot]
    game.resource(tw.Time).scale = 0
    game.step()
    assert not game.world.alive(shot)


@pytest.mark.parametrize("scale", [3, *SCALES])
def test_the_top_of_a_throw_is_not_rest(scale):
    def setup(game, world):
        game.resource(tw.Physics).gravity = 0, 900
        for i in range(12):
            world.spawn(Position(20 * i), Velocity(0, -15 * i), Body(Circle(3)), tw.KillAtRest())

    game, _ = played(setup, scale)
    assert game.world.count(tw.KillAtRest, without=tw.Expired) == 12


def slowing(game, world):
    puck = world.spawn(Position(), Velocity(300, 0))
    world.spawn(Fade(Velocity, "x", 0, entity=puck, seconds=0.5))
    return puck


def rising_wind(game, world):
    wind = world.spawn(Position(), tw.Wind(0, 0, size=(9000, 9000)))
    world.spawn(Fade(tw.Wind, "x", 400, entity=wind, seconds=0.7, ease="in"))
    return world.spawn(Position(), Body(Box(10, 10)))


def shoving(game, world):
    world.spawn(Position(), Body(Box(10, 30), mass=0), tw.Walk(100, 0, speed=60))
    return world.spawn(Position(20, 0), Body(Box(16, 16), damping=20))


def shoving_by_a_child(game, world):
    walker = world.spawn(Position(), tw.Walk(100, 0, speed=60))
    world.spawn(tw.Attached(walker), Body(Box(10, 30)))
    return world.spawn(Position(20, 0), Body(Box(16, 16), damping=20))


def scene(game, world):
    actor = world.spawn(Position())
    steps = [
        *[Step.wait(0.04), Step.emit(Bell())] * 3,
        Step.fade(Position, "y", 40, entity=actor, seconds=0.11),
        Step.walk(actor, 13, 40, speed=100),
        Step.wait(0.1),
        Step.walk(actor, 900, 40, speed=100),
    ]
    world.spawn(tw.Cutscene(steps))
    return actor


@pytest.mark.parametrize("setup", [slowing, rising_wind, shoving, shoving_by_a_child, scene])
def test_things_end_up_where_they_do_at_the_usual_pace(setup):
    usual = place(setup, 1)
    assert usual[0] > 25
    for scale in SCALES:
        assert place(setup, scale) == approx(usual, abs=1e-6), scale


def test_a_scene_leaves_no_event_behind_and_its_real_waits_stay_real():
    heard = []

    def setup(game, world):
        game.room("cave")
        game.add_system(lambda: heard.extend(world.events(Bell)))
        steps = Step.wait(0.04, real_time=True), Step.wait(0.1), Step.emit(Bell())
        world.spawn(tw.Cutscene([*steps, Step.enter("cave")]))

    game, _ = played(setup, 60, 180)
    assert not heard
    game.step(3)
    assert (heard, game.world.name) == ([Bell()], "cave")
