"""Upgrades of the engine's own state, which a load applies to a save of an older revision.

These are the ones within a room's entities. room_effects.py has one that needs the whole state.
"""

from collections.abc import Callable, Mapping
from typing import Protocol

import numpy as np

from tickwork.components import Animation, Attached, Fade, Position, Sprite
from tickwork.ecs.interning import code_of
from tickwork.ecs.pool import Ids, Records, Rows

RENAMED: Mapping[str, str] = {"tickwork.BoxStyle": "tickwork.ui.Theme"}
"""The engine's types that have had another name in saves."""


class Entities(Protocol):
    """A room's or a snapshot's entities, decoded and migrated, but not yet in the game."""

    ids: Ids
    members: dict[type, Rows]
    packed: dict[type, Records]


def _clear_inherited_flips(room: Entities) -> None:
    """Revision 1 copied a sprite's flips over its children's, where 2 combines them."""
    if Attached not in room.packed or Sprite not in room.packed:
        return

    def having(cls: type) -> set[int]:
        return set(room.ids[room.members[cls]].tolist()) if cls in room.members else set()

    present, placed, drawn = set(room.ids.tolist()), having(Position), having(Sprite)
    children: dict[int, list[int]] = {}
    owners = room.ids[room.members[Attached]].tolist()
    for child, parent in zip(owners, room.packed[Attached]["parent"].tolist(), strict=True):
        if child in placed:
            children.setdefault(parent, []).append(child)
    # A snapshot may lack a parent, and most parents are drawn.
    family = [*(drawn & placed), *(children.keys() - present)]
    leaders = len(family)
    for member in family:
        family += children.pop(member, ())
    overwritten = np.isin(room.ids[room.members[Sprite]], family[leaders:])
    for flip in "flip_x", "flip_y":
        room.packed[Sprite][flip][overwritten] = False


def _mark_rewound_runs(room: Entities) -> None:
    """In revision 1, a run at its start with a speed below 0 had ended. In 2 it may be new."""
    if (animations := room.packed.get(Animation)) is not None:
        animations["rewound"] = (animations["elapsed"] == 0) & (animations["speed"] < 0)


def _rename_faded_types(room: Entities) -> None:
    if (fades := room.packed.get(Fade)) is not None:
        for old, new in RENAMED.items():
            fades["kind"][fades["kind"] == code_of(old)] = code_of(new)


CHANGES: Mapping[int, tuple[Callable[[Entities], None], ...]] = {
    2: (_clear_inherited_flips, _mark_rewound_runs, _rename_faded_types),
}
"""What brings the revision before up to each one. A new or a wider field needs no entry."""


def upgrade(room: Entities, revision: int) -> None:
    """Bring entities that were saved in some revision up to the present one."""
    for introduced, changes in CHANGES.items():
        if revision < introduced:
            for change in changes:
                change(room)
