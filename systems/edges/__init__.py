"""What happens at the edge of the screen."""

from tickwork.components import Offscreen
from tickwork.plugin.protocols import GameLike
from tickwork.plugin.rules import Rules


def edges(game: GameLike) -> None:
    """The plugin for `Offscreen`."""
    rules = game.resource(Rules)

    @rules.on_first(Offscreen)
    def load() -> None:
        from tickwork.systems.edges.offscreen import meet_edges

        rules.add(meet_edges, needs=Offscreen)
