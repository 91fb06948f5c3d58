"""Print each speed that the engine is held to, as a ratio, and whether it is met.

    python tools/speed_targets.py                 all of them
    python tools/speed_targets.py action swarm    some of them

It needs the `fast` extra and a quiet machine. A row against the first release is the mean of three
runs, with each side's worst tick; a row against a peer is the middle run of three.
"""

import argparse
import json
import subprocess
import sys
from typing import Any

import engine_against

RELEASE = "1edfe62"
GAINS = {
    "action": 3,
    "action-lit": 3,
    "bricks-undrawn": 2.5,
    "bricks": 2,
    "platformer": 3,
    "rewind": 3,
    # Without Numba, nothing may be slower.
    **dict.fromkeys(("action-sdl", "action-lit-sdl", "bricks-sdl", "platformer-numpy"), 1),
    **dict.fromkeys(("move-numpy", "swarm-sdl", "still-sdl", "pile"), 1),
}
"""How many times faster than the release each workload must be."""
PEERS = "hand", "action-bloom", "move", "swarm", "swarm-200k", "still", "script", "pile"
"""These have their targets in `bench --peers`."""


def against_release(name: str) -> bool:
    """Print a workload's row, and say whether it meets its target."""
    engines = engine_against.lay_out(RELEASE), engine_against.ROOT / "engine"
    row = engine_against.measure(name, engines, argparse.Namespace(ticks=0, runs=3, no_draw=False))
    note = "worst ticks {1:.1f} and {0:.1f} ms".format(*row["worst"])
    note += "; they end differently" * bool(row["differences"])
    met: bool = row["gain"] >= GAINS[name]
    show(name, RELEASE, row["new"], row["old"], f"{row['gain']:.2f}x", GAINS[name], met, note)
    return met


def against_peer(name: str) -> bool:
    """The same, for a workload that has a peer."""
    command = [sys.executable, "-m", "tickwork", "bench", "--peers", name, "--json"]
    runs: list[Any] = [json.loads(subprocess.check_output(command))["peers"][0] for _ in range(3)]
    row = sorted(runs, key=lambda run: run["ratio"])[1]
    ratio = ("{:.2f}x" if row["target_kind"] == "faster" else "cost {:.2f}").format(row["ratio"])
    ours, theirs = row["figures"]["ours"], row["figures"]["theirs"]
    show(name, row["peer"], ours, theirs, ratio, row["target"], row["met"], "")
    return bool(row["met"])


def show(
    name: str,
    other: str,
    ours: float,
    theirs: float,
    ratio: str,
    target: float,
    met: bool,
    note: str,
) -> None:
    """Print a row."""
    times = f"{name:<18}{other:<9}{ours:>9.3f}{theirs:>9.3f}"
    print(f"{times}{ratio:>11}{target:>8g}  {'yes' if met else 'NO':<4} {note}", flush=True)


def main() -> int:
    """Returns 1 if a target is missed."""
    sys.path.insert(0, str(engine_against.ROOT / "engine"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="WORKLOAD")
    names = parser.parse_args().names or [*GAINS, *PEERS]
    if unknown := set(names).difference(GAINS, PEERS):
        parser.error(f"there is no target for {min(unknown)!r}")
    print(f"{'':<18}{'against':<9}{'ours, ms':>9}{'theirs':>9}{'ratio':>11}{'target':>8}  met")
    met = [against_release(name) for name in GAINS if name in names]
    met += [against_peer(name) for name in PEERS if name in names]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
