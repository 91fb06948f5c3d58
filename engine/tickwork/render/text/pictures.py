"""Pictures of text in the `FrameTable`, shared by all that show the same."""

from dataclasses import dataclass

from tickwork.content.frame_table import FrameTable
from tickwork.content.text.model import Layout
from tickwork.render.text.painting import Paint, Rendered, nearest, render

Key = tuple[Layout, float, Paint]
"""The arguments of `render`."""

_TIE = 0.002
"""Pixels. Rounding error must not decide which way a text on half a pixel goes."""


@dataclass(slots=True, eq=False)
class TextPicture:
    """One picture, and how many hold it."""

    key: Key
    rendered: Rendered
    number: int
    holders: int = 0


class TextPictures:
    """Renders a picture when it is first held, and retires it when it is last released."""

    def __init__(self, frame_table: FrameTable) -> None:
        self._frame_table = frame_table
        self._held: dict[Key, TextPicture] = {}

    def hold(self, layout: Layout, scale: float, paint: Paint) -> TextPicture | None:
        """As `render`. Draw it as a `crisp` sprite whose scale is `1 / scale`."""
        key = layout, scale, paint
        if (picture := self._held.get(key)) is None:
            if (rendered := render(*key)) is None:
                return None
            number = self._frame_table.enter(rendered.image)
            picture = self._held[key] = TextPicture(key, rendered, number)
        picture.holders += 1
        return picture

    def release(self, picture: TextPicture | None) -> None:
        """Undo one `hold`."""
        if picture:
            picture.holders -= 1
            if not picture.holders:
                del self._held[picture.key]
                self._frame_table.retire(picture.number)


def sprite_anchor(rendered: Rendered, x: float, y: float) -> tuple[float, float]:
    """The anchor that puts a point of the box, in the picture's pixels, on a sprite's place."""
    image, left, top = rendered
    return (nearest(x) - left - _TIE) / image.width, (nearest(y) - top - _TIE) / image.height
