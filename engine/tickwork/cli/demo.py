"""Play one of the demos."""

import inspect
from argparse import ArgumentParser, Namespace

from tickwork.cli import launch
from tickwork.devtools import loading


def declare(parser: ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.add_argument("name", nargs="?", default="swarm", metavar="NAME", help="default: swarm")
    parser.add_argument("--list", action="store_true", help="list the demos")
    launch.declare(parser)


def execute(options: Namespace) -> int:
    """Carry out the command."""
    if options.list:
        for name in loading.demo_names():
            summary = (inspect.getdoc(loading.load_demo(name)) or "").partition("\n")[0]
            print(f"{name:<10} {summary}")
    else:
        launch.play(loading.load_demo(options.name), options)
    return 0
