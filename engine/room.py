"""A room: a world with its own camera, physics and events."""

from typing import Any

from tickwork.content.library import Library
from tickwork.display.camera import Camera
from tickwork.display.particles import Particles
from tickwork.ecs.esper_context import EsperContext
from tickwork.ecs.events import Events
from tickwork.ecs.pool import Pool
from tickwork.ecs.world import World
from tickwork.physics.overlaps import Overlaps
from tickwork.physics.physics import Physics
from tickwork.physics.solver import Solver


class Room:
    """The resources that change when the game changes room."""

    def __init__(
        self, name: str, pool: Pool, library: Library, size: tuple[int, int], *, y_sort: bool
    ) -> None:
        self.name = name
        context = EsperContext(pool)
        self.table = context.table
        self.events = Events()
        self.particles = Particles()
        self.world = World(context, self.events, self.particles.clear)
        self.camera = camera = Camera(size)
        self.solver = Solver(self.table, library)
        overlaps = Overlaps(self.table, library, y_sort=y_sort)
        physics = Physics(self.solver, overlaps, lambda: camera.view)
        parts = context, self.table, self.events, self.world, camera, self.solver, physics
        self.resources: dict[type, Any] = {type(part): part for part in parts}
        self.resources[Particles] = self.particles
