"""Light, shadows and effects. None of it is imported until a game draws some."""
