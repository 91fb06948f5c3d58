"""Converting art to sRGB from the ICC profile that is embedded in its file."""

import functools
import io

import numpy as np
from PIL import Image, ImageCms

_MODES = {"RGB ": "RGB", "GRAY": "L", "CMYK": "CMYK"}
"""For each colour space that a profile may be of."""
_ROUNDING = 2
"""Levels by which the many sRGB profiles differ from each other."""


def in_srgb(image: Image.Image, profile: bytes) -> Image.Image:
    """An RGBA or CMYK image as RGBA. As in a browser, a damaged or unfitting profile is ignored."""
    transform = _transform(profile)
    if transform is None or (transform.input_mode == "CMYK") != (image.mode == "CMYK"):
        return image
    result = transform.apply(image.convert(transform.input_mode))
    result.putalpha(image.getchannel("A") if image.mode == "RGBA" else 255)
    return result


@functools.lru_cache(maxsize=8)
def _transform(profile: bytes) -> ImageCms.ImageCmsTransform | None:
    """None for sRGB itself, so that an artist's exact values are not rounded."""
    try:
        own = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        mode = _MODES[own.profile.xcolor_space]
        transform = ImageCms.buildTransform(own, ImageCms.createProfile("sRGB"), mode, "RGB")
    except (OSError, KeyError, ImageCms.PyCMSError):
        return None
    colours = np.mgrid[:256:17, :256:17, :256:17].reshape(3, 1, -1).T.astype(np.uint8)
    sample = Image.fromarray(colours).convert(mode)
    change = np.array(transform.apply(sample), int) - np.asarray(sample.convert("RGB"))
    return transform if np.abs(change).max() > _ROUNDING else None
