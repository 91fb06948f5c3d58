"""The command's options, and the games that they describe."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace
from pathlib import Path

from tickwork.cli.options import at_least, declare_build
from tickwork.core.errors import BadValue
from tickwork.devtools import loading, outputs
from tickwork.testing.benchmark.measuring import TICKS
from tickwork.testing.benchmark.recipes import Recipe

_NOT_WITH = {
    "peers": ("no_draw", "plot", "replay", "seed", "renderer", "set", "against"),
    "sweep": ("replay", "against"),
    "counts": ("replay",),
    "compare": ("against",),
    "profile": ("plot", "against"),
}


def declare(parser: ArgumentParser) -> None:
    """Add the command's arguments."""
    add = parser.add_argument
    add(
        "game",
        nargs="?",
        metavar="GAME",
        help="DEMO, MODULE or FILE[:FUNCTION] (default: each demo)",
    )
    add("other", nargs="?", metavar="OTHER", help="a second game, to take turns with the first")
    add("--ticks", type=at_least(1), metavar="N", help=f"ticks to time (default: {TICKS})")
    add("--no-draw", action="store_true", help="time the simulation alone")
    add("--json", action="store_true", help="print JSON instead of tables")
    add("--plot", type=Path, metavar="PNG", help="draw the result")
    add("--replay", type=Path, metavar="FILE", help="time a recorded play-through")
    add(
        "--set",
        type=_setting,
        action="append",
        metavar="NAME=VALUE",
        help="an argument for build; give one name twice to compare two values",
    )
    add("--against", metavar="REV", help="take turns with a git revision; exit 1 if slower")
    mode = parser.add_mutually_exclusive_group().add_argument
    mode(
        "--counts",
        type=_counts,
        metavar="N,N,...",
        help="how each system grows with build(count=N)",
    )
    mode("--sweep", action="store_true", help="find the largest build(count=N) that keeps up")
    mode("--profile", metavar="SYSTEM", help="show one system's hot lines and functions")
    mode("--compare", type=Path, metavar="OLD.json", help="exit 1 if slower than an earlier --json")
    mode("--peers", nargs="*", metavar="NAME", help="race other libraries (default: all workloads)")
    declare_build(parser)


def _setting(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (equals and name.strip().isidentifier()):
        raise ArgumentTypeError(f"must be NAME=VALUE, not {text!r}")
    return name.strip(), value


def _counts(text: str) -> list[int]:
    parts = [part.strip() for part in text.split(",")]
    if any(part.startswith("0") for part in parts):  # as in 100,1,000
        raise ArgumentTypeError(f"must be counts from 1 up, as in 100,1000,10000, not {text!r}")
    if len(counts := sorted(set(map(at_least(1), parts)))) < 2:
        raise ArgumentTypeError("must be two counts or more, as in 100,1000,10000")
    return counts


def recipes(options: Namespace) -> list[Recipe]:
    """The one or two games that were named, or else every demo. Raises if the options clash."""
    for mode, others in _NOT_WITH.items():
        for other in others:
            if _given(options, mode) and _given(options, other):
                raise BadValue(f"--{mode} cannot be used with --{other.replace('_', '-')}")
    if options.game is None:
        if options.replay:
            raise BadValue("--replay needs the game that was recorded")
        for name in ("sweep", "counts", "profile", "plot", "against", "set"):
            if _given(options, name):
                raise BadValue(f"--{name} needs one game, as in `tickwork bench game.py --{name}`")
        return [_recipe(name, {}, options) for name in loading.demo_names()]
    if options.peers is not None:
        raise BadValue(f"--peers runs its own workloads, named after it, and not {options.game!r}")
    first, second = _settings(options)
    a = _recipe(options.game, first, options)
    if options.other is None and first == second:
        return [a]
    for name in ("sweep", "profile", "compare", "against"):
        if _given(options, name):
            raise BadValue(f"--{name} takes one game, with one value for each --set")
    b = _recipe(options.other or options.game, second, options)
    if a.name == b.name and a.target != b.target:  # as with old/game.py and new/game.py
        return [replace(a, name=options.game), replace(b, name=options.other)]
    return [a, b]


def _given(options: Namespace, name: str) -> bool:
    return (value := getattr(options, name)) is not None and value is not False


def _settings(options: Namespace) -> tuple[dict[str, str], dict[str, str]]:
    """For A and for B. A name that is given twice has a value for each."""
    pairs: list[tuple[str, str]] = options.set or []
    names = [name for name, _ in pairs]
    for name in names:
        if names.count(name) > 2:
            raise BadValue(f"--set: {name} is given more than twice, and two games take turns")
    for name, option in ("seed", "seed"), ("count", "counts"), ("count", "sweep"):
        if name in names and _given(options, option):
            raise BadValue(f"--set {name} cannot be used with --{option}, which sets it too")
    first = dict(reversed(pairs))
    return {name: first[name] for name in names}, dict(pairs)


def _recipe(game: str, settings: dict[str, str], options: Namespace) -> Recipe:
    target, function = loading.split(game)
    name = Path(target).stem if loading.is_file(target) else target.rpartition(".")[2]
    words = [f"{name}:{function}" if function else name, *(f"{k}={v}" for k, v in settings.items())]
    return Recipe(
        name=" ".join(words),
        target=target,
        function=function,
        settings=settings,
        seed=options.seed,
        renderer=options.renderer,
        draw=not options.no_draw,
        replay=options.replay and options.replay.absolute(),  # the game may change folder
        output=options.plot and outputs.checked("--plot", options.plot),
    )
