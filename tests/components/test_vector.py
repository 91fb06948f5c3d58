import pygame
import pytest

from tickwork import Body, Box, Game, Input, Physics, Position


def test_the_engines_vectors_work_with_approx_and_are_saved(tmp_path):
    game = Game()
    game.world.spawn(Position(20, 0), Body(Box(10, 10), mass=0))
    hit = game.resource(Physics).cast((0, 0), (50, 0))
    assert hit.normal == pytest.approx((-1, 0)) and hit.normal != pytest.approx((1, 0))
    assert hit.point - 2 * hit.normal == pytest.approx((17.01, 0), abs=0.1)
    assert Position(1, 2).xy == pytest.approx((1, 2))
    assert game.resource(Input).vector() == pytest.approx((0, 0))
    assert hit.normal == pygame.Vector2(-1, 0) and hit.normal != (0, 1) and hit.normal != 1
    game.add_resource(hit)
    game.save(tmp_path / "save")
    (later := Game()).load(tmp_path / "save")
    assert later.resource(type(hit)) == hit
