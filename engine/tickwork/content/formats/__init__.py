"""Readers of what editors save. They return plain data, and know nothing of the world."""
