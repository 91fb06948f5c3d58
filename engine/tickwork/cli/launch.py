"""Running a game, in a window or headless, for `demo` and `run`."""

from argparse import ArgumentParser, Namespace
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

from tickwork import Game
from tickwork.cli.options import at_least, declare_build, declare_pictures
from tickwork.core.errors import BadValue
from tickwork.devtools import loading, outputs, pictures
from tickwork.platform.video import display_available
from tickwork.state.player_folder import without_player
from tickwork.testing.benchmark import reporting
from tickwork.testing.benchmark.measuring import time_game
from tickwork.testing.benchmark.progress import progress
from tickwork.testing.replay import record

if TYPE_CHECKING:
    from tickwork.devtools.watch.code_reload import Reloader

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


def play(module: ModuleType, options: Namespace, function: str = "build") -> None:
    """Build a game and run it as the options say."""
    name = loading.name_of(module)
    picture = options.screenshot and outputs.checked("--screenshot", options.screenshot)
    gif = outputs.checked_gif(options)
    tape = options.record and outputs.checked_recording(options.record)
    outputs.check_apart({"--record": tape, "--gif": gif, "--screenshot": picture})
    if tape and options.watch:
        raise BadValue("--watch cannot be used with --record: a replay would not see the reloads")
    if gif and options.watch:
        raise BadValue("--watch cannot be used with --gif, which films one build of the game")
    headless = options.headless or not display_available()
    if headless and not options.headless:
        print(f"There is no display, so {name} runs headless.", flush=True)
        picture = picture or outputs.unnamed_picture(name)
    build = partial(loading.build, function=function, seed=options.seed, renderer=options.renderer)
    with without_player() if headless else nullcontext():
        if options.watch:
            from tickwork.devtools.watch.code_reload import Reloader

            reloader = Reloader(module, build)
            outputs.spare_assets(reloader.game, picture)
            _run(reloader, name, options.ticks, headless=headless)
            game = reloader.game
        else:
            outputs.spare_assets(game := build(module), picture, gif)
            with (
                pictures.optional_gif(game, gif, options.gif_shrink),
                record(game, tape) if tape else nullcontext() as crashed,
            ):
                if crashed:
                    print(f"The last recording stops short, so it is kept as {crashed}", flush=True)
                _run(game, name, options.ticks, headless=headless)
        if tape:
            print(f"The recording is in {tape}")
        if picture:
            pictures.save_last(game, picture)


def _run(game: "Game | Reloader", name: str, ticks: int | None, *, headless: bool) -> None:
    if not headless:
        game.run(ticks=ticks)
        return
    ticks = round(HEADLESS_SECONDS * game.tick_rate) if ticks is None else ticks
    with progress(name, ticks) as advance:
        if not isinstance(game, Game):  # the times of several builds make no one table
            game.step(ticks, advance)
            return
        result = time_game(game, name, ticks, advance)
    reporting.show_result(result)
