"""Nine-slice sprites."""

from tickwork.components import NineSlice
from tickwork.plugin.protocols import GameLike
from tickwork.plugin.rules import Rules


def nine_slice(game: GameLike) -> None:
    """The plugin for `NineSlice`, which the sprites' own source draws."""
    rules = game.resource(Rules)

    @rules.on_first(NineSlice)
    def load() -> None:
        from tickwork.systems.nine_slice.stretching import stretch_nine_slices

        rules.add(stretch_nine_slices, needs=NineSlice)
