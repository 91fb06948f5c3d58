"""What turns each kind of visible component into rows of the draw list."""
