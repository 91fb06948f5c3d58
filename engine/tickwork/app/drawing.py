"""Wiring the renderer, and the built-in sources of things to draw."""

from tickwork.clock.time import Time
from tickwork.components import Shadow, Terrain, Text, Tilemap
from tickwork.components.values.colour import ColourLike
from tickwork.content.asset_store import AssetStore
from tickwork.content.frame_table import FrameTable
from tickwork.ecs.pool import Pool
from tickwork.ecs.resources import Resources
from tickwork.kernels import Kernels
from tickwork.render.backend import Backend, Setup
from tickwork.render.background import Background
from tickwork.render.canvas import Canvas
from tickwork.render.interpolation import Interpolation
from tickwork.render.lighting import Lighting, is_plain
from tickwork.render.particles import Particles
from tickwork.render.renderer import Renderer
from tickwork.render.scene import Scene, Shown, Source, Wanted


def add_drawing(
    resources: Resources,
    size: tuple[int, int],
    background: ColourLike,
    *,
    y_sort: bool,
    pixel_art: bool,
) -> None:
    """Add `Renderer` and `Canvas`. Each source, and the back end, is imported when first needed."""
    pool, asset_store, time = resources[Pool], resources[AssetStore], resources[Time]
    scene = Scene(resources[FrameTable], pool.capacity, y_sort=y_sort, pixel_art=pixel_art)
    scene.add_source(_unplaced)
    scene.add_source(_sprites)
    scene.add_source(_texts, when=_has(Text))
    scene.add_source(_terrains, when=_has(Terrain))
    scene.add_source(_tiles, when=_has(Tilemap))
    scene.add_source(_particles, when=_has_particles)
    scene.add_source(_shadows, when=_has(Shadow))
    scene.add_source(_light, when=_is_lit)
    renderer = Renderer(
        scene,
        Background(asset_store, background),
        Interpolation(pool),
        lambda: time.elapsed,
        Setup(resources[FrameTable], resources[Kernels], size, y_sort, pixel_art),
        software,
    )
    resources.add(renderer, Canvas(renderer, asset_store, pool))


def software(setup: Setup) -> Backend:
    """The software back end."""
    from tickwork.render.software.backend import SoftwareBackend

    return SoftwareBackend(setup)


def _has(cls: type) -> Wanted:
    return lambda room: room.table.select(cls).count


def _has_particles(room: Shown) -> bool:
    return Particles in room.resources and room.resources[Particles].count > 0


def _is_lit(room: Shown) -> bool:
    return Lighting in room.resources and not is_plain(room.resources[Lighting])


def _unplaced(scene: Scene) -> Source:
    from tickwork.render.sources.unplaced import Unplaced

    return Unplaced()


def _sprites(scene: Scene) -> Source:
    from tickwork.render.sources.sprites import Sprites

    return Sprites(scene)


def _texts(scene: Scene) -> Source:
    from tickwork.render.sources.text import Texts

    return Texts(scene)


def _terrains(scene: Scene) -> Source:
    from tickwork.render.sources.terrain import Terrains

    return Terrains(scene)


def _tiles(scene: Scene) -> Source:
    from tickwork.render.sources.tiles import Tiles

    return Tiles(scene)


def _particles(scene: Scene) -> Source:
    from tickwork.render.sources.particles import LiveParticles

    return LiveParticles(scene)


def _shadows(scene: Scene) -> Source:
    from tickwork.render.sources.shadows import Shadows

    return Shadows(scene)


def _light(scene: Scene) -> Source:
    from tickwork.render.sources.lights import RoomLight

    return RoomLight()
