"""What lies behind everything: a colour, or an image stretched over the page."""

import pygame

from tickwork.components.values.colour import ColourLike, rgb
from tickwork.content.asset_store import AssetStore
from tickwork.core.errors import BadValue, NotFound
from tickwork.render.looks import Look, render


class Backdrop:
    """Restores parts of the page."""

    def __init__(self, asset_store: AssetStore, wish: ColourLike, *, pixel_art: bool) -> None:
        self._asset_store = asset_store
        self._pixel_art = pixel_art
        self._image: pygame.Surface | None = None
        self._colour = (0, 0, 0)
        self._made: object = None
        self.wish = wish

    @property
    def wish(self) -> ColourLike:
        """A colour or an asset's name. A name is looked up when drawn, as it may be added later."""
        return self._wish

    @wish.setter
    def wish(self, wish: ColourLike) -> None:
        self._wish = wish if isinstance(wish, str) else rgb("the background", wish)

    def prepare(self, page: pygame.Surface) -> bool:
        """Get ready to restore. True if the backdrop is not what it was."""
        wish, asset_store = self._wish, self._asset_store
        if self._made == (wish, asset_store.revision):
            return False
        self._image = self._made = None
        if isinstance(wish, str) and asset_store.has_sheet(wish):
            look = Look(0, page.width, page.height, 0, 0, 0xFFFFFF, 255, False, False)
            image = render(asset_store.sheet(wish).frames[0], look, pixel_art=self._pixel_art)
            self._image = pygame.Surface(page.get_size(), 0, page)
            self._image.blit(image, (0, 0), special_flags=pygame.BLEND_PREMULTIPLIED)
        else:
            try:
                self._colour = rgb("the background", wish)
            except BadValue as error:
                raise BadValue(f"{error}; and {_no_image(asset_store, str(wish))}") from None
        self._made = wish, asset_store.revision
        return True

    def restore(self, page: pygame.Surface, boxes: list[pygame.Rect]) -> None:
        """Paint the backdrop inside the boxes."""
        for box in boxes:
            if self._image:
                page.blit(self._image, box, box)
            elif box.size == page.get_size():
                # SDL's fill bypasses the processor's cache, where the blitter wants the page next.
                pygame.surfarray.pixels2d(page).T.fill(page.map_rgb(self._colour))
            else:
                page.fill(self._colour, box)


def _no_image(asset_store: AssetStore, name: str) -> str:
    """The library's own complaint, which knows the nearest name."""
    try:
        asset_store.sheet(name)
    except NotFound as error:
        return str(error)
    return "a box or a disc cannot be one"
