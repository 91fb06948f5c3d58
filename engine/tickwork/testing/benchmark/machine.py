"""What a measurement was made on."""

import os
import platform
import subprocess
import sys
from pathlib import Path
from typing import TypedDict

from tickwork.testing.benchmark import clock

_PACKAGES = ("tickwork", "esper", "numba", "numpy", "pygame-ce", "pymunk")


class Machine(TypedDict):
    """The hardware and the software."""

    cpu: str
    cores: int | None
    system: str
    versions: dict[str, str | None]
    """None for a package that is not installed."""


def describe() -> Machine:
    """This machine."""
    versions = {name: version_of(name) for name in _PACKAGES}
    return Machine(
        cpu=cpu_name(),
        cores=os.cpu_count(),
        system=platform.platform(),
        versions={"python": platform.python_version(), **versions},
    )


def version_of(package: str) -> str | None:
    """An installed package's version, without importing it."""
    from importlib import metadata  # slow to import, and playing a game does not need it

    try:
        return metadata.version(package)
    except metadata.PackageNotFoundError:
        return None


def cpu_name() -> str:
    """The processor's marketing name, or failing that its architecture."""
    try:
        name = _brand()
    except (OSError, subprocess.SubprocessError):
        name = ""
    return " ".join(name.split()) or platform.processor() or platform.machine()


def _brand() -> str:
    if sys.platform == "win32":
        import winreg

        path = r"HARDWARE\DESCRIPTION\System\CentralProcessor\0"
        with winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, path) as key:
            return str(winreg.QueryValueEx(key, "ProcessorNameString")[0])
    elif sys.platform == "darwin":
        command = ["/usr/sbin/sysctl", "-n", "machdep.cpu.brand_string"]
        return subprocess.check_output(command, encoding="utf-8")
    else:
        return _proc("cpuinfo", "model name") or _proc("cpuinfo", "Model")


def time_reference() -> float:
    """The seconds that some fixed work takes just now."""
    start, table = clock.now(), dict[int, float]()
    for number in range(2000):
        table[number & 255] = number * 0.5 + len(table)
    return clock.now() - start


def resident_memory() -> int:
    """The memory that this process holds now, in bytes."""
    import psutil  # playing a game does not need it

    return psutil.Process().memory_info().rss


def peak_memory() -> int:
    """The most memory that this process has held at once, in bytes."""
    if sys.platform == "win32":
        import psutil

        return int(psutil.Process().memory_info().peak_wset)
    else:
        import resource

        # On Linux, getrusage starts from the peak of whichever process launched this one.
        if kibibytes := _proc("self/status", "VmHWM"):
            return int(kibibytes.split()[0]) * 1024
        unit = 1 if sys.platform == "darwin" else 1024
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def _proc(file: str, key: str) -> str:
    try:
        lines = Path("/proc", file).read_text(errors="replace", encoding="utf-8").splitlines()
    except OSError:
        return ""
    fields = (line.partition(":") for line in lines)
    return next((value.strip() for name, _, value in fields if name.strip() == key), "")
