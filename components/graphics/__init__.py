"""Text, light, particles and placement on the screen."""
