"""What lies behind everything: a colour, or an image stretched over the screen."""

from tickwork.components.values.colour import RGB, ColourLike, rgba
from tickwork.content.asset_store import AssetStore
from tickwork.content.sheet import Picture
from tickwork.core.errors import BadValue, NotFound


class Background:
    """The value of `Game.background`, and what it stands for."""

    def __init__(self, asset_store: AssetStore, value: ColourLike) -> None:
        self._asset_store = asset_store
        self._resolved: RGB | Picture = 0, 0, 0
        self._resolved_from: object = None
        self.value = value

    @property
    def value(self) -> ColourLike:
        """A colour or an asset's name. A name is looked up when drawn, as it may be added later."""
        return self._value

    @value.setter
    def value(self, value: ColourLike) -> None:
        self._value = value if isinstance(value, str) else rgba("the background", value)[:3]

    def resolve(self) -> RGB | Picture:
        """The colour or the picture: the same object for as long as nothing changes."""
        value, asset_store = self._value, self._asset_store
        if self._resolved_from != (value, asset_store.revision):
            if isinstance(value, str) and asset_store.has_sheet(value):
                self._resolved = asset_store.sheet(value).frames[0]
            else:
                try:
                    self._resolved = rgba("the background", value)[:3]
                except BadValue as error:
                    raise BadValue(f"{error}; and {_no_image(asset_store, str(value))}") from None
            self._resolved_from = value, asset_store.revision
        return self._resolved


def _no_image(asset_store: AssetStore, name: str) -> str:
    """The asset store's own error, which knows the nearest name."""
    try:
        asset_store.sheet(name)
    except NotFound as error:
        return str(error)
    return "a box or a disc cannot be one"
