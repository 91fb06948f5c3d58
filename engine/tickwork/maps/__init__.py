"""Spawning Tiled and LDtk maps as entities."""
