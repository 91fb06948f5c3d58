"""`--watch`: taking up changed code and assets in a running game."""
