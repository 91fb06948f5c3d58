"""Numba's own tests lead here, and from here to psutil, which is used only if it is found."""

excludedimports = ["psutil"]
