"""Timing a game's systems, and reporting on it."""
