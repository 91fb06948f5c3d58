"""Immovable ground: tilemaps, terrain and walls."""
