"""The engine's own state comes back, from a new save and from the kept one."""

import pygame
import pytest

import tickwork as tw
from tickwork import components
from tickwork.assets import ART


def set_(component, **fields):
    """With the fields that only the engine gives."""
    for name, value in fields.items():
        setattr(component, name, value)
    return component


CASES = [
    set_(tw.Actor("Ada", clickable=False, costume="battle", hotspot=True), hovered=True),
    tw.Arrived(1, False),
    tw.Clicked(1, "left", (2.0, 3.0)),
    set_(tw.Facing(10, locked=True), moving=True),
    tw.Hovered(1),
    tw.Route([(1.0, 2.0)]),
    tw.Selected(speed=1, steer=False, track=False),
    tw.Unhovered(1),
    set_(tw.Walk(1, 2, speed=3), planned=True, last=(6, 7), floor=8, corner=(9, 10)),
    tw.Animation("walk", playing=False, speed=2, elapsed=0.25),
    tw.AnimationEnded(3, "walk"),
    tw.Attached(1, 2, 3, angle=4),
    tw.Attractor(-5, radius=6, falloff=2, spread=90, drag=1),
    tw.AxisLock(x=True, rotation=True),
    tw.Body(tw.Circle(2), mass=3, friction=0.1, elasticity=0.2, sensor=True, layer="a", hits=["b"]),
    tw.Box(1, 2, offset=(3, 4)),
    tw.BoxStyle(size=9, ink="red", paper="#01020304", accent="blue"),
    set_(tw.Choices(["a"], title="c", labels="items", dimmed=["a"], index=1), pointer=(2, 3)),
    tw.Chosen(1, 2, "a"),
    set_(tw.Cutscene([tw.Step.say("a"), tw.Step.walk(1, 2, 3)], name="b", index=1), begun=True),
    tw.CutsceneEnded(1, "a"),
    tw.Dismissed(1),
    tw.Inventory({"a": 2}),
    tw.Step.fade(tw.Sprite, "tint", "red", entity=1, seconds=2),
    tw.TextBox(entry="a", speaker="b", speed=1, seconds=2, top=True, line=3, elapsed=4),
    tw.Topics(["a"], performed=["b"]),
    tw.Circle(1, offset=(2, 3)),
    tw.ClipRect(1, 2, 3, 4),
    tw.Emitter(rate=1, burst=2, size=(1, 2), colour=["red", "blue"], image="hero", additive=True),
    tw.Explosion(7, radius=8),
    tw.Fade(tw.Sprite, "tint", "red", entity=1, seconds=2, ease="in", start="blue"),
    tw.Fade(tw.Time, "scale", 0.5, rate=2),
    tw.FadeEnded(2, None, "zoom"),
    tw.Global(),
    tw.Force(1, 2, torque=3),
    tw.Hitbox(tw.Polygon([(0, 0), (0.1, 0), (0, 5)], offset=(1, 2))),
    tw.Hinge(1, (2, 3), at=(4, 5), limits=(-6, 7), motor=8, motor_torque=9, rest_angle=10),
    tw.Immortal(),
    tw.JointBroke(1, 2, (3.0, 4.0)),
    tw.Rope(1, 2, length=3, anchor_a=(4, 5), anchor_b=(6, 7), break_force=8, collide=True),
    set_(tw.Slider(1, 2, angle=3, limits=(4, 5), rest_angle=6), joined=True),
    tw.Sound("beep", loop=True, volume=0.5, pitch=2, reach=3, elapsed=0.01),
    tw.Spring(1, (2, 3), length=4, stiffness=5, damping=6),
    tw.Inertia(1, 2, 3, centre_x=4, centre_y=5, reach=6),
    set_(tw.KillAtRest(2, seconds=3), rested=1),
    tw.Lifetime(4),
    tw.Light("orange", 5, intensity=2, offset=(3, 4)),
    tw.Shadow(alpha=0.25, length=2),
    tw.Effect("grey", amount=0.5),
    tw.Offscreen("bounce", area=(1, 2, 3, 4)),
    tw.Overlay(),
    tw.Parallax(0.1, 0.2, repeat_x=True),
    set_(tw.Platformer(run_speed=1, move=-1, jump=True), on_wall=1, foot=(2, 3), ground=-4),
    tw.Polygon([(0, 0), (4, 0), (0, 4)]),
    tw.Position(0.1, -2, z=3, angle=4),
    tw.RoomEntered("a", "b", True),
    tw.RoomLeft("a"),
    tw.Sprite("hero", frame=1, anchor=(0, 1), scale=2, alpha=0.5, fill="red", tint="blue"),
    tw.Text("é\n", size=9, colour="red", align="right", width=50, anchor=(0, 1), alpha=0.5),
    tw.Terrain("hero", threshold=0.25, friction=2, layer="a", cuts=[(1, 2, tw.Circle(3))]),
    tw.Tile([tw.Circle(2), tw.Box(1, 2)], one_way=True, friction=0.5, animation="walk"),
    tw.Tile(slope=(0, 0.5), solid=False, elasticity=0.25),
    tw.Tilemap([[0, 1], [2, 0]], tile_size=(8, 4), sheet="hero", tiles={2: tw.Tile(slope=(0, 1))}),
    set_(tw.Timer(2, elapsed=1, repeat=False, running=False), ready=True),
    tw.Velocity(1, 2, spin=3),
    tw.Water(1, 2, density=3, drag=4, flow=(5, 6)),
    tw.Wind(1, 2, size=(3, 4), strength=5),
]


@pytest.mark.parametrize("name", sorted(set(components.__all__) - {"Killed"}))
def test_every_built_in_comes_back(sample, path, name):
    cls = getattr(components, name)
    cases = [case for case in CASES if type(case) is cls]
    assert cases, f"add a {name} to CASES"
    old, new = sample.build(), sample.build()
    story = path.with_name("story.toml")
    story.write_text('[items.a]\n[dialogue.a]\nlines = ["Hm."]\n', encoding="utf-8")
    for game in old, new:
        game.assets.add_sound("beep", ART / "bricks/serve.wav")
        game.resource(tw.Story).add(story)
    old.world.spawn(tw.Position())
    alone = cls not in (tw.Box, tw.Circle, tw.Polygon)  # a shape is only ever a field
    entities = [old.world.spawn((case,) * alone, sample.Pack({"held": case})) for case in cases]
    old.save(path)
    new.load(path)
    assert new.checksum() == old.checksum()
    for entity, case in zip(entities, cases, strict=True):
        held = new.world.get(entity, sample.Pack).things["held"]
        for found in new.world.get(entity, cls) if alone else held, held:
            assert type(found) is cls
            assert found == case or (cls is tw.Immortal)


def test_the_killed_are_reaped_once_after_a_load(sample, path):
    old, new, reaped = sample.build(), sample.build(), []
    gone, kept = (old.world.spawn(sample.Heat(n), sample.Hero()) for n in (1, 2))
    old.world.kill(gone)
    old.save(path)
    new.world.on_remove(sample.Heat, lambda *arguments: reaped.append(arguments[0]))
    new.load(path)
    assert [row[0] for row in new.world.query(sample.Heat, tw.Killed)] == [gone]
    assert [row[0] for row in new.world.query(sample.Heat)] == [kept]
    assert new.world.get(gone, sample.Heat).degrees == 1
    assert not reaped
    new.step(2)
    old.step(2)
    assert len(reaped) == 1
    assert new.checksum() == old.checksum()


def test_format_1_opens(sample, path):
    path.write_bytes(sample.data)
    game, heard = sample.build(), []
    game.load(path)
    world = game.world
    hero, _, heat, pack, at = world.single(sample.Hero, sample.Heat, sample.Pack, tw.Position)
    things = {"keys": {1, 2}, (3, 4): [pygame.Vector2(5, 6), None, 2**70, b"\0", "é"]}
    assert (heat, pack) == (sample.Heat(36.5, "fire"), sample.Pack(things, sample.Mood.CROSS))
    assert (at.x, at.y, at.z) == pytest.approx((40, 20, 2))
    assert world.get(hero, tw.Sprite).tint == (255, 215, 0)
    assert world.get(hero, tw.Hitbox).shape == tw.Circle(3)
    assert world.single(tw.Text, tw.Attached)[1:] == (
        tw.Text("Hi", size=9),
        tw.Attached(hero, 0, -8),
    )
    assert world.single(tw.Body, tw.AxisLock)[1].shape == tw.Box(8, 8)
    assert world.single(tw.Emitter)[1].size == (4, 0)
    assert game.room("cave").single(tw.Parallax)[1].x == 0.25
    assert (game.resource(tw.Time).tick, game.resource(sample.Score).points) == (30, 70)
    assert game.resource(tw.Physics).gravity == (0, 100)
    assert game.resource(tw.Input).held("left")
    assert game.resource(tw.Random).random() == sample.build().resource(tw.Random).random()
    game.add_system(lambda world: heard.extend(world.events(sample.Score)))
    game.step(3, draw=True)
    assert heard == [sample.Score(5)]
