"""Effects on pixels, in NumPy and SDL, which any back end may fall back on."""
