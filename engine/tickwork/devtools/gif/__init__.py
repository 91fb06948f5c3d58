"""`--gif`: the game's process samples the page, and a second process encodes it."""
