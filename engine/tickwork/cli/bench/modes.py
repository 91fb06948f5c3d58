"""What the command does: each mode measures, prints, and draws."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, redirect_stdout
from dataclasses import asdict, replace
from types import ModuleType
from typing import Any

from tickwork.cli.bench import arguments
from tickwork.core.errors import BadValue
from tickwork.devtools import loading
from tickwork.state.player_folder import without_player
from tickwork.testing.benchmark import baseline, machine, measuring, profiling, reporting, sweeping
from tickwork.testing.benchmark.comparing import Comparison, compare_subjects
from tickwork.testing.benchmark.growth import Growth
from tickwork.testing.benchmark.recipes import Recipe, apart, at_revision
from tickwork.testing.benchmark.results import Result, as_json
from tickwork.testing.benchmark.subjects import Subject

SHORT_TICKS = 60
"""The default where a game is run at many counts, or under a profiler."""


@without_player()
def execute(options: Namespace) -> int:
    """Carry out the command."""
    recipes = arguments.recipes(options)
    if options.peers is not None:
        from tickwork.testing import peers  # no other command should pay for importing it

        return peers.run(options.peers, as_json=options.json, ticks=options.ticks)
    with ExitStack() as stack:
        if options.against is not None:
            recipes.insert(0, stack.enter_context(at_revision(recipes[0], options.against)))
        if options.counts:
            report = _grow(recipes, options)
        elif options.sweep:
            report = _sweep(recipes[0], options)
        elif options.profile is not None:
            report = _profile(recipes[0], options)
        elif options.compare:
            report = _against_file(recipes, options)
        elif options.game is not None and len(recipes) == 2:
            report = _take_turns(recipes, options)
        else:
            report = _time(recipes, options)
    if options.json:
        print(json.dumps({"machine": machine.describe(), **report}, indent=2))
    else:
        reporting.show_machine(machine.describe())
    guarding = options.compare or options.against is not None
    return int(bool(guarding) and any(each["regressed"] for each in report["comparisons"]))


def _time(recipes: list[Recipe], options: Namespace) -> dict[str, Any]:
    results = []
    for recipe in recipes:
        with _open(recipe, options) as subject:
            results.append(_run([subject], options.ticks)[0])
        if not options.json:
            reporting.show_result(results[-1])
    if path := recipes[0].output:
        _plotting().plot_result(results[0], path)
    return {"results": list(map(as_json, results))}


def _take_turns(recipes: list[Recipe], options: Namespace) -> dict[str, Any]:
    found, report = _compare(recipes, options.ticks, options)
    if path := recipes[0].output:
        _plotting().plot_comparison(found, path)
    return report


def _compare(
    recipes: list[Recipe], ticks: int | None, options: Namespace
) -> tuple[Comparison, dict[str, Any]]:
    with apart(recipes[0]) as a, apart(recipes[1]) as b:
        found = compare_subjects(a, b, ticks)
    if not options.json:
        reporting.show_comparison(found)
    data = asdict(found)
    data.update(game=found.b.game, a=found.a.game, b=found.b.game)
    data["changes"] = [*data.pop("systems").values(), data.pop("tick")]
    return found, {"results": [as_json(found.a), as_json(found.b)], "comparisons": [data]}


def _grow(recipes: list[Recipe], options: Namespace) -> dict[str, Any]:
    counts, ticks = options.counts, options.ticks or SHORT_TICKS
    with ExitStack() as stack:
        each = [_at(recipe, count) for recipe in recipes for count in counts]
        results = iter(_run([stack.enter_context(apart(one)) for one in each], ticks, "counts"))
    growths = [
        Growth(game=recipe.name, counts=counts, results=[next(results) for _ in counts])
        for recipe in recipes
    ]
    for growth in () if options.json else growths:
        reporting.show_growth(growth)
    if path := recipes[0].output:
        _plotting().plot_growth(growths, path)
    report: dict[str, Any] = {
        "growth": [
            vars(one) | {"exponents": one.exponents, "results": list(map(as_json, one.results))}
            for one in growths
        ]
    }
    if options.against is not None:
        largest = [_at(recipe, counts[-1]) for recipe in recipes]
        report["comparisons"] = _compare(largest, ticks, options)[1]["comparisons"]
    return report


def _sweep(recipe: Recipe, options: Namespace) -> dict[str, Any]:
    module, ticks = _load(recipe), options.ticks or SHORT_TICKS

    def measure(counts: Sequence[int]) -> list[Result]:
        results = _run([_at(recipe, count).subject(module) for count in counts], ticks)
        return [replace(each, game=recipe.name) for each in results]

    def tried(trial: sweeping.Trial) -> None:
        if not options.json:
            reporting.show_trial(trial, first=trial.count == sweeping.FIRST)

    found = sweeping.sweep(recipe.name, measure, tried)
    if not options.json:
        reporting.show_sweep(found)
    if recipe.output:
        _plotting().plot_sweep(found, recipe.output)
    trials = [vars(t) | {"result": t.result and as_json(t.result)} for t in found.trials]
    return {"sweep": vars(found) | {"trials": trials}}


def _profile(recipe: Recipe, options: Namespace) -> dict[str, Any]:
    subject = recipe.subject(_load(recipe))
    ticks = options.ticks or (None if recipe.replay else SHORT_TICKS)
    with redirect_stdout(sys.stderr):
        found = profiling.profile(subject, options.profile, ticks)
    if not options.json:
        reporting.show_profile(found)
    return {"profile": asdict(found)}


def _against_file(recipes: list[Recipe], options: Namespace) -> dict[str, Any]:
    old = baseline.read(options.compare)
    results, judgements = [], []
    for recipe, before in _earlier(recipes, old, options):
        if before.tick.mean_ms is None:  # the first release knew no `autoplay`
            recipe = replace(recipe, function="build")
        with _open(recipe, options) as subject, redirect_stdout(sys.stderr):
            result, judgement = baseline.compare(before, subject)
        judgement.notes.extend(baseline.machine_notes(old.machine, machine.describe()))
        results.append(result)
        judgements.append(asdict(judgement))
        if not options.json:
            reporting.show_judgement(judgement)
    if path := recipes[0].output:
        _plotting().plot_result(results[0], path)
    return {"results": list(map(as_json, results)), "comparisons": judgements}


def _earlier(
    recipes: list[Recipe], old: baseline.Baseline, options: Namespace
) -> list[tuple[Recipe, baseline.OldResult]]:
    """The old results that this command would measure again."""
    results = {each.game: each for each in old.results}
    chosen = [(recipe, results[recipe.name]) for recipe in recipes if recipe.name in results]
    prefix = f"--compare: {options.compare} measured"
    if not chosen:
        wanted = recipes[0].name if options.game else "a demo; name the game to measure"
        raise BadValue(f"{prefix} {', '.join(results)}, not {wanted}")
    for _, each in chosen:
        if (each.renderer is None) != options.no_draw:
            raise BadValue(
                f"{prefix} {'without' if options.no_draw else 'with'} --no-draw; do the same"
            )
        if options.ticks not in (None, each.ticks):
            raise BadValue(f"{prefix} {each.ticks} ticks; leave out --ticks to do the same")
    return chosen


def _at(recipe: Recipe, count: int) -> Recipe:
    return replace(recipe, count=count, name=f"{recipe.name} count={count}")


@contextmanager
def _open(recipe: Recipe, options: Namespace) -> Iterator[Subject]:
    """One game is run here. Each of several has a process, or its memory would count twice."""
    if options.game is None:
        with apart(recipe) as subject:
            yield subject
    else:
        yield recipe.subject(_load(recipe))


def _load(recipe: Recipe) -> ModuleType:
    with redirect_stdout(sys.stderr):  # what the game prints is no part of the report
        return loading.load_any(recipe.target)


def _run(subjects: Sequence[Subject], ticks: int | None, label: str = "") -> list[Result]:
    with redirect_stdout(sys.stderr):
        return measuring.run(subjects, ticks, label=label).results


def _plotting() -> Any:
    from tickwork.testing.benchmark import plotting  # Matplotlib takes half a second

    return plotting
