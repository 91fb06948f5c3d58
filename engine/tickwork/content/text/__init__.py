"""The text layout engine. It needs no window, and gives the same result on every machine."""
