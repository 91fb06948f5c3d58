"""A room: a world with its own camera, physics and events."""

from collections.abc import Callable
from typing import Any

from tickwork.components import Terrain
from tickwork.content.asset_store import AssetStore
from tickwork.ecs.esper_context import EsperContext
from tickwork.ecs.events import Events
from tickwork.ecs.pool import Pool
from tickwork.ecs.world import Undo, World
from tickwork.physics.physics import Physics
from tickwork.physics.query.overlap_queries import OverlapQueries
from tickwork.physics.settings import Settings
from tickwork.physics.solve.saved import SavedBodies, SavedTouches
from tickwork.physics.solve.solver import Solver
from tickwork.render.camera import Camera, SavedCamera, Shake
from tickwork.render.lighting import Lighting, SavedLighting
from tickwork.render.particles import Particles
from tickwork.state.parts import Part, Parts, attribute, part_of


class Room:
    """The resources that change when the game changes room."""

    def __init__(
        self,
        name: str,
        pool: Pool,
        asset_store: AssetStore,
        size: tuple[int, int],
        *,
        y_sort: bool,
        undo: Callable[[], Undo],
    ) -> None:
        self.name = name
        context = EsperContext(pool)
        self.table = context.table
        self.table.binders[Terrain] = lambda terrain: terrain._bind(asset_store.surface)
        self.events = Events()
        self.particles = Particles()
        self.world = World(context, self.events, name, self.particles.clear, undo)
        self.camera = camera = Camera(size)
        self.solver = Solver(self.table, asset_store, self.events)
        self.finder = finder = OverlapQueries(self.table, asset_store, y_sort=y_sort)
        physics = Physics(self.solver, finder, lambda: camera.view)
        parts = context, self.table, self.events, self.world, camera, self.solver, physics
        self.resources: dict[type, Any] = {type(part): part for part in parts}
        self.resources[Particles] = self.particles
        self.lighting = self.resources[Lighting] = Lighting()
        solver = self.solver
        self.parts: Parts = {
            "room title": attribute(self.world, "title", str),
            "room visited": attribute(self.world, "visited", bool),
            "Camera": part_of(camera, SavedCamera),
            "Lighting": part_of(self.lighting, SavedLighting),
            "Physics": attribute(solver, "settings", Settings),
            "contacts": Part(SavedTouches, solver.saved_touches, solver.restore_touches),
        }
        """The room's state, beyond its entities and events."""
        self.hints: Parts = {
            "bodies": Part(SavedBodies, solver.saved_bodies, solver.restore_bodies),
            "shake": attribute(camera, "_shake", Shake | None),
        }

    def empty(self) -> None:
        """Drop everything that is in the room, running no hooks."""
        self.table.empty()
        self.events.clear()
        self.particles.clear()
