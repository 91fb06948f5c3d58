"""Editors' maps as entities."""
