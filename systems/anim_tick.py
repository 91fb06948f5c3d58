"""AnimTick: what changes with time but is not motion."""

from tickwork.clock.time import Step, Time
from tickwork.ecs.schedule import Stage
from tickwork.plugin.rules import Rules


class AnimTick(Stage):
    """Advances animations, particles, fades, boxes and cutscenes, then moves the camera."""

    def process(self, rules: Rules, time: Time, step: Step) -> None:
        """Run one tick."""
        step.dt = time.dt
        rules.run[AnimTick]()
