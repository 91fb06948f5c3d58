"""The platformer controller."""
