"""Every compiled loop. Importing this compiles them all."""

from tickwork.kernels.blit import blit
from tickwork.kernels.order import sort_quads
from tickwork.kernels.place import place
from tickwork.kernels.simulation import all_finite, animate, integrate, near_edges

__all__ = ["all_finite", "animate", "blit", "integrate", "near_edges", "place", "sort_quads"]
