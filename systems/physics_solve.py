"""PhysicsSolve: everything that moves an entity."""

from tickwork.clock.time import FastForward, Step, Time
from tickwork.ecs.pool import Pool
from tickwork.ecs.schedule import Stage
from tickwork.plugin.rules import Rules


class PhysicsSolve(Stage):
    """Applies fields, steps the bodies, moves the rest, then edge rules and attachments."""

    def process(self, rules: Rules, time: Time, step: Step, pool: Pool) -> None:
        """Run one tick."""
        step.dt = time.dt
        if time.scale > 1:
            pool.first_use.note([FastForward])
        rules.run[PhysicsSolve]()
