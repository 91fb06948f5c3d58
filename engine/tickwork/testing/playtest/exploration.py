"""Planning tasks, and taking in their outcomes in an order that no worker's speed can change."""

import math
import random
import time
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import Future, wait

from tickwork.input.names import POINTER
from tickwork.testing.playtest.archive import Archive, Cell
from tickwork.testing.playtest.messages import TASK_TICKS, Finding, Outcome, Task, length

_STUCK = 30
"""Give up after this many tasks in a row that fail at once. One that ends a worker counts as 2."""
_START_UP = 120
"""Seconds past the deadline to wait for a first outcome."""


class Exploration:
    """All that has been found so far."""

    def __init__(self, seed: int) -> None:
        self.archive, self.total = Archive(), Outcome()
        self.findings: dict[str, Finding] = {}
        """The shortest way to each distinct fault."""
        self.counts = Counter[str]()
        self.error: Exception | None = None
        """Why the last task could not be run, if it could not."""
        self._chance, self._stuck = random.Random(seed), 0
        self._deadly: dict[str, set[str]] = {}
        """For each fault that ends a worker, the controls that were down every time."""
        self._safe = Counter[str]()
        """For each control, the tasks that survived it."""
        self._done = 0
        self._yields = dict.fromkeys((1, 4, 12, 36), 10.0)
        """For each pace, a running mean of what a task discovers."""

    def run(
        self,
        submit: Callable[[Task], "Future[Outcome]"],
        workers: int,
        ticks: float,
        deadline: float,
        show: Callable[[], None],
    ) -> None:
        """Explore until either limit."""
        waiting: deque[tuple[Cell, Task, Future[Outcome]]] = deque()
        try:
            while self.total.ticks < ticks and self._stuck < _STUCK:
                if time.monotonic() > deadline + _START_UP * (not self._done):
                    self.error = self.error if self._done else TimeoutError("none has answered")
                    break
                while len(waiting) < self._ahead(workers, ticks):
                    cell = self.archive.choose(self._chance)
                    waiting.append((cell, task := self._task(cell), submit(task)))
                if wait([waiting[0][2]], timeout=0.25).done:
                    self._take(*waiting.popleft())
                show()
        finally:
            cut_short = self.total.ticks < ticks and self._stuck < _STUCK
            for cell, task, future in waiting:
                if not future.cancel() and future.done() and cut_short:
                    self._take(cell, task, future)

    def _ahead(self, workers: int, ticks: float) -> int:
        """How many tasks to plan beyond the last that is known.

        More keep the workers busy, but a discovery waits behind them all before it is followed up.
        A tick budget must give one result on any number of workers, so its lead grows with the run.
        """
        lead = 3 * workers - 1 if ticks == math.inf else min(4 + self._done // 100, 512)
        return min(lead, 1 + self._done)

    def _take(self, cell: Cell, task: Task, future: "Future[Outcome]") -> None:
        try:
            outcome, self.error = future.result(), None
        except Exception as error:  # the cluster has lost it, or a worker lacks a library
            self.error = error
            self._stuck += 5
        else:
            self._add(cell, task, outcome)

    def _task(self, cell: Cell) -> Task:
        seed, dice = self._chance.getrandbits(64), self._chance.random()
        weights = [(found + 0.2) ** 2 for found in self._yields.values()]
        (pace,) = self._chance.choices([*self._yields], weights)
        # A worker takes a second to replace, so a control that ends them is seldom used.
        avoided = frozenset(
            control
            for identity, controls in self._deadly.items()
            for control in controls
            if dice > (safe := self._safe[control] + 1) / (safe + (self.counts[identity] - 1) ** 3)
        )
        return Task(
            *cell.route(),
            seed,
            pace,
            self.archive.noisy,
            self.archive.busy,
            dict(self.total.controls),
            avoided,
        )

    def _add(self, cell: Cell, task: Task, outcome: Outcome) -> None:
        total = self.total
        self._yields[task.pace] += (
            self.archive.add(cell, task, outcome) - self._yields[task.pace]
        ) / 8
        total.ticks += outcome.ticks
        total.quits += outcome.quits
        self._safe.update(outcome.pressed)
        self._done += 1
        for room, names in outcome.controls.items():
            total.controls[room] = names.union(total.controls.get(room, ()))
        for known, new in (total.rooms, outcome.rooms), (total.widgets, outcome.widgets):
            known |= {name: reached or known.get(name, False) for name, reached in new.items()}
        for where, worst in outcome.slowest.items():
            total.slowest[where] = max(worst, total.slowest.get(where, worst))
        if (finding := outcome.finding) and outcome.ticks < TASK_TICKS / 4:
            self._stuck += 2 if outcome.died else 1
        else:
            self._stuck = 0
        if finding:
            if outcome.died:
                last = [move.held for move in finding.moves[-2:] if move.held][-1:]
                down = {c for held in last for c, _ in held if c not in POINTER}
                self._deadly.setdefault(finding.failure.identity, down).intersection_update(down)
            self._found(cell, finding)

    def _found(self, cell: Cell, finding: Finding) -> None:
        parts = cell.route(whole=True)[1]
        before = (move for part in parts[: len(parts) - finding.short] for move in part)
        finding, identity = finding._replace(before=tuple(before)), finding.failure.identity
        known = self.findings.setdefault(identity, finding)
        if length(finding.before + finding.moves) < length(known.before + known.moves):
            self.findings[identity] = finding
        self.counts[identity] += 1
