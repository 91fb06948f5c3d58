"""LDtk projects."""

from tickwork.content.formats.ldtk.levels import read

__all__ = ["read"]
