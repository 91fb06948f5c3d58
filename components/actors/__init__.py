"""Actors: pointing, facing and walking."""
