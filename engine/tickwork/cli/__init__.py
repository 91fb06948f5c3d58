"""The `tickwork` command. Each subcommand is a module with `declare` and `execute`."""

from tickwork.cli.commands import main

__all__ = ["main"]
