import subprocess
import sys

import pytest

import tickwork as tw
from tickwork import Body, Hinge, JointBroke, Position, Rope, Slider, Spring, TickworkError

every_kind = pytest.mark.parametrize("kind", [Spring, Rope, Hinge, Slider])


@every_kind
@pytest.mark.parametrize("going", ["killed", "no Body", "no Position", "moved away"])
def test_goes_with_an_end_even_asleep(game, world, physics, ball, kind, going):
    physics.gravity = (0, 900)
    hook, bob = ball(0, 0, mass=0), ball(0, 50)
    joint = world.spawn(kind(bob, hook))
    if kind is Spring:
        world.get(joint, Spring).damping = 20
    game.step(120)
    assert world.get(bob, Position).y < 60
    if going == "killed":
        world.kill(hook)
    elif going == "moved away":
        world.spawn(Rope(bob, (0, 0), length=1000))
        game.move(hook, "attic")
    else:
        world.remove(hook, Body if going == "no Body" else Position)
    game.step(30)
    assert not world.alive(joint)
    assert world.get(bob, Position).y > 150


@every_kind
def test_killing_it_frees_the_bodies(game, world, physics, ball, kind):
    physics.gravity = (0, 900)
    bob = ball(0, 50)
    joint = world.spawn(kind(bob, (0, 0)))
    game.step(90)
    world.kill(joint)
    game.step(40)
    assert world.get(bob, Position).y > 150


@every_kind
@pytest.mark.parametrize("share", [0.98, 1.02])
@pytest.mark.parametrize("quality", ["fast", "accurate"])
def test_breaks_at_its_force(game, world, physics, ball, kind, share, quality):
    physics.gravity, physics.quality = (0, 900), quality
    bob = ball(0, 50, mass=2)
    stretched = {"length": 32, "stiffness": 100} if kind is Spring else {}
    if kind is Rope:  # already taut, or the jerk as it tightened would break it
        stretched = {"length": 49.9999}
    joint = world.spawn(kind(bob, (0, 0), break_force=share * 1800, **stretched))
    broke = []
    game.add_system(lambda world: broke.extend(world.events(JointBroke)))
    game.step(40)
    assert broke == ([JointBroke(joint, bob, (0, 0))] if share < 1 else [])
    assert world.alive(joint) == (share > 1) == (world.get(bob, Position).y < 51)


def test_an_immortal_entity_loses_only_the_joint(game, world, physics, ball):
    physics.gravity = (0, 900)
    bob = ball(0, 50, tw.Immortal())
    world.add(bob, Hinge(bob, (0, 0), break_force=1))
    game.step(2)
    assert world.alive(bob)
    assert not world.has(bob, Hinge)


@pytest.mark.parametrize("kind", [Rope, Hinge, Slider])
def test_survives_both_bodies_being_rebuilt(game, world, physics, ball, kind):
    physics.gravity = (0, 900)
    hook, bob = ball(0, 0, mass=0), ball(0, 50)
    world.spawn(kind(bob, hook))
    game.step(60)
    world.get(bob, Body).mass = 0  # two immovable ends
    game.step(5)
    world.add(bob, Body(tw.Box(8, 8, offset=(0, 9)), mass=7))
    world.get(hook, Position).y = 20
    game.step(90)
    assert world.get(bob, Position).y == pytest.approx(70, abs=0.2)


def test_either_end_can_be_written(game, world, ball):
    one, other = ball(0, 0), ball(0, 100)
    hinge = world.get(world.spawn(Hinge(one, (0, 0))), Hinge)
    game.step(60)
    hinge.b = (40, 0)
    game.step(60)
    hinge.a, hinge.b = other, (0, 60)
    game.step(60)
    assert world.get(one, Position).x == pytest.approx(40, abs=0.1)
    assert world.get(other, Position).y == pytest.approx(60, abs=0.1)


@pytest.mark.parametrize("collide", [False, True])
def test_collide(game, world, ball, collide):
    a, b = ball(0, 0), ball(4, 0)
    world.spawn(Rope(a, b, length=100, collide=collide))
    game.step(60)
    assert (world.get(b, Position).x - world.get(a, Position).x > 9) == collide


def test_a_free_assembly_moves_room_whole(game, world, ball):
    a, b, c = ball(0, 0), ball(20, 0), ball(40, 0)
    flag = world.spawn(tw.Attached(c))
    joints = [world.spawn(Hinge(a, b, motor=90)), world.spawn(Rope(c, b))]
    game.step(5)
    game.move(a, "cave")
    game.step(5)
    game.enter("cave")
    game.step(5)
    cave = game.room("cave")
    assert all(map(cave.alive, [a, b, c, flag, *joints]))
    assert cave.get(a, tw.Velocity).spin - cave.get(b, tw.Velocity).spin == pytest.approx(90)


def test_a_save_keeps_what_was_worked_out(game, world, physics, ball, tmp_path):
    physics.gravity = (0, 900)
    bodies = [ball(100 * n + 30, 40) for n in range(4)]
    joints = [
        Spring(bodies[0], (0, 0)),
        Rope(bodies[1], (100, 0)),
        Hinge(bodies[2], (200, 0), limits=(-20, 20)),
        Slider(bodies[3], (0, 0), angle=90, limits=(0, 60)),
    ]
    ids = [world.spawn(joint) for joint in joints]
    game.step(15)
    game.save(path := tmp_path / "save")
    saved, runs = game.checksum(), []
    game.step(30)
    for _ in range(2):
        other = tw.Game(size=(640, 360), max_entities=2000)
        other.load(path)
        assert other.checksum() == saved
        other.step(30)
        runs.append(other.checksum())
    assert runs[0] == runs[1]
    assert other.world.get(ids[0], Spring).length == 50
    for entity, joint, body in zip(ids, joints, bodies, strict=True):
        assert other.world.get(entity, type(joint)) == world.get(entity, type(joint))
        here, there = world.get(body, Position), other.world.get(body, Position)
        assert (there.x, there.y) == pytest.approx((here.x, here.y), abs=0.5)


def test_a_loaded_chain_does_not_sag(game, world, physics, ball, trace, tmp_path):
    physics.gravity, physics.sleep = (0, 900), False
    weight = ball(0, 205, mass=20)
    tw.chain(world, (0, 0), weight, links=10, link=Body(tw.Box(18, 2)), anchor_b=(0, -5))
    game.step(300)
    game.save(tmp_path / "save")
    game.load(tmp_path / "save")
    assert trace(weight, "y", 30) == pytest.approx(205, abs=0.3)


def test_a_joint_saved_after_its_last_body_went_is_killed(game, world, ball, tmp_path):
    joint = world.spawn(Rope(bob := ball(0, 0), (0, 9)))
    world.kill(bob)
    game.save(tmp_path / "save")
    game.load(tmp_path / "save")
    game.step(2)
    assert not world.alive(joint)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Rope(1, 1), "to itself"),
        (lambda: setattr(Rope(1, 2), "a", 2), "to itself"),
        (lambda: Rope((0, 0), 1), "only b"),
        (lambda: Rope(1, None), "an entity or a point"),
        (lambda: Rope(1, (0, float("nan"))), "finite"),
        (lambda: Rope(1, 2, length=-1), "at least 0"),
        (lambda: Rope(1, 2, break_force=-1), "at least 0"),
        (lambda: Spring(1, 2, damping=-1), "at least 0"),
        (lambda: Spring(1, 2, stiffness=-1), "at least 0"),
        (lambda: Spring(1, 2, stifness=1), "stiffness"),
        (lambda: Hinge(1, 2, motor_torque=-1), "at least 0"),
        (lambda: Slider(1, 2, limits=(5, 1)), "least, most"),
    ],
)
def test_bad_fields(make, message):
    with pytest.raises(TickworkError, match=message):
        make()


def test_an_end_without_a_body_is_an_error_that_can_be_mended(game, world, ball):
    post = world.spawn(Position())
    rope = world.get(world.spawn(Rope(ball(0, 30), 999)), Rope)
    with pytest.raises(TickworkError, match="999, which was never spawned"):
        game.step()
    rope.b = post
    with pytest.raises(TickworkError, match="needs a Body"):
        game.step()
    world.add(post, Body(tw.Circle(1), mass=0))
    game.step()
    assert rope.length == 30


AWKWARD = """
import itertools, math
from tickwork import *

ends = [
    (Body(Circle(2)),),
    (Body(Circle(2), mass=0),),
    (Body(Circle(2), mass=0), Velocity(1, 0)),
    (Body(Circle(2)), AxisLock(rotation=True)),
    (Body(Circle(2)), AxisLock(x=True, y=True)),
    (Body(Circle(2)), AxisLock(x=True, y=True, rotation=True)),
]
kinds = [
    lambda a, b: Spring(a, b, stiffness=1e24, length=0),
    lambda a, b: Rope(a, b, length=0),
    lambda a, b: Hinge(a, b, motor=90, limits=(5, 5)),
    lambda a, b: Slider(a, b, limits=(0, 0)),
    lambda a, b: Slider(a, b),
]
game = Game()
world, bodies = game.world, []
game.resource(Physics).gravity = (0, 900)
for n, (kind, one, other) in enumerate(itertools.product(kinds, ends, [*ends, None])):
    a = world.spawn(Position(200 * n, 0), one)
    world.spawn(kind(a, world.spawn(Position(200 * n, 0), other) if other else (200 * n, 0)))
    bodies.append(a)
for _ in range(2):
    game.step(60)
    print(all(math.isfinite(at.x + at.y + at.angle) for _, at in world.query(Position)))
    world.kill(bodies)
try:
    Hinge(1, 1)
except TickworkError:
    print("refused")
"""


@pytest.mark.parametrize("flags", [[], ["-O"]])
def test_no_pair_of_ends_aborts_hangs_or_poisons(flags):
    command = [sys.executable, *flags, "-c", AWKWARD]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60)
    assert (done.stdout.split(), done.stderr) == (["True", "True", "refused"], "")
