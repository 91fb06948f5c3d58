"""Rendering a string as a picture."""

import pygame

from tickwork.components.sprite import LARGEST_IMAGE
from tickwork.content.asset_store import AssetStore
from tickwork.content.sheet import adopt
from tickwork.core.errors import BadValue

SIDES = {"left": 0.0, "centre": 0.5, "right": 1.0}
_ALIGNMENTS = {0.0: pygame.FONT_LEFT, 0.5: pygame.FONT_CENTER, 1.0: pygame.FONT_RIGHT}

Wording = tuple[str, str | None, int, str, int | None]
"""What decides the white letters: text, font, size, alignment and wrapping width."""


def letter(asset_store: AssetStore, wording: Wording) -> pygame.Surface | None:
    """White letters on transparency, or None if there is nothing to see."""
    text, name, size, align, width = wording
    font = asset_store.font(name, size)
    text = text.replace("\0", "").replace("\t", "    ")
    if not text.strip():
        return None
    lines = text.splitlines()
    if len(lines) * size > LARGEST_IMAGE or (
        width is None and max(font.size(line)[0] for line in lines) > LARGEST_IMAGE
    ):
        raise BadValue(f"a text of {len(text):,} characters is over {LARGEST_IMAGE} pixels long")
    font.align = _ALIGNMENTS[SIDES[align]]
    try:
        image = font.render("\n".join(lines), True, "white", None, width or 0)
    except pygame.error:  # nothing but characters without width
        return None
    return adopt("the text", image) if image.width and image.height else None
