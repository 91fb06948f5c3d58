"""The tickwork command."""
