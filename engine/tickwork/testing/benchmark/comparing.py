"""Deciding whether a game has become slower, or the clock has merely wobbled."""

from collections import Counter
from typing import Literal, TypedDict

import numpy as np

from tickwork.testing.benchmark.machine import Machine
from tickwork.testing.benchmark.measuring import SLICES, Result, Timing

OWN_SHARE, TICK_SHARE, LEAST_MS = 0.10, 0.02, 0.01
"""The largest of these is allowed on top of the noise: no one run shows how processes differ."""


class Change(TypedDict):
    """What became of one system's time, or of the whole tick's."""

    name: str
    old_ms: float
    new_ms: float
    change_ms: float
    margin_ms: float
    """The noise and the allowance: how large a change must be to count."""
    verdict: Literal["slower", "faster", "same"]


class Comparison(TypedDict):
    """One game, then and now."""

    game: str
    regressed: bool
    changes: list[Change]
    """The systems in both runs, then the whole tick."""
    notes: list[str]


def compare(old: Result, new: Result) -> Comparison:
    """Judge two runs of one game over the same ticks."""
    assert old["tick"] and new["tick"]
    before, after = _by_name(old["systems"]), _by_name(new["systems"])
    pairs = [(before[key], after[key]) for key in after if key in before]
    least = max(TICK_SHARE * old["tick"]["median_ms"], LEAST_MS)
    changes = [_change(a, b, least) for a, b in [*pairs, (old["tick"], new["tick"])]]
    notes = [f"{key[0]} is new." for key in after if key not in before]
    notes += [f"{key[0]} is gone." for key in before if key not in after]
    for name in ("renderer", "tick_rate", "entities"):
        if old[name] != new[name]:
            notes.append(f"The runs differ in {name}: {old[name]} then, {new[name]} now.")
    regressed = any(change["verdict"] == "slower" for change in changes)
    return Comparison(game=new["game"], regressed=regressed, changes=changes, notes=notes)


def _change(old: Timing, new: Timing, least: float) -> Change:
    # Slice by slice, so that a game which gets busier as it goes is not taken for a noisy one.
    differences = np.subtract(new["slices_ms"], old["slices_ms"])
    change = float(np.median(differences))
    noise = 2 * float(np.median(np.abs(differences - change)))
    margin = noise + max(OWN_SHARE * old["median_ms"], least)
    return Change(
        name=new["name"],
        old_ms=old["median_ms"],
        new_ms=new["median_ms"],
        change_ms=round(change, 4),
        margin_ms=round(margin, 4),
        verdict="slower" if change > margin else "faster" if change < -margin else "same",
    )


def _by_name(systems: list[Timing]) -> dict[tuple[str, int], Timing]:
    """Those that ran often enough to judge, numbered since lambdas share a name."""
    seen: Counter[str] = Counter()
    named = {}
    for system in systems:
        seen[system["name"]] += 1
        if len(system["slices_ms"]) == SLICES:
            named[system["name"], seen[system["name"]]] = system
    return named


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
