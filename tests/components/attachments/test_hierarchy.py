"""What children inherit, as drawing, physics and pointing see it."""

import math
import random
from pathlib import Path

import numpy as np
import pygame
import pytest

import tickwork as tw
from tickwork import (
    Attached,
    AxisLock,
    Body,
    Box,
    Circle,
    Game,
    Hitbox,
    Physics,
    Polygon,
    Position,
    Sprite,
    Velocity,
)
from tickwork.components.attachments.hierarchy import hierarchy
from tickwork.render.renderer import Renderer

BLADE = [(4, -2), (30, 0), (4, 2)]


def make(**options):
    game = Game(size=(200, 100), background="navy", **{"renderer": "sdl", **options})
    arrow = pygame.Surface((16, 8), pygame.SRCALPHA)
    arrow.fill("white", (0, 0, 16, 3))
    arrow.fill("red", (12, 0, 4, 8))
    game.assets.add("arrow", arrow)
    return game


@pytest.fixture
def game():
    return make()


@pytest.fixture
def world(game):
    return game.world


@pytest.fixture
def physics(game):
    return game.resource(Physics)


def pixels(game):
    return pygame.surfarray.array3d(game.screenshot())


def touched(contacts):
    return [contact.b for contact in contacts]


def modelled(world, entity):
    """The x, y, angle and flips, by plain recursion."""
    p, sprite = (
        world.get(entity, Position),
        world.get(entity, Sprite) if world.has(entity, Sprite) else None,
    )
    own = (sprite.flip_x, sprite.flip_y) if sprite else (False, False)
    if not world.has(entity, Attached):
        return p.x, p.y, p.angle, own
    link = world.get(entity, Attached)
    x, y, angle, (across, down) = modelled(world, link.parent)
    step = pygame.Vector2(-link.x if across else link.x, -link.y if down else link.y).rotate(angle)
    lock = world.get(entity, AxisLock) if world.has(entity, AxisLock) else AxisLock()
    return (
        p.x if lock.x else x + step.x,
        p.y if lock.y else y + step.y,
        p.angle if lock.rotation else angle + (-link.angle if across != down else link.angle),
        (own[0] != across, own[1] != down),
    )


@pytest.mark.parametrize("seed", range(4))
def test_random_families_match_plain_recursion(game, world, physics, seed):
    chance = random.Random(seed)

    def coin():
        return chance.random() < 0.4

    members = [world.spawn(Position(*chance.sample(range(99), 2), angle=30)) for _ in range(40)]
    chance.shuffle(members)
    for _ in range(12):
        for at in chance.sample(range(40), 12):
            entity = members[at]
            world.add(entity, Hitbox(Circle(0.01, offset=(3, 5))))
            if at > 1:
                parent = members[max(at - chance.choice([1, 1, 1, 9]), 0)]
                world.add(entity, Attached(parent, *chance.sample(range(-9, 9), 2), angle=at))
            world.remove(entity, Sprite, AxisLock)
            if coin():
                world.add(entity, Sprite.box(2, 2, flip_x=coin(), flip_y=coin()))
            if coin() and coin():
                world.add(entity, AxisLock(x=coin(), y=coin(), rotation=coin()))
        world.get(members[0], Position).angle += 17
        expected = {entity: modelled(world, entity) for entity in members}
        for entity, _ in world.query(Hitbox):
            x, y, angle, (across, down) = expected[entity]
            spot = pygame.Vector2(-3 if across else 3, -5 if down else 5).rotate(angle)
            assert entity in physics.at((x + spot.x, y + spot.y))
        game.step()
        for entity in members:
            p = world.get(entity, Position)
            assert (p.x, p.y, p.angle) == pytest.approx(expected[entity][:3], abs=1e-9)


@pytest.mark.parametrize("renderer", ["sdl", "compiled", "gpu"])
@pytest.mark.parametrize(
    "extra",
    [(), (tw.Shadow(),), (tw.Effect("outline"),), (tw.ClipRect(0, 0, 200, 60),), (tw.Overlay(),)],
)
def test_a_family_is_drawn_as_loose_sprites_would_be_before_any_tick(renderer, extra, request):
    if renderer == "gpu":
        request.getfixturevalue("opengl")
    if renderer == "compiled":
        pytest.importorskip("numba")
    family, loose = make(renderer=renderer), make(renderer=renderer)

    def look(**flips):
        return Sprite("arrow", anchor=(0.1, 0.2), **flips), extra

    for game in family, loose:
        game.world.spawn(Position(100, 5), tw.Light(radius=200))
    top = family.world.spawn(Position(100, 50), look())
    middle = family.world.spawn(Attached(top, 30, 0), look(flip_x=True))
    family.world.spawn(Attached(middle, 10, 20), look(flip_y=True))
    for x, flipped in (100, False), (100, True), (120, True), (90, False):
        family.world.get(top, Position).teleport(x, 50)
        family.world.get(top, Sprite).flip_x = flipped
        way = -1 if flipped else 1
        places = [
            loose.world.spawn(Position(x, 50), look(flip_x=flipped)),
            loose.world.spawn(Position(x + 30 * way, 50), look(flip_x=not flipped)),
            loose.world.spawn(Position(x + 20 * way, 70), look(flip_x=not flipped, flip_y=True)),
        ]
        before = family.checksum()
        assert np.array_equal(pixels(family), pixels(loose))
        assert family.checksum() == before
        loose.world.kill(places)
        loose.step()
        if flipped:
            family.step()
    assert family.world.get(middle, Sprite).flip_x


def test_a_save_of_revision_1_shows_what_it_showed():
    """Release 1edfe62 wrote both files. It had copied each parent's flips over its children's."""
    path, game = (
        Path(__file__).parents[2] / "fixtures/flipped-family.save",
        Game(size=(96, 48), renderer="sdl"),
    )
    game.load(path)
    shown = pygame.surfarray.array3d(pygame.image.load(path.with_suffix(".png")))
    assert np.array_equal(pixels(game), shown)
    game.step()
    assert np.array_equal(pixels(game), shown)


def test_a_child_follows_changes_to_its_parent_and_ignores_newcomers(world, physics):
    parent = world.spawn()
    blade = Hitbox(Circle(1, offset=(5, 0)))
    child = world.spawn(Attached(parent, 10, 0), blade)
    assert physics.at((5, 0)) == [child]
    world.add(parent, Position(100, 0))
    assert physics.at((115, 0)) == [child]
    world.add(parent, Sprite.box(2, 2, flip_x=True))
    assert physics.at((85, 0)) == [child]
    stranger = world.spawn(Position(), blade)
    assert physics.at((5, 0)) == [stranger]
    world.get(child, Attached).parent = stranger
    assert physics.at((15, 0)) == [child]


def test_a_window_never_shows_a_new_child_on_its_way_from_the_origin(game, world):
    world.spawn(Attached(world.spawn(Position(150, 50))), Sprite.box(4, 4))
    renderer = game.resource(Renderer)
    renderer.interpolation.note(game.resource(tw.Camera))
    renderer.interpolation.blend = 0.5
    game.step(draw=True)
    assert renderer.backend.read().get_at((150, 50)) == pygame.Color("white")


@pytest.mark.parametrize("mass", [0, 1])
def test_a_sensor_touches_only_what_is_where_its_parent_is(game, world, physics, mass):
    physics.gravity = (0, 900)
    spots = [(0, 0), (520, 500), (920, 100), (880, 100)]
    _, *posts = (world.spawn(Position(*spot), Body(Circle(3), mass=0)) for spot in spots)
    knight = world.spawn(Position(500, 500), Sprite.box(4, 4))
    sword = world.spawn(
        Attached(knight, 10, 0), Body(Box(4, 4, offset=(10, 0)), mass=mass, sensor=True)
    )
    changes = [
        lambda: None,
        lambda: world.get(knight, Position).teleport(900, 100),
        lambda: setattr(world.get(knight, Sprite), "flip_x", True),
    ]
    for at, (change, post) in enumerate(zip(changes, posts, strict=True)):
        change()
        x, y = spots[at + 1]
        assert physics.overlaps(sword, Body).b.tolist() == [post]
        assert physics.cast((x, y - 9), (x, y), sensors=True, ignore=post).entity == sword
        game.step()
        assert touched(physics.contacts(sword)) == [post]
        assert touched(physics.separations(sword)) == posts[:at][-1:]
        game.step(60)
        assert touched(physics.touching(sword)) == [post]
        assert not touched(physics.contacts(sword))


@pytest.mark.parametrize("mover", [(), (Body(Circle(2)),), (Body(Box(4, 4)), tw.Platformer())])
def test_a_moving_sensor_is_not_a_tick_behind(game, world, physics, mover, tmp_path):
    for x in range(30, 200, 23):
        world.spawn(Position(x + 0.5, 20), Body(Circle(4), mass=0))
    world.spawn(Position(150, 0), Body(Box(20, 9), mass=0))  # which stops a solid parent short
    parent = world.spawn(Position(), Velocity(600, 0), mover)
    sensor = world.spawn(Attached(parent, 0, 20), Body(Circle(3), sensor=True))
    earlier, total = set(), 0
    for tick in range(25):
        if tick == 8:
            game.save(tmp_path / "a.save")
            game.load(tmp_path / "a.save")
        game.step()
        now = set(physics.overlaps(sensor, Body).b.tolist())
        assert set(touched(physics.touching(sensor))) == now
        assert set(touched(physics.contacts(sensor))) == now - earlier
        assert set(touched(physics.separations(sensor))) == earlier - now
        earlier, total = now, total + len(now - earlier)
    assert total >= 2


@pytest.mark.parametrize("scale", [1, 4])
@pytest.mark.parametrize(("mass", "faded"), [(0, False), (1, False), (0, True)])
def test_a_solid_child_bears_and_carries_a_load(game, world, physics, mass, faded, scale):
    physics.gravity, game.resource(tw.Time).scale = (0, 900), scale
    cart = world.spawn(Position(0, 100))
    if faded:
        world.spawn(tw.Fade(Position, "xy", (90, 10), entity=cart, seconds=3))
    else:
        world.add(cart, Velocity(30, -30))
    world.spawn(Attached(cart), Body(Box(60, 10), mass=mass, friction=1))
    crate = world.spawn(Position(0, 90), Velocity(30, -30), Body(Box(10, 10), mass=50))
    game.step(120 // scale)
    assert tuple(world.get(crate, Position).xy) == pytest.approx((60, 30), abs=0.5)


def test_a_solid_child_does_not_push_its_own_family(game, world):
    knight = world.spawn(Position(), Body(Box(10, 10)))
    world.spawn(Attached(world.spawn(Attached(knight, 3, 0)), 3, 0), Body(Box(10, 10)))
    game.step(30)
    assert world.get(knight, Position) == Position()


@pytest.mark.parametrize("mover", ["velocity", "falling", "fade"])
def test_a_sensor_meets_in_fast_time_what_it_would_have_met(game, world, physics, mover):
    physics.gravity, game.resource(tw.Time).scale = (0, 900), 30
    post = world.spawn(Position(20, 50), Body(Circle(5), mass=0))
    parent = world.spawn(Position())
    if mover == "fade":
        world.spawn(tw.Fade(Position, "y", 200, entity=parent, seconds=1))
    else:
        world.add(parent, Body(Circle(1)) if mover == "falling" else Velocity(0, 200))
    sensor = world.spawn(Attached(parent, 20, 0), Body(Circle(3), sensor=True))
    game.step()
    assert touched(physics.contacts(sensor)) == touched(physics.separations(sensor)) == [post]


def test_a_held_body_keeps_its_velocity_for_when_it_is_let_go(game, world, physics):
    physics.gravity = (0, 900)
    hand = world.spawn(Position(), Velocity(10, 0))
    ball = world.spawn(Attached(hand), Body(Circle(2)), Velocity(0, -300))
    game.step(60)
    physics.apply_impulse(ball, (5, 0))
    world.remove(ball, Attached)
    game.step(10)
    assert tuple(world.get(ball, Velocity).xy) == pytest.approx((5, -150))


@pytest.mark.parametrize(
    "shape", [Polygon(BLADE), Box(10, 4, offset=(20, 0)), Circle(3, offset=(20, 0))]
)
def test_a_hitbox_flips_with_its_sprite(world, physics, shape):
    knight = world.spawn(Position(100, 50), Sprite.box(8, 8), Hitbox(shape))
    ahead, behind = (world.spawn(Position(x, 50), Hitbox(Circle(1))) for x in (120, 80))
    assert physics.overlaps(knight, Hitbox).b.tolist() == [ahead]
    world.get(knight, Sprite).flip_x = True
    assert physics.overlaps(knight, Hitbox).b.tolist() == [behind]
    world.get(knight, Position).angle = 90
    assert physics.at((100, 30)) == [knight]


@pytest.mark.parametrize(
    "target", [(Sprite("arrow", anchor=(0, 0)),), (Hitbox(Box(4, 8, offset=(14, 4))),)]
)
def test_the_pointer_finds_a_child_where_it_is_drawn(game, world, target):
    parent = world.spawn(Position(100, 50), Sprite.box(2, 2, flip_x=True))
    child = world.spawn(Attached(parent, 10, 0), tw.Actor("sword"), target)
    for x, hovered in (76, True), (104, False):
        game.resource(tw.Input).point(x, 56)
        game.step()
        assert world.get(child, tw.Actor).hovered == hovered


@pytest.mark.parametrize("renderer", ["sdl", "compiled"])
def test_the_edges_go_by_a_childs_inherited_flip(renderer):
    if renderer == "compiled":
        pytest.importorskip("numba")
    game = make(renderer=renderer)
    parent = game.world.spawn(Position(-5, 50), Sprite.box(2, 2, flip_x=True))
    look = Sprite("arrow", anchor=(0, 0))
    child = game.world.spawn(Attached(parent), look, tw.Offscreen("kill"))
    game.step(draw=True)
    assert not game.world.alive(child)


def test_sparks_come_from_a_child_that_was_spawned_late(game, world):
    parent = world.spawn(Position(100, 50), Sprite.box(2, 2, flip_x=True))
    sparks = tw.Emitter(burst=1, speed=0, size=6, offset=(20, 0), life=9)
    game.add_system(
        lambda world: world.spawn(Attached(parent, 30, 0), sparks), after=tw.PhysicsSolve
    )
    game.step()
    assert game.screenshot().get_at((50, 50)).r > 200


def test_a_locked_child_can_be_spawned_late_while_a_position_fades(game, world):
    parent = world.spawn(Position(0, 10))
    world.spawn(tw.Fade(Position, "x", 60, entity=parent, seconds=1))
    game.add_system(
        lambda world: world.spawn(Attached(parent), Position(0, 90), AxisLock(y=True)),
        after=tw.PhysicsSolve,
    )
    game.step(30)
    places = [tuple(p.xy) for _, _, p in world.query(Attached, Position)]
    assert places == [(world.get(parent, Position).x, 90)] * 30
    assert places[0][0] > 20


def test_a_long_chain_takes_few_passes_to_place_and_to_kill(game, world, monkeypatch):
    last = root = world.spawn(Position())
    for _ in range(4000):
        last = world.spawn(Attached(last, 1, 0))
    game.step()
    assert world.get(last, Position).x == 4000
    table = world._table
    assert len(hierarchy(table)._links._steps) == math.ceil(math.log2(4000))
    kills, kill_rows = [], table.kill_rows
    monkeypatch.setattr(table, "kill_rows", lambda rows: kills.append(kill_rows(rows)))
    world.kill(root)
    game.step()
    assert (world.count(Attached), len(kills)) == (0, 1)
