"""Tiled's maps, tilesets and templates, in XML or JSON."""

from tickwork.content.formats.tiled.level import read

__all__ = ["read"]
