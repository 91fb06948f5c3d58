"""From components to pixels: camera, draw list, blitters and window."""
