"""The images that Pillow reads best: JPEG, GIF, WebP, TGA, and any PNG that is not plain."""

import io
import warnings
from pathlib import Path

import numpy as np
import pygame

# Unless its plugin is imported, Pillow finds TGA or WebP by importing every other one too.
from PIL import Image, ImageFile, ImageOps, TgaImagePlugin, UnidentifiedImageError, WebPImagePlugin  # noqa: F401

from tickwork.content.images.limits import claim, unreadable
from tickwork.content.source import LARGEST_UNPACKED, Source

_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "PPM", "TIFF", "PCX")
"""Pillow knows others, some of which it reads by running another program."""


def decode(data: bytes, path: Path, source: Source) -> pygame.Surface:
    """The first frame, upright, as an image viewer shows it."""
    # A TGA file starts with no mark, so only its name tells.
    formats = (*_FORMATS[:4], "TGA") if path.suffix.lower() == ".tga" else _FORMATS
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # of damaged metadata, and of sizes within our limit
        try:
            image = Image.open(io.BytesIO(data), formats=formats)
            claim(image.size, source)
            profile = None if source.raw_colours else image.info.get("icc_profile")
            upright = image if profile and image.mode == "CMYK" else _rgba(image, data)
            ImageOps.exif_transpose(upright, in_place=True)
            if profile:
                from tickwork.content.images.profiles import in_srgb

                source.profiles += 1
                upright = in_srgb(upright, profile).convert("RGBA")
        except Image.DecompressionBombError:
            raise source.error(
                f"it unpacks to over the limit of {LARGEST_UNPACKED:,} bytes"
            ) from None
        except UnidentifiedImageError:
            cause = "it does not start as a PNG, JPEG, BMP, GIF, WebP, TGA, QOI or SVG file does"
            raise unreadable(source, cause) from None
        except (OSError, SyntaxError, EOFError) as error:
            raise unreadable(source, error) from None
    return pygame.image.frombuffer(upright.tobytes(), upright.size, "RGBA")


def _rgba(image: ImageFile.ImageFile, data: bytes) -> Image.Image:
    if image.format == "GIF":  # Pillow would paint the canvas around the frame
        box = image.tile[0].extents
        assert box is not None
        canvas = Image.new("RGBA", image.size)
        canvas.paste(image.crop(box).convert("RGBA"), box)
        return canvas
    if image.format == "TGA" and data[16] == 16 and image.mode == "RGBA":
        return image.convert("RGB").convert("RGBA")  # Pillow would take the spare bit for alpha
    key = image.info.get("transparency")
    if image.mode.startswith("I;16"):  # Pillow would clip it to white
        samples = np.asarray(image)
        result, keyed = Image.fromarray((samples >> 8).astype(np.uint8)), samples == key
    elif key is not None and image.tile[0].args == "RGB;16B":
        # Pillow keeps only the high bytes, so the low ones take a second reading.
        low = Image.open(io.BytesIO(data))
        low.tile = [low.tile[0]._replace(args="RGB;16L")]
        high_key, low_key = np.divmod(key, 256)
        result = image
        keyed = ((np.asarray(image) == high_key) & (np.asarray(low) == low_key)).all(axis=2)
    else:
        return image if image.mode == "RGBA" else image.convert("RGBA")
    result.info.pop("transparency", None)
    result = result.convert("RGBA")
    result.putalpha(Image.fromarray(~keyed))
    return result
