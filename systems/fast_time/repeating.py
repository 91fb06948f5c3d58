"""The rules that repeat the others, once for each ordinary tick that a fast one stands for."""

from tickwork.clock.time import Step, Time, parts
from tickwork.physics.solve.solver import Solver
from tickwork.plugin.rules import Run


def repeat_in_fast_time(run_part: Run, solver: Solver, step: Step, time: Time) -> None:
    """Move everything in parts that are no longer than an ordinary tick."""
    if step.dt <= time.real_dt:
        run_part()
        return
    whole, count = step.dt, parts(time)
    step.dt, step.parts = whole / count, count
    try:
        for step.part in solver.rounds(count):
            run_part()
    finally:
        step.dt, step.part, step.parts = whole, 0, 1


def between_parts(run: Run, step: Step) -> None:
    """Run what comes between two ticks' movements. Its own stage gives it the remaining part."""
    if step.part + 1 < step.parts:
        run()
