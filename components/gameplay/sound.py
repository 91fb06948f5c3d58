"""A sound that an entity makes."""

from dataclasses import KW_ONLY
from typing import ClassVar

from tickwork.ecs.fields import Name, Number
from tickwork.ecs.packed import Checked

REACH = 1000
LOWEST_PITCH, HIGHEST_PITCH = 1 / 16, 16


class Sound(Checked):
    """Plays from its entity's `Position`, or evenly without one. It is removed when it ends."""

    name: Name = Name()
    """A sound asset's name."""
    _: KW_ONLY
    loop: bool = False
    """Whether it starts again at its end."""
    volume: Number = Number(1, low=0, high=1)
    """From 0, silent, to 1, as recorded."""
    pitch: Number = Number(1, low=LOWEST_PITCH, high=HIGHEST_PITCH)
    """A factor on its speed, from 1/16 to 16: 2 is an octave up and half as long."""
    reach: Number = Number(REACH, low=1)
    """World pixels from the camera's centre at which it has faded to nothing."""
    elapsed: Number = Number(0, low=0)
    """How far it has got, in seconds of the recording."""

    _assets: ClassVar = {"name": "sound"}
