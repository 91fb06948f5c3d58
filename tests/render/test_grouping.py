"""Groups are held to the same things spawned loose, with their values worked out by hand."""

import random

import numpy as np
import pygame
import pytest

import tickwork as tw
from tickwork import Attached, Children, ClipRect, Group, Overlay, Position, Sprite
from tickwork.render.renderer import Renderer
from tickwork.testing import Script, play


def assert_alike(one, other, most=3):
    assert np.abs(one.picture() - other.picture()).max() <= most


def shared(a, b):
    return (a or b) if None in (a, b) else pygame.Rect(a).clip(b)


def tree(rng, depth=0):
    """A random node, as a dict. Sizes and offsets stay whole pixels at each of its scales."""
    look = {"scale": rng.choice([1, 1, 2]), "alpha": rng.choice([1, 1, 0.5])}
    look["visible"] = rng.random() < 0.9
    corner = rng.randrange(80), rng.randrange(60)
    return {
        "at": (rng.randrange(-20, 20), rng.randrange(-15, 15)),
        "z": rng.choice([-1, 0, 0, 0, 1]),
        "colour": [rng.randrange(256) for _ in "rgb"],
        "group": look if rng.random() < (0.4 if depth else 0.8) else None,
        "clip": pygame.Rect(corner, (110, 80)) if rng.random() < 0.2 else None,
        "overlay": rng.random() < 0.15,
        "below": [tree(rng, depth + 1) for _ in range(rng.randrange(4 - depth))],
    }


def bundle(node):
    own = [Position(*node["at"], z=node["z"]), Sprite.box(16, 12, node["colour"])]
    own += [Group(**node["group"])] if node["group"] else []
    own += [ClipRect(*node["clip"])] if node["clip"] else []
    own += [Overlay()] if node["overlay"] else []
    return *own, Children(*map(bundle, node["below"]))


def flatten(node, ids, x=0, y=0, scale=1, alpha=1, clip=None, overlay=False, top=None, path=()):
    """Each node's key in the order of painting, its id, and its bundle as a loose sprite."""
    entity, x, y = next(ids), x + node["at"][0] * scale, y + node["at"][1] * scale
    path = (*path, (node["z"], entity)) if top else ()
    if group := node["group"]:
        scale, alpha = scale * group["scale"], alpha * group["alpha"] * group["visible"]
        clip, overlay = shared(clip, node["clip"]), overlay or node["overlay"]
        top = top or (node["z"], y, entity)
    own, above = shared(clip, node["clip"]), overlay or node["overlay"]
    parts = [Sprite.box(16, 12, node["colour"], scale=scale, alpha=alpha)]
    parts += [Overlay()] * above + ([] if own is None else [ClipRect(*own)])
    yield (above, top or (node["z"], y, entity), (*path, (0, 0))), entity, (x, y), tuple(parts)
    for child in node["below"]:
        yield from flatten(child, ids, x, y, scale, alpha, clip, overlay, top, path)


def forest(seed, grouped, loose):
    """Spawn random trees both ways, and return the id in the first of each loose one."""
    rng, ids = random.Random(seed), iter(range(1, 1000))
    nodes = [tree(rng) | {"at": (rng.randrange(200), rng.randrange(150))} for _ in range(8)]
    for node in nodes:
        grouped.world.spawn(bundle(node))
    grouped.camera.x = loose.camera.x = 111
    flat = sorted(each for node in nodes for each in flatten(node, ids))
    return {
        loose.world.spawn(Position(*at, z=z), parts): entity
        for z, (_, entity, at, parts) in enumerate(flat)
    }


@pytest.mark.parametrize("seed", range(2))
def test_random_trees_look_as_if_worked_out_by_hand(new_studio, seed):
    grouped, loose = new_studio(pixel_art=True), new_studio(pixel_art=True)
    twins = forest(seed, grouped, loose)
    assert_alike(grouped, loose)
    one, other = (each.game.resource(Renderer).backend for each in (grouped, loose))
    for twin, entity in twins.items():  # as the inspector asks
        assert one.box_of(entity) == other.box_of(twin)


@pytest.mark.parametrize(("blitter", "seed"), [("sdl", 0), ("sdl", 1)])
def test_pointing_follows_what_is_drawn(new_software_studio, seed):
    grouped, loose = new_software_studio("sdl"), new_software_studio("sdl")
    twins, rng = forest(seed, grouped, loose), random.Random(seed)
    for twin, entity in twins.items():
        grouped.world.add(entity, tw.Actor(str(entity)))
        loose.world.add(twin, tw.Actor(str(entity)))
    seen = set()
    for _ in range(30):
        script, names = Script().point(rng.randrange(200), rng.randrange(150)).wait(1), []
        for each in grouped, loose:
            play(each.game, script)
            names.append([a.name for _, a in each.world.query(tw.Actor) if a.hovered])
        assert names[0] == names[1]
        seen.update(names[0])
    assert len(seen) > 3


def test_pointing_at_a_member_points_at_its_group():
    game = tw.Game(size=(200, 150))
    button = Position(-20, 0), Sprite.box(6, 6), tw.Actor("button")
    ghost = Position(0, 20), Sprite.box(6, 6), tw.Actor("ghost", clickable=False)
    art = Children((Position(20, 0), Sprite.box(6, 6)), button, ghost)
    card = game.world.spawn(Position(100, 70), Group(scale=2), tw.Actor("card"), Overlay(), art)
    game.resource(tw.Camera).x = 900
    for x, y, name in (145, 70, "card"), (60, 70, "button"), (100, 110, None), (100, 70, None):
        play(game, Script().point(x, y).wait(1))
        assert [a.name for _, a in game.world.query(tw.Actor) if a.hovered] == [name] * bool(name)
    game.world.add(card + 1, tw.Hitbox())
    assert game.resource(tw.Physics).at((145, 70), Overlay) == [card + 1]


KINDS = {
    "text": lambda k, a: tw.Text("HH", size=20, alpha=a),
    "stroke": lambda k, a: tw.Stroke([(0, 0), (20 * k, 10 * k)], width=3 * k, alpha=a),
    "panel": lambda k, a: (Sprite("holes", scale=k, alpha=a), tw.NineSlice(30, 20)),
    "repeat": lambda k, a: (Sprite("solid", scale=k, alpha=a), tw.Parallax(repeat_x=True)),
    "tiles": lambda k, a: tw.Tilemap(
        np.arange(3600).reshape(60, 60) % 4, tile_size=int(6 * k), sheet="sheet", alpha=a
    ),
}


@pytest.mark.parametrize(("kind", "scale"), [(k, 1 if k == "text" else 2) for k in KINDS])
def test_each_kind_is_scaled_faded_clipped_and_sorted(new_studio, kind, scale):
    twin = KINDS[kind](scale, 0.5)
    grouped, loose = new_studio(pixel_art=True), new_studio(pixel_art=True)
    clip, cover = ClipRect(0, 0, 75, 99), Sprite.box(6, 90, "red")
    child = Position(10, 5, z=9), KINDS[kind](1, 1)
    top = grouped.world.spawn(Position(40, 40), Group(scale=scale, alpha=0.5), clip)
    grouped.world.add(top, Children(child))
    loose.world.spawn(Position(40 + 10 * scale, 40 + 5 * scale), twin, clip)
    for each in grouped, loose:
        each.world.spawn(Position(65, 41, z=1), cover)
    assert_alike(grouped, loose)
    grouped.world.get(top, Group).visible = False
    assert len(np.unique(grouped.picture().reshape(-1, 3), axis=0)) == 2


def test_scaled_text_is_as_sharp_as_under_a_zoom(new_studio):
    grouped, loose = new_studio(), new_studio()
    label = tw.Text("Deal [red]6[/]", size=12, markup=True, outline=1)
    grouped.world.spawn(Position(100, 75), Group(scale=3), Children((Position(-25, -9), label)))
    loose.world.spawn(Position(75, 66), label)
    loose.camera.zoom = 3
    assert_alike(grouped, loose)
    assert (grouped.picture() == 255).all(axis=2).sum() > 200


def test_a_shrunken_map_fills_the_view(new_studio):
    grouped, loose = new_studio(pixel_art=True), new_studio(pixel_art=True)
    grouped.world.spawn(Position(-30, -30), Group(scale=0.5), KINDS["tiles"](2, 1))
    loose.world.spawn(Position(-30, -30), KINDS["tiles"](1, 1))
    assert_alike(grouped, loose)


def test_lights_and_shadows_follow(new_studio):
    grouped, loose = new_studio(pixel_art=True), new_studio(pixel_art=True)
    lamp = Position(-20, 0), tw.Light("white", 60, offset=(0, 5))
    caster = Sprite("holes"), tw.Shadow()
    grouped.world.spawn(Position(100, 70), Group(scale=2, alpha=0.5), caster, Children(lamp))
    grouped.world.spawn(Position(9, 9), Group(visible=False), tw.Light("red", 90))
    loose.world.spawn(Position(100, 70), Sprite("holes", scale=2, alpha=0.5), tw.Shadow())
    loose.world.spawn(Position(60, 70), tw.Light("white", 120, offset=(0, 10), intensity=0.5))
    for each in grouped, loose:
        each.game.resource(tw.Lighting).ambient = 0.3
    assert_alike(grouped, loose, 5)


def test_particles_stay_with_their_group_after_their_emitter(new_studio):
    def burst(k, alpha):
        ink = (255, 255, 255, alpha)
        sparks = tw.Emitter(burst=1, speed=60 * k, angle=0, life=9, size=6 * k, colour=ink)
        return sparks, tw.Lifetime(0)

    grouped, loose = new_studio(pixel_art=True), new_studio(pixel_art=True)
    top = grouped.world.spawn(
        *(Position(50, 70, z=2), Group(scale=2), Sprite.box(60, 4, "blue")),
        Children((Position(5, 0), burst(1, 255))),
    )
    loose.world.spawn(Position(50, 70, z=2), Sprite.box(60, 4, "blue", scale=2, alpha=0.4))
    loose.world.spawn(Position(60, 70, z=3), burst(2, 102))
    for each in grouped, loose:
        each.game.step(10)
    grouped.world.get(top, Group).alpha = 0.4
    assert not grouped.world.children(top)
    assert_alike(grouped, loose)


def test_a_trail_fades_and_stays_behind_its_sprite(new_studio):
    grouped, loose = new_studio(pixel_art=True), new_studio(pixel_art=True)
    moving = Position(20, 70), tw.Velocity(300, 0)
    grouped.world.spawn(moving, Group(scale=2, alpha=0.5), Sprite("solid"), tw.Trail(width=3))
    loose.world.spawn(moving, Sprite("solid", scale=2, alpha=0.5), tw.Trail(width=6, alpha=0.5))
    for each in grouped, loose:
        each.game.step(10)
    assert_alike(grouped, loose)


def test_members_share_parallax(new_studio):
    grouped, loose = new_studio(pixel_art=True), new_studio(pixel_art=True)
    far = tw.Parallax(0.5, 0.25)
    grouped.world.spawn(Position(90, 70), Group(), far, Children((Position(9, 0), Sprite("holes"))))
    loose.world.spawn(Position(99, 70), far, Sprite("holes"))
    for each in grouped, loose:
        each.camera.x, each.camera.y = 140, 95
    assert_alike(grouped, loose)


def test_changes_are_seen_and_nothing_is_overwritten(studio):
    world = studio.world
    one = world.spawn(Position(50, 50), Group(alpha=0), Children(Sprite.box(8, 8, "red")))
    other = world.spawn(Position(90, 50), Group(scale=3))
    assert tuple(studio.picture()[50, 50]) == (20, 40, 60)
    world.get(one + 1, Attached).parent = other
    assert tuple(studio.picture()[100, 50]) == (255, 0, 0)
    world.remove(other, Group)
    assert tuple(studio.picture()[100, 50]) == (20, 40, 60)
    studio.game.step()
    assert world.get(one + 1, Sprite) == Sprite.box(8, 8, "red")


def test_terrain_is_scaled_faded_clipped_and_sorted_as_its_image_would_be(new_studio):
    grouped, loose = new_studio(pixel_art=True), new_studio(pixel_art=True)
    clip, child = ClipRect(0, 0, 85, 99), (Position(10, 5, z=9), tw.Terrain("holes"))
    top = grouped.world.spawn(Position(40, 40), Group(scale=2, alpha=0.5), clip, Children(child))
    loose.world.spawn(Position(60, 50), Sprite("holes", anchor=(0, 0), scale=2, alpha=0.5), clip)
    for each in grouped, loose:
        each.world.spawn(Position(65, 41, z=1), Sprite.box(6, 90, "red"))
    assert_alike(grouped, loose)
    grouped.world.get(top, Group).visible = False
    assert len(np.unique(grouped.picture().reshape(-1, 3), axis=0)) == 2


def test_a_group_that_has_held_still_shows_each_kind_of_change(new_software_studio):
    def built():
        studio = new_software_studio()
        boxes = [(Position(9 * n, 0), Sprite.box(20, 20, c)) for n, c in enumerate(("red", "blue"))]
        studio.world.spawn(Position(50, 50), Group(), ClipRect(0, 0, 99, 99), Children(*boxes))
        studio.world.spawn(Position(60, 55, z=1), Sprite.box(9, 40, "green"))
        studio.world.spawn(Position(), Children((Position(30, 30), Sprite.box(9, 9))))
        return studio

    changes = [
        lambda world: setattr(world.get(1, Position), "z", 2),
        lambda world: setattr(world.get(2, Position), "z", 1),
        lambda world: setattr(world.get(3, Sprite), "tint", "grey"),
        lambda world: setattr(world.get(3, Attached), "y", 7),
        lambda world: setattr(world.get(1, Group), "alpha", 0.5),
        lambda world: setattr(world.get(1, ClipRect), "width", 62),
        lambda world: setattr(world.get(6, Attached), "parent", 1),
        lambda world: world.add(2, tw.Text("H", colour="yellow")),
        lambda world: world.kill(2),
    ]
    still = built()
    for done, change in enumerate(changes, 1):
        still.game.step(4, draw=True)
        before, fresh = still.picture(), built()
        change(still.world)
        for each in changes[:done]:
            each(fresh.world)
        for studio in still, fresh:
            studio.game.step()
        assert (still.picture() != before).any()
        assert_alike(still, fresh, 0)
