"""The argument parser, the list of subcommands, and error reporting."""

import argparse
import io
import sys
from collections.abc import Sequence
from contextlib import suppress

from tickwork.cli import bench, demo, new, playtest, replay, run, view
from tickwork.core.errors import TickworkError
from tickwork.devtools.loading import users_lines
from tickwork.state import recording
from tickwork.testing import hashing
from tickwork.testing.benchmark.machine import version_of

COMMANDS = (new, demo, run, replay, playtest, bench, view)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit status: 2 for a mistake, 130 for Ctrl-C."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name may have letters that a console lacks
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = _parser()
    options = parser.parse_args(arguments)
    if options.version:
        print("tickwork", version_of("tickwork"))
        return 0
    if options.execute is None:
        parser.print_help()
        return 0
    try:
        if arguments is None:
            _match_hash_seed(options)
        return int(options.execute(options))
    except TickworkError as error:
        print(f"tickwork: error: {_one_line(error)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _match_hash_seed(options: argparse.Namespace) -> None:
    """So that a game which loops over a set of text replays as it was recorded."""
    if getattr(options, "record", None):
        hashing.restart_with(hashing.hash_seed() or 0)
    elif path := getattr(options, "recording", None) or getattr(options, "replay", None):
        with suppress(TickworkError):  # the command will say why
            if (seed := recording.read_opening(path).hash_seed) is not None:
                hashing.restart_with(seed)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tickwork",
        description="Start, play and measure games, and view art.",
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    parser.set_defaults(execute=None)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for command in COMMANDS:
        name, summary = command.__name__.rpartition(".")[2], command.__doc__
        subparser = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        subparser.set_defaults(execute=command.execute)
        command.declare(subparser)
    return parser


def _one_line(error: TickworkError) -> str:
    notes = [*getattr(error, "__notes__", ()), *users_lines(error)[-1:]]
    text = f"{error} ({'; '.join(notes)})" if notes else str(error)
    return " ".join(text.splitlines())
