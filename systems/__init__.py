"""The built-in systems, one rule to a file."""
