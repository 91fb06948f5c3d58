"""Wiring the renderer, and the source of sprites. Plugins add the other things to draw."""

from tickwork.app.renderers import software
from tickwork.clock.time import Time
from tickwork.components.values.colour import ColourLike
from tickwork.content.asset_store import AssetStore
from tickwork.content.frame_table import FrameTable
from tickwork.ecs.pool import Pool
from tickwork.ecs.resources import Resources
from tickwork.kernels import Kernels
from tickwork.render.backend import Setup
from tickwork.render.background import Background
from tickwork.render.canvas import Canvas
from tickwork.render.interpolation import Interpolation
from tickwork.render.renderer import Renderer
from tickwork.render.scene import Scene, Source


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
    renderer = Renderer(
        scene,
        Background(asset_store, background),
        Interpolation(pool),
        lambda: time.elapsed,
        Setup(resources[FrameTable], resources[Kernels], size, y_sort, pixel_art),
        software,
    )
    resources.add(scene, renderer, Canvas(renderer, asset_store, pool))


def _unplaced(scene: Scene) -> Source:
    from tickwork.render.sources.unplaced import Unplaced

    return Unplaced()


def _sprites(scene: Scene) -> Source:
    from tickwork.render.sources.sprites import Sprites

    return Sprites(scene)
