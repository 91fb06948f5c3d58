"""Rooms, and changes of room."""
