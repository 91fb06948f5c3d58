"""Every compiled loop. Importing this compiles them all."""

from tickwork.kernels.blit import blit
from tickwork.kernels.bloom import add_glow, blur_cells, bright_parts, halve_cells
from tickwork.kernels.channels import from_rgba, to_rgba
from tickwork.kernels.claim import claim
from tickwork.kernels.compare import changed_boxes, touching
from tickwork.kernels.crowd import crowd_pressure, jostled
from tickwork.kernels.fill import fill_boxes
from tickwork.kernels.flood import flood
from tickwork.kernels.lines import colour_cells, cover_cells
from tickwork.kernels.occlude import occlude
from tickwork.kernels.order import sort_few, sort_quads
from tickwork.kernels.particles import show_particles
from tickwork.kernels.place import place
from tickwork.kernels.resample import resample
from tickwork.kernels.shine import shine
from tickwork.kernels.sight import clear_lines
from tickwork.kernels.simulation import all_finite, animate, hold_at_edges, integrate
from tickwork.kernels.soften import soften
from tickwork.kernels.steer import aim_downhill, hold_at_walls
from tickwork.kernels.transform import paint_direct

__all__ = [
    "add_glow",
    "aim_downhill",
    "all_finite",
    "animate",
    "blit",
    "blur_cells",
    "bright_parts",
    "changed_boxes",
    "claim",
    "clear_lines",
    "colour_cells",
    "cover_cells",
    "crowd_pressure",
    "fill_boxes",
    "flood",
    "from_rgba",
    "halve_cells",
    "hold_at_edges",
    "hold_at_walls",
    "integrate",
    "jostled",
    "occlude",
    "paint_direct",
    "place",
    "resample",
    "shine",
    "show_particles",
    "soften",
    "sort_few",
    "sort_quads",
    "to_rgba",
    "touching",
]
