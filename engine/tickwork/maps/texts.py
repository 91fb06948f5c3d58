"""Converting a Tiled text object to a `Text`."""

import math
import warnings

from tickwork.components import Text
from tickwork.components.graphics.text import SIDES
from tickwork.content.asset_store import AssetStore
from tickwork.content.formats.model import Properties
from tickwork.content.source import UnsupportedFeature
from tickwork.maps.conversions import fold


def text_of(words: Properties, width: float, asset_store: AssetStore) -> Text:
    """The label for `MapObject.text`, in a box of some width."""
    tags = "[b]" * words["bold"] + "[i]" * words["italic"]
    return Text(
        tags + Text.escape(words["text"]) if tags else words["text"],
        markup=bool(tags),
        font=_font(words["font"], asset_store),
        size=words["size"],
        colour=words["colour"][:3],
        alpha=words["colour"][3] / 255,
        align=words["align"],
        width=max(1, math.ceil(width)) if words["wrap"] else None,
        anchor=(SIDES[words["align"]], words["height"]) if words["height"] else None,
    )


def _font(family: str, asset_store: AssetStore) -> str | None:
    """The asset for a family: "Press Start 2P" finds PressStart2P-Regular.ttf."""
    if (wanted := fold(family)) in ("", "sansserif"):
        return None
    for name in asset_store.font_names():
        if fold(name.rpartition("/")[2]) in (wanted, f"{wanted}regular"):
            return name
    if wanted != "inter":
        advice = "put its file in the assets folder, or call assets.add_font with that name"
        problem = f"a map's text is in the built-in font, not {family!r}"
        warnings.warn(f"{problem}: {advice}", UnsupportedFeature, stacklevel=2)
    return None
