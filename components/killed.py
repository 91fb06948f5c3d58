"""`Killed` and `Immortal`. The ECS defines them, since every query passes over the killed."""

from tickwork.ecs.markers import Immortal, Killed

__all__ = ["Immortal", "Killed"]
