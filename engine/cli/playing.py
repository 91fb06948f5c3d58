"""Playing a game, in a window or without one: what `demo` and `run` share."""

import os
from argparse import ArgumentParser, Namespace
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from tickwork import Game
from tickwork.cli import loading, pictures
from tickwork.cli.options import at_least, declare_build, declare_pictures
from tickwork.cli.timing import reporting
from tickwork.cli.timing.measuring import measure
from tickwork.display.window import display_available
from tickwork.ecs.errors import BadValue
from tickwork.replay import record

if TYPE_CHECKING:
    from tickwork.cli.watch.reloading import Reloader

HEADLESS_SECONDS = 5
"""Of game time, so that a headless run ends in the same picture on any machine."""


def declare(parser: ArgumentParser) -> None:
    """Add the options for playing."""
    parser.add_argument("--headless", action="store_true", help="open no window; run flat out")
    parser.add_argument("--ticks", type=at_least(0), metavar="N", help="stop after N ticks")
    declare_build(parser)
    declare_pictures(parser)
    parser.add_argument("--record", type=Path, metavar="FILE", help="record, for `tickwork replay`")
    parser.add_argument("--watch", action="store_true", help="reload code and assets on change")


def play(module: ModuleType, options: Namespace) -> None:
    """Build a game and run it as the options say."""
    name = loading.name_of(module)
    picture = options.screenshot and pictures.checked("--screenshot", options.screenshot)
    gif = pictures.checked_gif(options)
    tape = options.record and options.record.absolute()  # the game may change folder
    if tape and tape.suffix == ".py":  # as from `run --record game.py other.py`
        raise BadValue(f"--record names the file to write, which cannot be {tape.name}")
    if tape and gif and os.path.realpath(tape) == os.path.realpath(gif):
        raise BadValue(f"--record and --gif both name {options.gif}")
    if tape and options.watch:
        raise BadValue("--watch cannot be used with --record: a replay would not see the reloads")
    if gif and options.watch:
        raise BadValue("--watch cannot be used with --gif, which films one build of the game")
    build = partial(loading.build, seed=options.seed, renderer=options.renderer)
    if options.watch:
        from tickwork.cli.watch.reloading import Reloader

        picture = _run(reloader := Reloader(module, build), name, picture, options)
        game = reloader.game
    else:
        game = build(module)
        with (
            pictures.filming(game, gif, options.gif_shrink),
            record(game, tape) if tape else nullcontext(),
        ):
            picture = _run(game, name, picture, options)
    if tape:
        print(f"The recording is in {tape}")
    if picture:
        pictures.save(game.screenshot(), picture)
        print(f"The last picture is in {picture}")


def _run(
    game: "Game | Reloader", name: str, picture: Path | None, options: Namespace
) -> Path | None:
    """Play to the end, and say where the last picture should go."""
    if not options.headless and display_available():
        game.run(ticks=options.ticks)
    else:
        if not options.headless:
            print(f"There is no display, so {name} runs headless.", flush=True)
            folder = pictures.spare_folder()
            picture = picture or folder / f"tickwork-{name}.png"
        ticks = round(HEADLESS_SECONDS * game.tick_rate) if options.ticks is None else options.ticks
        with reporting.progress(name, ticks) as advance:
            if not isinstance(game, Game):  # the times of several builds make no one table
                game.step(ticks, advance)
                return picture
            result = measure(game, name, ticks=ticks, advance=advance)
        reporting.show_result(result)
    return picture
