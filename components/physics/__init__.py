"""Forces, fields, hit boxes and the platformer controller."""
