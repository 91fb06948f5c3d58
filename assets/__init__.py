"""The demos' art."""
