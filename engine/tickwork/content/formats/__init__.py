"""Readers for sprite sheet, map and story files. They return plain data."""
