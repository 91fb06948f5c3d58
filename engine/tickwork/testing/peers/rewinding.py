"""A tick that keeps history for rewinding, against the same tick without."""

from functools import partial

from tickwork import Body, Game, Physics, Position, Sprite, Velocity
from tickwork.testing.peers import stage
from tickwork.testing.peers.race import Race, Side
from tickwork.testing.peers.workload import Renderer, Target


def _side(count: int, renderer: Renderer, *, rewind: float) -> Side:
    game = Game(size=(stage.WIDTH, stage.HEIGHT), renderer=renderer, rewind=rewind)
    game.resource(Physics).enclose()
    ranges = (20, stage.WIDTH - 20), (20, stage.HEIGHT - 20), (-200, 200), (-200, 200)
    for x, y, vx, vy in stage.scatter(count, *ranges).T.tolist():
        bouncy = Body(elasticity=1, friction=0)
        game.world.spawn(Position(x, y), Velocity(vx, vy), Sprite.disc(8), bouncy)
    game.step(draw=True)  # as a game in a window has
    return Side(game.step, lambda: {"positions": stage.positions(game)})


WORKLOADS = (
    Race(
        name="rewind",
        scene="{count} bouncing bodies with two seconds of history, undrawn",
        peer="no history",
        count=250,
        renderer="compiled",
        target=Target(None, "cost"),
        ours=partial(_side, rewind=2),
        theirs=partial(_side, renderer="compiled", rewind=0),
        ticks=300,
    ),
)
