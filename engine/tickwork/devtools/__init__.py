"""Tools for making a game: the inspector, hot reloading, GIFs and previews."""
