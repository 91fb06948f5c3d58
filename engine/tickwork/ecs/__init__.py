"""Entities, components, queries and the schedule. Nothing here knows of pygame or pymunk."""
