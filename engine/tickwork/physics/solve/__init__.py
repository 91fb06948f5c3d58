"""Stepping pymunk's space, and keeping it in line with the components."""
