import numpy as np

from tickwork import Game, Position


class Odd: ...


def test_a_large_crowd_stays_in_id_order_as_its_rows_are_reused():
    game, random = Game(renderer="sdl"), np.random.default_rng(1)
    world = game.world
    live = set(world.spawn_many(4000, Position()).tolist())
    for _ in range(12):
        doomed = random.choice(sorted(live), 300, replace=False).tolist()
        world.kill(doomed)
        game.step()
        live -= set(doomed)
        world.spawn_many(40, Position(), Odd())
        live |= {world.spawn(Position()) for _ in range(100)}
        live |= set(world.spawn_many(150, Position()).tolist())
        with world.columns(Position, without=Odd) as (p,):
            assert p.entity.tolist() == sorted(live)
