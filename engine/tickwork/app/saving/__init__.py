"""When saves, loads, restarts and rewinds happen."""
