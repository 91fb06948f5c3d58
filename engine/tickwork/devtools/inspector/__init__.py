"""The inspector, on F3 and F2. It only reads the game, and is imported at the first press."""
