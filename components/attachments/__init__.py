"""Parents and children."""
