"""Play a recording, and check that the game still does what it did."""

from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path

from tickwork.cli.options import declare_build, declare_pictures
from tickwork.devtools import loading, outputs, pictures
from tickwork.platform.video import display_available
from tickwork.state.player_folder import without_player
from tickwork.testing.benchmark.progress import progress
from tickwork.testing.replay import Player


def declare(parser: ArgumentParser) -> None:
    """Add the command's arguments."""
    add = parser.add_argument
    add("game", metavar="GAME", help="a demo's name, a file or a module")
    add("recording", type=Path, metavar="FILE", help="what --record wrote")
    add("--headless", action="store_true", help="open no window; run flat out")
    add("--no-check", action="store_true", help="play all of the input, comparing nothing")
    declare_build(parser)
    declare_pictures(parser)


@without_player()
def execute(options: Namespace) -> int:
    """Carry out the command."""
    picture = options.screenshot and outputs.checked("--screenshot", options.screenshot)
    gif = outputs.checked_gif(options)
    path = options.recording.absolute()  # the game may change folder
    target, function = loading.split(options.game)
    module = loading.load_any(target)
    name = loading.name_of(module)
    game = loading.build(
        module, function=function or "build", seed=options.seed, renderer=options.renderer
    )
    outputs.spare_assets(game, picture, gif)
    with (
        closing(Player(game, path, verify=not options.no_check)) as player,
        pictures.optional_gif(game, gif, options.gif_shrink),
    ):
        if not player.recording.complete:
            print("The recording stops short: the game crashed or was stopped.", flush=True)
        if not options.headless and display_available():
            game.run(ticks=player.left)
        else:
            if not options.headless:
                print(f"There is no display, so {name} runs headless.", flush=True)
            with progress(name, player.left) as advance:
                while player.left and not player.difference:
                    game.step(draw=True)
                    advance()
    print(f"{name}: {player.difference or _summary(player, options)}.")
    if picture:
        pictures.save_last(game, picture)
    return int(player.difference is not None)


def _summary(player: Player, options: Namespace) -> str:
    played = f"played {player.played:,} of {player.played + player.left:,} ticks"
    if options.no_check:
        return f"{played}, unchecked"
    if not player.checks:
        return f"{played}, none of which has a check"
    checks = "1 check" if player.checks == 1 else f"{player.checks:,} checks"
    return f"{played}; {checks} agreed, the last at tick {player.last_same:,}"
