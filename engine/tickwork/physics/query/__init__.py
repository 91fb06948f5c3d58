"""Spatial queries: ray and shape casts, overlaps and contacts."""
