"""Children that follow their parents."""

from tickwork.components import Attached, Killed
from tickwork.components.attachments.descendants import children_of, parent_of, with_children
from tickwork.plugin.hooks import Hierarchy, Hooks
from tickwork.plugin.protocols import GameLike
from tickwork.plugin.rules import Rules


def attachments(game: GameLike) -> None:
    """The plugin for `Attached`."""
    rules = game.resource(Rules)
    game.resource(Hooks).hierarchy = Hierarchy(parent_of, children_of, with_children)

    @rules.on_first(Attached)
    def load() -> None:
        from tickwork.components.attachments.hierarchy import place_children
        from tickwork.systems.attachments.following import follow_parents, kill_orphans

        rules.add(place_children, follow_parents, kill_orphans, needs=(Attached, Killed))
