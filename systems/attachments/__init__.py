"""Children that follow their parents."""

from tickwork.components import Attached, Killed
from tickwork.plugin.protocols import GameLike
from tickwork.plugin.rules import Rules


def attachments(game: GameLike) -> None:
    """The plugin for `Attached`."""
    rules = game.resource(Rules)

    @rules.on_first(Attached)
    def load() -> None:
        from tickwork.components.attachments.hierarchy import place_children
        from tickwork.systems.attachments.following import follow_parents, kill_orphans

        rules.add(place_children, follow_parents, kill_orphans, needs=(Attached, Killed))
