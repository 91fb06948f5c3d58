"""Writing the PNG that an option names."""

import os
from pathlib import Path

import pygame

from tickwork.ecs.errors import BadValue, Refused


def checked(option: str, path: Path) -> Path:
    """The path in full, if a PNG can be written there. Ask before the work that would be lost."""
    if path.suffix.lower() != ".png":
        raise BadValue(f"{option} needs a name that ends in .png, not {str(path)!r}")
    if not os.path.isdir(path.parent):
        raise BadValue(f"{option}: there is no folder {str(path.parent)!r}")
    if os.path.isdir(path) or not os.access(path if os.path.exists(path) else path.parent, os.W_OK):
        raise Refused(f"{option}: {path} cannot be written")
    return path.absolute()  # the game may change folder


def save(picture: pygame.Surface, path: Path) -> None:
    """Write a picture."""
    try:
        pygame.image.save(picture, path)
    except (OSError, pygame.error) as error:
        raise Refused(f"{path} could not be written: {error}") from None
