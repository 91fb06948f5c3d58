"""The rules that step the bodies."""

from tickwork.clock.time import Step
from tickwork.physics.solve.solver import Solver
from tickwork.plugin.rules import Run


def step_in_parts(run_step: Run, solver: Solver, step: Step) -> None:
    """Cut a tick that is too long for the solver into shorter steps."""
    whole = step.dt
    if whole <= solver.usual:
        run_step()
        return
    try:
        for step.dt in solver.steps(whole):
            run_step()
    finally:
        step.dt = whole


def step_bodies(solver: Solver, step: Step) -> None:
    """Advance the bodies by one step."""
    solver.step(step.dt)
