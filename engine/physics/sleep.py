"""Putting loaded bodies back to sleep, or a heap would shuffle and report touches as it woke."""

import numpy as np

from tickwork.ecs.pool import Ids
from tickwork.physics.saved import EXACT, SavedBodies
from tickwork.physics.simulation import Simulation
from tickwork.physics.touches import Pairs, Touches


def resume_sleep(simulation: Simulation, saved: SavedBodies, touching: Pairs) -> None:
    """Call once the space is primed. If anything about them has changed, they stay awake."""
    bodies, sleepers = simulation.bodies, np.frombuffer(saved.sleepers, "<i8")
    then, now = (
        records[np.isin(records["entity"], sleepers)]
        for records in (np.frombuffer(saved.records, EXACT), bodies.exact())
    )
    if len(now) != len(sleepers) or then.tobytes() != now.tobytes():
        return
    rigs = [bodies.rigs[entity] for entity in sleepers.tolist()]
    found = Touches(None, [bodies.batch.arbiters()], simulation.owners()).touching
    # What bore a load on either side of the save must be there on the other.
    held = all(
        _supports(one[one["impulse"] > 0], sleepers) <= _supports(other, sleepers)
        for one, other in ((touching, found), (found, touching))
    )
    if held and all(rig.spec.dynamic for rig in rigs):
        # As one group: what wakes one wakes all, and they soon sleep again in groups of their own.
        rigs[0].body.sleep()
        for rig in rigs[1:]:
            rig.body.sleep_with_group(rigs[0].body)


def _supports(pairs: Pairs, sleepers: Ids) -> set[tuple[int, int]]:
    """The pairs of a sleeper and something else."""
    mixed = np.isin(pairs["a"], sleepers) != np.isin(pairs["b"], sleepers)
    return set(pairs[mixed][["a", "b"]].tolist())
