"""Joints, as pymunk constraints. Each kind has its own file."""
