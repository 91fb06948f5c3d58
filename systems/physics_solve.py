"""PhysicsSolve: everything that moves an entity."""

from tickwork.clock.time import Step, Time
from tickwork.ecs.schedule import Stage
from tickwork.plugin.rules import Rules


class PhysicsSolve(Stage):
    """Applies fields, steps the bodies, moves the rest, then edge rules and attachments."""

    def process(self, rules: Rules, time: Time, step: Step) -> None:
        """Run one tick."""
        step.dt = time.dt
        rules.run[PhysicsSolve]()
