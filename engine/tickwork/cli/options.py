"""The options that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable
from pathlib import Path

from tickwork.app.renderers import NAMES


def at_least(low: int) -> Callable[[str], int]:
    """An argument type for whole numbers from `low` up."""

    def whole(text: str) -> int:
        if not text.isdecimal() or int(text) < low:
            raise ArgumentTypeError(f"must be a whole number from {low} up, not {text!r}")
        return int(text)

    return whole


def declare_pictures(parser: ArgumentParser) -> None:
    """Add the options that keep what a game showed."""
    parser.add_argument("--screenshot", type=Path, metavar="PNG", help="save the last picture")
    parser.add_argument("--gif", type=Path, metavar="FILE", help="save the play as an animated GIF")
    parser.add_argument(
        "--gif-shrink", type=at_least(1), metavar="N", help="divide its width and height by N"
    )


def declare_build(parser: ArgumentParser) -> None:
    """Add the options that say how a game is built."""
    parser.add_argument("--seed", type=at_least(0), metavar="N", help="passed to build(seed=N)")
    parser.add_argument("--renderer", choices=NAMES, help="draw with this one")
