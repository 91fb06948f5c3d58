"""`Game`, its loop and its window's runner."""
