"""Tilemaps and terrain."""
