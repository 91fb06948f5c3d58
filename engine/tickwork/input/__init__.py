"""Keyboard, mouse and gamepad input, sampled once a tick."""
