"""Questions about space: casts, overlaps and contacts."""
