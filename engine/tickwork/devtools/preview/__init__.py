"""Previews of maps, sprite sheets and images for `tickwork view`."""
