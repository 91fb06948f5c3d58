"""Text."""

from tickwork.components import Text
from tickwork.plugin.protocols import GameLike
from tickwork.render.scene import Scene, Source, having


def text(game: GameLike) -> None:
    """The plugin for `Text`."""
    game.resource(Scene).add_source(_texts, when=having(Text))


def _texts(scene: Scene) -> Source:
    from tickwork.render.sources.text import Texts

    return Texts(scene)
