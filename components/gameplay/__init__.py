"""Timers, screen edges, sounds, and the events of rooms and saves."""
