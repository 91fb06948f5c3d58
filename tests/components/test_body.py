from tickwork import Body, Game, Velocity


def test_an_immovable_body_leaves_grip_and_bounce_to_the_mover():
    assert (Body().friction, Body().elasticity) == (0.5, 0)
    assert (Body(mass=0).friction, Body(mass=0).elasticity) == (1, 1)
    assert Body(mass=0, friction=0).friction == 0


def test_only_a_movable_body_brings_a_velocity_and_never_replaces_one():
    world = Game(max_entities=4).world
    moving = world.spawn(Velocity(5, 0))
    world.add(moving, Body())
    ids = world.spawn(Body()), world.spawn(Body(mass=0)), world.spawn(Velocity(5, 0), Body())
    velocities = [world.try_get(entity, Velocity) for entity in (*ids, moving)]
    assert velocities == [Velocity(), None, Velocity(5, 0), Velocity(5, 0)]


def test_hits_takes_one_layer_or_several():
    assert Body(hits="walls").hits == ("walls",)
    assert Body(hits={"b", "a"}) == Body(hits=["a", "b", "a"])
