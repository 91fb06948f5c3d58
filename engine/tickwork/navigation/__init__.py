"""Finding the way: what is solid in a room, as a grid, and the one search across it."""
