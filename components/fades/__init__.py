"""Fades, also called tweens."""
