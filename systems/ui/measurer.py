"""Text and images measured for widgets, from the assets alone."""

from tickwork.components import Sprite, Text
from tickwork.components.ui import Theme
from tickwork.content.asset_store import AssetStore
from tickwork.content.sheet import Picture
from tickwork.content.text.layout import lay_out
from tickwork.content.text.model import Style, style_of
from tickwork.core.errors import BadValue
from tickwork.systems.ui.translations import Translations


class AssetMeasurer:
    """A `Measurer`."""

    def __init__(self, asset_store: AssetStore, translations: Translations) -> None:
        self._asset_store = asset_store
        self.translate = translations.translate

    def text(
        self, text: str, theme: Theme, size: int, width: int | None, markup: bool
    ) -> tuple[float, float]:
        """The width and height of some text."""
        layout = lay_out(self._asset_store, text, Style(theme.font, size, width, markup=markup))
        return layout.width, layout.height

    def right_to_left(self, text: str, theme: Theme, size: int, markup: bool) -> bool:
        """Whether a line of text reads that way."""
        return lay_out(self._asset_store, text, Style(theme.font, size, markup=markup)).lines[0].rtl

    def entity_text(self, text: Text) -> tuple[float, float]:
        """The width and height of a `Text`."""
        layout = lay_out(self._asset_store, text.text, style_of(text))
        return layout.box_width, layout.height

    def image(self, name: str, frame: int) -> tuple[int, int]:
        """The width and height of a frame."""
        return frame_of(self._asset_store, name, frame).get_size()

    def anchor(self, sprite: Sprite) -> tuple[float, float]:
        """A sprite's own, or its frame's pivot."""
        return self._asset_store.sheet(sprite.image).anchor(sprite.frame, sprite.anchor)

    def frames(self, name: str) -> int:
        """How many frames an image has."""
        return len(self._asset_store.sheet(name).frames)


def frame_of(asset_store: AssetStore, name: str, frame: int) -> Picture:
    """One frame of an image."""
    frames = asset_store.sheet(name).frames
    if not 0 <= frame < len(frames):
        raise BadValue(f"{name!r} has frames 0 to {len(frames) - 1}, and no frame {frame}")
    return frames[frame]
