"""Games with art for the drawing tests, and a slow, obvious painter to hold them to."""

import importlib.util
import math

import numpy as np
import pygame
import pytest

from tickwork import Camera, ClipRect, Game, Overlay, Parallax, Position, Sprite, Text
from tickwork.content.asset_store import AssetStore
from tickwork.content.text.layout import lay_out
from tickwork.content.text.model import style_of
from tickwork.render.renderer import Renderer
from tickwork.render.software import looks
from tickwork.render.software.sampling import Placing
from tickwork.render.text.painting import Paint, render

needs_numba = pytest.mark.skipif(not importlib.util.find_spec("numba"), reason="needs Numba")


def noise(seed, size, alphas):
    random, surface = np.random.default_rng(seed), pygame.Surface(size, pygame.SRCALPHA)
    pygame.surfarray.pixels3d(surface)[...] = random.integers(0, 256, (*size, 3))
    pygame.surfarray.pixels_alpha(surface)[...] = random.choice(alphas, size)
    return surface


def rounded(value):
    return math.floor(value + 0.5 + 1e-9)


class Studio:
    """A game with some art, and the ways to get its picture as an array indexed [x, y].

    With `snap` the GPU keeps to whole pixels, as software and the naive painter do.
    """

    def __init__(self, renderer, *, size=(200, 150), background=(20, 40, 60), snap=True, **options):
        self.game = Game(size=size, renderer=renderer, background=background, **options)
        if renderer == "gpu":
            self.game.resource(Renderer).backend.snap = snap or options.get("pixel_art", False)
        self.world, self.camera = self.game.world, self.game.resource(Camera)
        self.y_sort, self.art = options.get("y_sort", True), {}
        self.add("solid", 1, (7, 4), [255])
        self.add("holes", 2, (18, 11), [0, 255, 255])
        self.add("glass", 3, (5, 9), [0, 60, 128, 200, 255])
        self.add("sky", 4, size, [255])
        sheet = noise(5, (18, 6), [0, 255, 255])
        self.game.assets.add_sheet("sheet", sheet, cell=(6, 6))
        self.art["sheet"] = [sheet.subsurface(x, 0, 6, 6) for x in (0, 6, 12)]

    def add(self, name, seed, size, alphas):
        self.art[name] = [noise(seed, size, alphas)]
        self.game.assets.add(name, self.art[name][0])

    def picture(self):
        return pygame.surfarray.array3d(self.game.screenshot()).astype(int)

    def redrawn(self):
        """The picture from nothing: another background leaves no pixel to keep."""
        background, self.game.background = self.game.background, (1, 2, 3)
        self.game.screenshot()
        self.game.background = background
        return self.picture()

    def expected(self):
        """The picture by the documented rules, one entity at a time. Turns are quarters only."""
        page, background = np.zeros((*self.game.size, 3)), self.game.background
        is_image = isinstance(background, str)
        page[...] = pygame.surfarray.array3d(self.art[background][0]) if is_image else background
        for _, *what in sorted(self._things(), key=lambda thing: thing[0]):
            self._paint(page, *what)
        return page

    def _things(self):
        (width, height), world, camera = self.game.size, self.world, self.camera
        rows = [
            (e, 0, p, s, self.art[s.image][s.frame]) for e, p, s in world.query(Position, Sprite)
        ]
        for entity, position, text in world.query(Position, Text):
            # The letters' pixels are the engine's own: tests/render/text/ compares those.
            layout = lay_out(self.game.resource(AssetStore), text.text, style_of(text))
            zoom = 1 if world.has(entity, Overlay) else camera.zoom
            if text.visible and (rendered := render(layout, zoom, Paint())):
                image, left, top = rendered
                x = rounded(
                    {"left": 0, "centre": 0.5, "right": 1}[text.align] * layout.width * zoom
                )
                anchor = (x - left - 0.002) / image.width, (-top - 0.002) / image.height
                look = Sprite("", anchor=anchor, scale=1 / zoom, tint=text.colour, alpha=text.alpha)
                rows.append((entity, 1, position, look, image))
        for entity, above, p, sprite, image in rows:
            overlay = world.has(entity, Overlay)
            x, y, zoom = (
                (width / 2, height / 2, 1) if overlay else (camera.x, camera.y, camera.zoom)
            )
            clips = [] if overlay or not camera.clip else [camera.clip]
            if clip := world.try_get(entity, ClipRect):
                clips.append((clip.x, clip.y, clip.width, clip.height))
            xs, ys = [p.x], [p.y]
            if rule := world.try_get(entity, Parallax):
                steps = np.arange(-150, 150) * sprite.scale
                w, h = np.multiply(image.get_size(), sprite.stretch)
                xs = p.x + (x - width / 2) * (1 - rule.x) + w * steps * rule.repeat_x
                ys = p.y + (y - height / 2) * (1 - rule.y) + h * steps * rule.repeat_y
                xs = [v for v in np.unique(xs) if abs(v - x) < 150 + 100 / zoom]
                ys = [v for v in np.unique(ys) if abs(v - y) < 150 + 75 / zoom]
            if not sprite.visible:
                continue
            pixels, corner = self._look(image, sprite, p.angle, zoom)
            for px in xs:
                for py in ys:
                    key = overlay, p.z, rounded(py) * self.y_sort, entity, above
                    left = rounded((px - x) * zoom + width / 2 + corner[0])
                    top = rounded((py - y) * zoom + height / 2 + corner[1])
                    yield key, pixels, left, top, clips, sprite.blend

    def _look(self, image, sprite, angle, zoom):
        """RGBA, and where its top left corner is from the entity's position."""
        w, h = np.multiply(image.get_size(), sprite.stretch) * sprite.scale * zoom
        size = math.ceil(w - 1e-6), math.ceil(h - 1e-6)
        image = pygame.transform.flip(image, sprite.flip_x, sprite.flip_y)
        image = pygame.transform.scale(image, size)
        colour, alpha = pygame.surfarray.array3d(image), pygame.surfarray.array_alpha(image)
        colour = colour * 0.0 + sprite.fill if sprite.fill else colour / 255 * sprite.tint
        pixels = np.dstack([colour, alpha / 255 * sprite.alpha])
        dx = (0.5 - sprite.anchor[0]) * w * (-1 if sprite.flip_x else 1)
        dy = (0.5 - sprite.anchor[1]) * h * (-1 if sprite.flip_y else 1)
        for _ in range(int(angle // 90) % 4):
            pixels, dx, dy = pixels.transpose(1, 0, 2)[::-1], -dy, dx
            w, h = pixels.shape[:2]
        return pixels, (dx - w / 2, dy - h / 2)

    def _paint(self, page, pixels, left, top, clips, blend):
        box = pygame.Rect(left, top, *pixels.shape[:2]).clip((0, 0), self.game.size)
        for x, y, w, h in clips:
            box = box.clip(
                rounded(x), rounded(y), rounded(x + w) - rounded(x), rounded(y + h) - rounded(y)
            )
        if box:
            over = pixels[box.left - left : box.right - left, box.top - top : box.bottom - top]
            under = page[box.left : box.right, box.top : box.bottom]
            colour, alpha = over[..., :3], over[..., 3:]
            if blend == "add":
                under[...] = np.minimum(under + colour * alpha, 255)
            else:
                under += ((colour if blend == "normal" else under * colour / 255) - under) * alpha


BLITTERS = ["sdl", pytest.param("compiled", marks=needs_numba)]


@pytest.fixture(params=BLITTERS)
def blitter(request):
    """Each renderer that draws in software."""
    return request.param


@pytest.fixture(params=[*BLITTERS, "gpu"])
def renderer(request):
    if request.param == "gpu":
        request.getfixturevalue("opengl")
    return request.param


@pytest.fixture
def exact_turns(monkeypatch):
    """Have "sdl" turn smoothly by the compiled blitter's NumPy twin, not by its quicker way."""

    def slanted(picture, look, mipmaps):
        size, turn = (look.width, look.height), math.radians(look.turn / 4)
        (w, h), cos, sin = size, abs(math.cos(turn)), abs(math.sin(turn))
        width, height = (h, w) if sin > cos + 1e-9 else size
        width += 2 * math.ceil((w * cos + h * sin - width) / 2 + 0.25)
        height += 2 * math.ceil((w * sin + h * cos - height) / 2 + 0.25)
        placing = Placing((width, height), (width / 2, height / 2), size, look.turn)
        return looks._smooth(picture, look, placing, mipmaps)

    monkeypatch.setattr(looks, "_slanted", slanted)


@pytest.fixture
def new_studio(renderer):
    return lambda renderer=renderer, **options: Studio(renderer, **options)


@pytest.fixture
def new_software_studio(blitter):
    return lambda renderer=blitter, **options: Studio(renderer, **options)


@pytest.fixture
def studio(new_studio):
    return new_studio(pixel_art=True)
