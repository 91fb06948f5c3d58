"""From components to pixels: sources, passes, and the two back ends."""
