"""The engine's own state comes back, from a new save and from the kept one."""

import pygame
import pytest
from built_ins import CASES, equip

import tickwork as tw
from tickwork import components
from tickwork.components.ui import SAVED
from tickwork.ecs.naming import name_of

TYPES = [getattr(components, n) for n in sorted(set(components.__all__) - {"Children", "Killed"})]


@pytest.mark.parametrize("cls", [*TYPES, *SAVED], ids=name_of)
def test_every_built_in_comes_back(sample, path, cls):
    cases = [case for case in CASES if type(case) is cls]
    assert cases, f"add a {name_of(cls)} to CASES"
    old, new = (equip(sample.build(), path.parent) for _ in range(2))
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
            assert found == case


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
