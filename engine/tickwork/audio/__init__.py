"""Audio: playback state, positional sound and sample streams."""
