"""The rules for Trail."""

from tickwork.clock.time import Step, Time
from tickwork.components import Trail
from tickwork.ecs.table import Table
from tickwork.render.trails import Trails


def start_trails(trails: Trails) -> None:
    """Note where new trails begin."""
    trails.begin()


def extend_trails_in_part(trails: Trails, step: Step) -> None:
    """Follow the path within a fast tick, so that it has the corners that it would at any speed."""
    if len(trails.heads):
        trails.follow(step.dt, ends_tick=False)


def extend_trails(table: Table, trails: Trails, time: Time) -> None:
    """Follow the path to the end of the tick, and let what is old fade."""
    if len(trails.heads) or table.present((Trail,)):
        trails.follow(max(time.dt - trails.elapsed, 0), ends_tick=True)


def settle_trails(trails: Trails) -> None:
    """Take in what later systems have moved."""
    trails.settle()
