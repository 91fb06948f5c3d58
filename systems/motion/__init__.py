"""Movement by `Velocity`."""

from tickwork.components import Position, Velocity
from tickwork.plugin.protocols import GameLike
from tickwork.plugin.rules import Rules


def motion(game: GameLike) -> None:
    """The plugin that moves whatever is not a body."""
    rules = game.resource(Rules)

    @rules.on_first(Position, Velocity)
    def load() -> None:
        from tickwork.systems.motion.velocity import check_finite, move

        rules.add(check_finite, move)
