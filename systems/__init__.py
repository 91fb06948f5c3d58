"""The seven systems, and a folder for each built-in plugin. `defaults.py` orders their rules."""

from tickwork.systems.anim_tick import AnimTick
from tickwork.systems.calc import Calc
from tickwork.systems.draw import Draw
from tickwork.systems.erase import Erase
from tickwork.systems.physics_solve import PhysicsSolve
from tickwork.systems.reap import Reap
from tickwork.systems.update import Update

__all__ = ["ORDER", "AnimTick", "Calc", "Draw", "Erase", "PhysicsSolve", "Reap", "Update"]

ORDER = (Calc, PhysicsSolve, AnimTick, Erase, Draw, Update, Reap)
"""The order of a drawn tick."""
