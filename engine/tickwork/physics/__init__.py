"""Bodies and contacts. The only package that imports pymunk."""
