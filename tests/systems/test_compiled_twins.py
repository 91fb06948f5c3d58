import numpy as np
import pygame
import pytest

from tickwork import (
    Animation,
    AnimationEnded,
    Attached,
    AxisLock,
    Frames,
    Game,
    Lifetime,
    Offscreen,
    Overlay,
    Position,
    Sprite,
    Time,
    Velocity,
)

pytest.importorskip("numba")

RUNS = {
    "loop": Frames([0, 1, 2, 3], seconds=0.05),
    "once": Frames([3, 1], seconds=0.13, loop=False),
    "uneven": Frames([2, 0], seconds=[0.007, 0.09]),
}


def populate(game, random, count, areas):
    for _ in range(count):
        look = Sprite(
            "sheet",
            anchor=random.random(2),
            scale=random.choice([0.5, 1, 2]),
            flip_x=random.random() < 0.5,
        )
        area = (50, 40, 200, 100) if areas and random.random() < 0.3 else None
        entity = game.world.spawn(
            Position(*random.uniform(-30, 330, 2), angle=random.choice([0, 0, 33])),
            Velocity(*random.normal(0, 200, 2), spin=random.choice([0, 0, 0, 100])),
            look,
            Animation(
                random.choice(list(RUNS)),
                speed=random.choice([1, 1, 0, -1, 0.37, 19]),
                elapsed=random.choice([0, 0.1, 5]),
                playing=random.random() < 0.9,
            ),
            Offscreen(random.choice(["kill", "wrap", "bounce", "stop"]), area=area),
        )
        extras = [AxisLock(x=True), Lifetime(0.3), Overlay(), Attached(max(1, entity - 1), 3, 4)]
        if entity > 1 and random.random() < 0.15:
            game.world.add(entity, extras[random.integers(4)])


def history(renderer, areas):
    game, random = Game(size=(320, 300), renderer=renderer), np.random.default_rng(3)
    game.assets.add_sheet("sheet", pygame.Surface((24, 4)), cell=(6, 4), animations=RUNS)
    populate(game, random, 1000, areas)
    for tick in range(90):
        game.resource(Time).scale = (1, 0.7, 0, 3)[tick // 10 % 4]
        populate(game, random, 3, areas)
        game.step(draw=tick % 10 == 0)
        with game.world.columns(Position, Velocity, Sprite, Animation) as (p, v, s, a):
            arrays = p.entity, p.x, p.y, p.angle, v.x, v.y, s.frame, a.elapsed
            state = [array.tobytes() for array in arrays]
        yield state, game.world.events(AnimationEnded)


@pytest.mark.parametrize("areas", [False, True])
def test_the_compiled_loops_and_numpy_agree_bit_for_bit(areas):
    endings = 0
    pairs = zip(history("sdl", areas), history("compiled", areas), strict=True)
    for tick, (plain, compiled) in enumerate(pairs):
        assert plain == compiled, f"tick {tick}"
        endings += len(plain[1])
    assert endings > 50
