"""The software back end: an image cache, two blitters and dirty rectangles."""
