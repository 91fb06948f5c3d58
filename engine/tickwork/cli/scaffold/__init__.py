"""Project scaffolding for `tickwork new`."""
