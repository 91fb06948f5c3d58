"""Judging a game against what an earlier `bench --json` printed.

The two cannot take turns, so each interval is widened by as much as the machine has changed.
"""

import json
import math
import statistics
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import msgspec

from tickwork.core.errors import BadValue, NotFound, Refused, suggest
from tickwork.testing.benchmark import measuring
from tickwork.testing.benchmark.machine import Machine
from tickwork.testing.benchmark.results import Result, Timing
from tickwork.testing.benchmark.subjects import Subject
from tickwork.testing.benchmark.turns import FEWEST_RUNS, MOST_RUNS, Interval, interval, typical
from tickwork.testing.benchmark.verdicts import OWN_SHARE, Change, judge, memory_notes

_ADVICE = "make one with `tickwork bench GAME --json > OLD.json`"
_Ms = Annotated[float, msgspec.Meta(ge=0, lt=1e15)]
_Bytes = Annotated[int, msgspec.Meta(gt=-(10**15), lt=10**15)]


class OldTiming(msgspec.Struct):
    """What is needed of a `Timing`. The first release wrote no means."""

    name: str
    median_ms: _Ms
    p99_ms: _Ms
    mean_ms: _Ms | None = None


class OldResult(msgspec.Struct):
    """What is needed of a `Result`."""

    game: str
    ticks: Annotated[int, msgspec.Meta(ge=1)]
    tick_rate: float
    renderer: str | None
    entities: int
    peak_memory_bytes: _Bytes
    systems: list[OldTiming]
    tick: OldTiming
    memory_bytes: _Bytes | None = None
    reference_ms: _Ms | None = None


class Baseline(msgspec.Struct):
    """An earlier report."""

    machine: Machine
    results: Annotated[list[OldResult], msgspec.Meta(min_length=1)]


@dataclass(frozen=True, kw_only=True)
class Judgement:
    """One game, then and now."""

    game: str
    regressed: bool
    changes: list[Change]
    """The systems in both runs, then the whole tick."""
    notes: list[str]


def read(path: Path) -> Baseline:
    """The report in a file, in UTF-8, -16 or -32, with or without a byte order mark."""
    try:
        report = json.loads(path.read_bytes())  # given bytes, json works out the encoding
    except FileNotFoundError:
        hint = suggest(path.name, (each.name for each in path.parent.glob("*.json")))
        raise NotFound(f"--compare: there is no file {str(path)!r}{hint}") from None
    except OSError as error:
        raise BadValue(f"--compare: {path} cannot be read: {error.strerror}") from None
    except (ValueError, RecursionError):
        raise BadValue(f"--compare: {path} is not JSON; {_ADVICE}") from None
    for key, option in {"sweep": "sweep", "peers": "peers", "growth": "counts"}.items():
        if isinstance(report, dict) and key in report:
            raise BadValue(f"--compare: {path} is from --{option}, not a plain run; {_ADVICE}")
    try:
        return msgspec.convert(report, Baseline)
    except msgspec.ValidationError as error:
        raise BadValue(f"--compare: {path} is not a bench report ({error}); {_ADVICE}") from None


def compare(old: OldResult, subject: Subject) -> tuple[Result, Judgement]:
    """Measure a game a few times, and judge it. The result is the first run's."""
    runs: list[Result] = []
    for _ in range(MOST_RUNS):
        runs += measuring.run([subject], old.ticks).results
        if runs[-1].ticks != old.ticks:
            raise Refused(f"--compare: {old.game} quit sooner than it did in the old run")
        if len(runs) >= FEWEST_RUNS:
            drift = _drift(old, runs)
            changes = _changes(old, runs, drift)
            steady = abs(math.log(drift)) <= OWN_SHARE  # if not, more runs would not help
            if not steady or all(each.verdict != "unsure" for each in changes):
                break
    new, before = runs[0], _by_name(old)
    notes = [f"{name} is new." for name in new.systems if name not in before]
    notes += [f"{name} is gone." for name in before if name not in new.systems]
    for name in ("renderer", "tick_rate", "entities"):
        if (then := getattr(old, name)) != (now := getattr(new, name)):
            notes.append(f"The runs differ in {name}: {then} then, {now} now.")
    memory = {
        "holds": (old.memory_bytes, new.memory_bytes),
        "peaks at": (old.peak_memory_bytes, new.peak_memory_bytes),
    }
    notes += memory_notes("It", memory)[:1]
    if old.tick.mean_ms is None:
        notes.append(f"The old file has no means, so it may hide rare work; {_ADVICE}.")
    if any(each.verdict == "unsure" for each in changes):
        pace = "" if steady else f" Fixed work takes {drift:.2f} times as long as it did then."
        notes.append(
            f"The machine is too noisy to tell.{pace} Use --against REV, which takes turns."
        )
    regressed = any(each.verdict == "slower" for each in changes)
    return new, Judgement(game=new.game, regressed=regressed, changes=changes, notes=notes)


def _by_name(old: OldResult) -> dict[str, OldTiming]:
    """The first release gave two systems one name."""
    named: dict[str, OldTiming] = {}
    seen: dict[str, int] = {}
    for each in old.systems:
        seen[each.name] = number = seen.get(each.name, 0) + 1
        named[each.name if number == 1 else f"{each.name} #{number}"] = each
    return named


def _drift(old: OldResult, runs: list[Result]) -> float:
    """How many times slower the machine itself has become."""
    if old.reference_ms is not None:
        return typical([each.reference_ms for each in runs]) / typical([old.reference_ms])
    # Without a reference, take it that most of the systems have not changed.
    ratios = [
        typical([each.systems[name].median_ms for each in runs]) / typical([timing.median_ms])
        for name, timing in _by_name(old).items()
        if all(name in each.systems for each in runs)
    ]
    return statistics.median(ratios or [1])


def _changes(old: OldResult, runs: list[Result], drift: float) -> list[Change]:
    pairs = [
        (timing, [each.systems[name] for each in runs])
        for name, timing in _by_name(old).items()
        if all(name in each.systems for each in runs)
    ]
    pairs.append((old.tick, [each.tick for each in runs]))
    figures = [(news[0], *_like_with_like(timing, news)) for timing, news in pairs]
    ticks_ms = figures[-1][1], typical(figures[-1][2])
    changes = []
    for timing, then, now in figures:
        ratio, _, high = interval([then] * len(now), now)
        # The old figure is one run, as uncertain as any one of these. And a busy machine slows
        # some work more than the reference, so its drift is allowed twice over.
        reach = (high / ratio) ** math.sqrt(len(now) + 1)
        wide = Interval(
            ratio, ratio / reach / max(drift, 1) ** 2, ratio * reach / min(drift, 1) ** 2
        )
        changes.append(judge(timing, typical([then]), wide, ticks_ms))
    return changes


def _like_with_like(old: OldTiming, news: list[Timing]) -> tuple[float, list[float]]:
    if old.mean_ms is not None:
        return old.mean_ms, [each.mean_ms for each in news]
    # A mean above the old 99th percentile has surely grown, whatever the medians say.
    if all(min(each.mean_ms, each.p99_ms) > 2 * old.p99_ms > each.median_ms for each in news):
        return old.p99_ms, [each.mean_ms for each in news]
    return old.median_ms, [each.median_ms for each in news]


def machine_notes(old: Machine, new: Machine) -> list[str]:
    """What else, besides the game, may explain a change."""
    then, now = (f"{each['cpu']}, {each['cores']} cores, {each['system']}" for each in (old, new))
    notes = [f"The old run was on a different machine: {then}."] if then != now else []
    for name, version in new["versions"].items():
        if (was := old["versions"].get(name)) != version:
            notes.append(
                f"{name} was {was or 'not installed'} and is {version or 'not installed'}."
            )
    return notes
