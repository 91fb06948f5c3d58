"""Frame animation."""

from tickwork.components import Animation, AnimationEnded
from tickwork.plugin.hooks import Hooks
from tickwork.plugin.protocols import GameLike
from tickwork.plugin.rules import Rules


def animation(game: GameLike) -> None:
    """The plugin for `Animation`."""
    rules = game.resource(Rules)
    game.resource(Hooks).forwarded.append(AnimationEnded)

    @rules.on_first(Animation)
    def load() -> None:
        from tickwork.systems.animation.playback import animate

        rules.add(animate, needs=Animation)
