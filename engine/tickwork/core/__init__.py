"""Errors, argument checks, arrays and random numbers: what every layer uses."""
