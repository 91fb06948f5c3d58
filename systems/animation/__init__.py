"""Frame animation."""

from tickwork.components import Animation, AnimationEnded, AnimationEvent
from tickwork.plugin.hooks import Hooks
from tickwork.plugin.protocols import GameLike
from tickwork.plugin.rules import Rules


def animation(game: GameLike) -> None:
    """The plugin for `Animation`."""
    rules = game.resource(Rules)
    game.resource(Hooks).forwarded += AnimationEnded, AnimationEvent

    @rules.on_first(Animation)
    def load() -> None:
        from tickwork.systems.animation.playback import animate

        rules.add(animate, needs=Animation)
