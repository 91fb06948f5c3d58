"""The size that `game.screenshot` is asked for."""

from tickwork.core import checks
from tickwork.core.errors import BadValue
from tickwork.render.density import Size, covering

_LARGEST = 16_384


def asked_size(own: Size, scale: float | None, size: Size | None) -> Size | None:
    """The width and height of the picture, or None if neither argument was given."""
    if scale is not None and size is not None:
        raise BadValue("give a screenshot a scale or a size, not both")
    if scale is not None:
        scale = checks.positive("the screenshot's scale", scale)
        checks.number("the screenshot's scale", scale, high=_LARGEST / max(own))
        return max(1, round(own[0] * scale)), max(1, round(own[1] * scale))
    if size is not None:
        size = checks.size("the screenshot's size", size, high=_LARGEST)
        if max(covering(own, size)) > _LARGEST:
            raise BadValue(f"a screenshot of size {size} would be drawn over {_LARGEST:,} a side")
    return size
