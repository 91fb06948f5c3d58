"""What a measurement was made on."""

import ctypes
import os
import platform
import subprocess
import sys
from pathlib import Path
from typing import TypedDict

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


def peak_memory() -> int:
    """The most memory that this process has held at once, in bytes."""
    if sys.platform == "win32":
        counters = _MemoryCounters(size=ctypes.sizeof(_MemoryCounters))
        this_process = ctypes.c_void_p(-1)
        read = ctypes.WinDLL("kernel32").K32GetProcessMemoryInfo
        read(this_process, ctypes.byref(counters), counters.size)
        return int(counters.peak_working_set)
    else:
        import resource

        # On Linux, getrusage starts from the peak of whichever process launched this one.
        if kibibytes := _proc("self/status", "VmHWM"):
            return int(kibibytes.split()[0]) * 1024
        unit = 1 if sys.platform == "darwin" else 1024
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


class _MemoryCounters(ctypes.Structure):
    """Windows' PROCESS_MEMORY_COUNTERS."""

    _fields_ = (
        ("size", ctypes.c_uint32),
        ("page_faults", ctypes.c_uint32),
        ("peak_working_set", ctypes.c_size_t),
        ("others", ctypes.c_size_t * 7),
    )


def _proc(file: str, key: str) -> str:
    try:
        lines = Path("/proc", file).read_text(errors="replace", encoding="utf-8").splitlines()
    except OSError:
        return ""
    fields = (line.partition(":") for line in lines)
    return next((value.strip() for name, _, value in fields if name.strip() == key), "")
