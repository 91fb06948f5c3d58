"""Joints between bodies. Each kind has a file that says which constraints stand for it."""
