import numpy as np
import pytest

from tickwork import Body, Circle, Position


@pytest.fixture
def ball(world):
    def spawn(x, y, *more, radius=5, **body):
        return world.spawn(Position(x, y), Body(Circle(radius), **body), *more)

    return spawn


@pytest.fixture
def trace(game, world):
    """One field of an entity's Position, after each of some ticks."""

    def run(entity, field, ticks):
        values = []
        for _ in range(ticks):
            game.step()
            values.append(getattr(world.get(entity, Position), field))
        return np.array(values)

    return run


@pytest.fixture
def period():
    """Seconds between upward crossings of zero."""

    def measure(values):
        at = ((values[:-1] < 0) & (values[1:] >= 0)).nonzero()[0]
        assert len(at) >= 3
        return np.diff(at + values[at] / (values[at] - values[at + 1])).mean() / 60

    return measure
