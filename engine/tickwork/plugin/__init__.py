"""What a built-in plugin sees of the game, which is in a layer above it."""
