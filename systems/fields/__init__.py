"""Force fields."""

from tickwork.components import Attractor, Explosion, Water, Wind
from tickwork.plugin.protocols import GameLike
from tickwork.plugin.rules import Rules


def fields(game: GameLike) -> None:
    """The plugin for `Attractor`, `Explosion`, `Water` and `Wind`."""
    rules = game.resource(Rules)
    kinds = Attractor, Explosion, Water, Wind

    @rules.on_first(*kinds)
    def load() -> None:
        from tickwork.systems.fields.pushing import apply_fields

        rules.add(apply_fields, needs=kinds)
