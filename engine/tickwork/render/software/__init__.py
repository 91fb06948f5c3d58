"""The software renderer, with dirty rectangles."""
