"""Play a game: any file or module with build() -> Game."""

from argparse import ArgumentParser, Namespace

from tickwork.cli import launch
from tickwork.devtools import loading


def declare(parser: ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.add_argument("game", metavar="FILE|MODULE", help="such as game.py or games.bricks")
    launch.declare(parser)


def execute(options: Namespace) -> int:
    """Carry out the command."""
    target, function = loading.split(options.game)
    launch.play(loading.load(target), options, function or "build")
    return 0
