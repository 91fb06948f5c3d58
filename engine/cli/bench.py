"""Time each system of a game, without a window."""

import contextlib
import json
import subprocess
import sys
from argparse import ArgumentParser, Namespace

from tickwork.cli import loading, machine, reporting
from tickwork.cli.measuring import Result, measure
from tickwork.cli.options import at_least, declare_build
from tickwork.ecs.errors import Refused

WARM_UP = 30
"""Ticks run before timing starts, to fill caches."""


def declare(parser: ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.add_argument("game", nargs="?", metavar="DEMO|FILE", help="default: every demo")
    parser.add_argument(
        "--ticks", type=at_least(1), metavar="N", help="ticks to time (default: 300)"
    )
    parser.add_argument("--no-draw", action="store_true", help="time the simulation alone")
    parser.add_argument("--json", action="store_true", help="print JSON instead of tables")
    parser.add_argument(
        "--peers", nargs="*", metavar="NAME", help="race other libraries (default: every workload)"
    )
    declare_build(parser)


def execute(options: Namespace) -> int:
    """Carry out the command."""
    if options.peers is not None:
        from tickwork.cli import peers

        return peers.run(options.peers, as_json=options.json, ticks=options.ticks) or 0
    options.ticks = options.ticks or 300
    if options.game is None:
        results = [_apart(name, options) for name in loading.demo_names()]
    else:
        results = [_here(options.game, options)]
    if options.json:
        print(json.dumps({"machine": machine.describe(), "results": results}, indent=2))
    else:
        for result in results:
            reporting.show_result(result)
        reporting.show_machine(machine.describe())
    return 0


def _here(target: str, options: Namespace) -> Result:
    with (
        reporting.progress(target, WARM_UP + options.ticks) as advance,
        contextlib.redirect_stdout(sys.stderr),  # what the game prints is no part of the report
    ):
        load = loading.load_demo if target in loading.demo_names() else loading.load
        module = load(target)
        game = loading.build(module, seed=options.seed, renderer=options.renderer)
        name, draw = loading.name_of(module), not options.no_draw
        result = measure(
            game, name, ticks=options.ticks, warm_up=WARM_UP, draw=draw, advance=advance
        )
    if not result["ticks"]:
        raise Refused(f"{name} quit during the {WARM_UP} ticks of warm-up, so nothing was timed")
    return result


def _apart(demo: str, options: Namespace) -> Result:
    """Measure in a new process, so that no game's memory or garbage counts against the next."""
    command = [sys.executable, "-P", "-m", "tickwork", "bench", demo, "--json"]
    command += ["--no-draw"] * options.no_draw
    for name in ("ticks", "seed", "renderer"):
        if (value := getattr(options, name)) is not None:
            command.append(f"--{name}={value}")
    child = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if child.returncode:
        raise SystemExit(child.returncode)  # it has said why
    result: Result = json.loads(child.stdout)["results"][0]
    return result
