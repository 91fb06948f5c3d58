"""From a finding to a short recording that has been seen to fail."""

import time
from collections.abc import Iterator
from pathlib import Path

from tickwork.testing.playtest.host import Died, Host
from tickwork.testing.playtest.messages import Failure, Finding, Moves, length

_TRIAL, _DEATH = 50, 4000
"""What a trial costs beside its ticks, and one that ends its worker, in ticks."""


def reproduce(
    host: Host, finding: Finding, path: Path, ticks: int, seconds: float
) -> tuple[Finding, Failure] | None:
    """Write a recording, shrunk within both budgets. Returns what it holds and how it fails.

    A fresh game is tried first. It has had none of the loads, so its bodies may go another way.
    """
    deadline = time.monotonic() + seconds
    fresh = finding._replace(start=None, moves=finding.before + finding.moves)
    for origin in (fresh, finding) if finding.start else (fresh,):
        if not (found := _fails(host, origin)):
            continue
        for candidate in dict.fromkeys([_shrink(host, found, ticks, deadline), found.moves]):
            path.unlink(missing_ok=True)
            _fails(host, found := found._replace(moves=candidate), path)
            try:
                failure = host.call("replay", path, anew=True) if path.exists() else None
            except Died as death:
                failure = death.failure
            if failure and failure.identity == finding.failure.identity:
                return found, failure
    return None


def _fails(host: Host, finding: Finding, recording: Path | None = None) -> Finding | None:
    try:
        found: Finding | None = host.call("trial", finding, recording)
    except Died as death:
        found = finding._replace(failure=death.failure)
    return found if found and found.failure.identity == finding.failure.identity else None


def _shrink(host: Host, best: Finding, ticks: int, deadline: float) -> Moves:
    """Delta debugging: leave out ever smaller runs of moves, and then simplify each."""

    def improves(moves: Moves) -> bool:
        nonlocal best, ticks
        if not moves or ticks <= 0 or time.monotonic() > deadline:
            return False
        found = _fails(host, best._replace(moves=moves))
        died = found and found.failure.kind in ("timeout", "crash")
        best, ticks = found or best, ticks - length(moves) - (_DEATH if died else _TRIAL)
        return bool(found)

    before: Moves = ()
    while before != best.moves:
        size = len(before := best.moves)
        while size > 1:
            size, at = size // 2 if size > 3 else size - 1, 0
            while at < len(best.moves):
                if not improves(best.moves[:at] + best.moves[at + size :]):
                    at += size if size > 3 else 1
        for at in range(len(best.moves)):
            while any(map(improves, _simpler(best.moves, at))):
                pass
    return best.moves


def _simpler(moves: Moves, at: int) -> Iterator[Moves]:
    for move in moves[at : at + 1]:
        options = [
            move._replace(ticks=n) for n in sorted({1, move.ticks // 2}) if 0 < n < move.ticks
        ]
        options += [move._replace(held=tuple(h for h in move.held if h != x)) for x in move.held]
        options += [move._replace(text=move.text[: len(move.text) // 2])] * bool(move.text)
        yield from ((*moves[:at], each, *moves[at + 1 :]) for each in options)
