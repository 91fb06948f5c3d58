"""The rules for bodies that are `Attached`."""

from tickwork.clock.time import Step
from tickwork.physics.solve.carried import riding
from tickwork.physics.solve.sensing import catch_up
from tickwork.physics.solve.solver import Solver
from tickwork.plugin.rules import Run


def carry_bodies(step_bodies: Run, solver: Solver) -> None:
    """Give them their parents' speed for the length of a step."""
    with riding(solver.table, solver.built.guided if solver.built else (), solver.slides):
        step_bodies()


def sense_after_step(move_all: Run, solver: Solver, step: Step) -> None:
    """Find the touches of attached sensors where a step has left their parents."""
    before = solver.touches
    move_all()
    catch_up(solver, before, step.dt)


def sense_after_tick(move_all: Run, solver: Solver, step: Step) -> None:
    """The same, once their parents have also walked, wrapped or stopped."""
    sense_after_step(move_all, solver, step)
