"""Let a game play itself, and record each fault that it finds."""

import dataclasses
import json
from argparse import ArgumentParser, Namespace

from tickwork.cli.options import at_least
from tickwork.testing import playtest
from tickwork.testing.benchmark.progress import status


def declare(parser: ArgumentParser) -> None:
    """Add the command's arguments."""
    add = parser.add_argument
    add("game", metavar="GAME", help="a demo's name, a file or a module")
    add("--seconds", type=float, metavar="S", help="explore for this long; 60 without --ticks")
    add("--ticks", type=at_least(1), metavar="N", help="explore for N ticks, repeatably")
    add("--seed", type=at_least(0), default=0, metavar="N", help="for the play, and build(seed=N)")
    add("--timeout", type=float, default=2, metavar="S", help="a longer tick is a fault; 2")
    add("--jobs", type=at_least(1), default=1, metavar="N", help="play in N processes")
    add("--cluster", metavar="ADDRESS", help="play on the workers of this Dask scheduler")
    add("--out", default="playtest", metavar="DIR", help="for the recordings; playtest")
    add("--json", action="store_true", help="print the report as JSON")


def execute(options: Namespace) -> int:
    """Carry out the command."""
    names = "seconds", "ticks", "seed", "timeout", "jobs", "cluster", "out"
    with status() as say:
        report = playtest(options.game, progress=say, **{n: getattr(options, n) for n in names})
    print(json.dumps(dataclasses.asdict(report), indent=2, default=str) if options.json else report)
    return 1 if report.faults else 130 if report.interrupted else 0
