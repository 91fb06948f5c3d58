"""`World.snapshot` and `restore`: some of a room's entities as bytes, in the form of a save."""

import numpy as np

from tickwork.app.rooms.rooms import Rooms
from tickwork.app.saving.save_load import SaveLoad
from tickwork.components import Fade
from tickwork.components.attachments.descendants import with_children
from tickwork.content.asset_store import AssetStore
from tickwork.core.errors import BadType, Refused
from tickwork.ecs.markers import Killed
from tickwork.ecs.selection import Types
from tickwork.ecs.table import Table
from tickwork.state import stale, world_snapshot
from tickwork.state.assets_check import attach_maps, check_assets
from tickwork.state.entities import live_components
from tickwork.state.schema import SaveError
from tickwork.state.sharing import relink


class Undo:
    """A snapshot carries the game's version, so one that is kept in a save is migrated too."""

    def __init__(self, save_load: SaveLoad, rooms: Rooms, asset_store: AssetStore) -> None:
        self._save_load, self._rooms, self._asset_store = save_load, rooms, asset_store

    def snapshot(self, table: Table, types: Types) -> bytes:
        """The living entities that have all the types, and their children."""
        snapshots = self._save_load.snapshots
        rows = table.rows_of(sorted({*with_children(table, table.select(*types).ids.tolist())}))
        return world_snapshot.encode(table, rows, types, snapshots.registry, snapshots.version)

    def restore(self, table: Table, snapshot: bytes) -> None:
        """Put them back, in place of those that now have the types. A failure changes nothing."""
        if not isinstance(snapshot, bytes):
            raise BadType(f"restore takes the bytes from world.snapshot, not {snapshot!r}")
        if table.reaping:
            raise Refused("cannot restore a snapshot from a hook, while the killed are removed")
        try:
            types, population, reader = self._save_load.decode_snapshot(snapshot)
            attach_maps(population, self._asset_store)
            check_assets(population, self._asset_store)
        except SaveError as error:
            raise SaveError(f"the snapshot cannot be restored: {error}") from error.__cause__
        ids = set(population.ids.tolist())
        for name, room in self._rooms.all.items():
            if room.table is not table and (away := ids & room.table.rows.keys()):
                raise Refused(f"entity {min(away)} cannot be restored, because it is in {name!r}")
        going = ids & table.rows.keys()
        for selection in table.select(*types), table.select(*types, Killed):
            going.update(selection.ids.tolist())
        going.update(with_children(table, list(going)))
        if (fades := table.select(Fade)).count:  # one that went on would undo the restore
            subjects = table.data(Fade)["subject"][fades.ordered]
            going.update(
                with_children(table, fades.ids[np.isin(subjects, [*going, *ids])].tolist())
            )
        table.pool.need(len(ids) - len(going))
        table.dying = [entity for entity in table.dying if entity not in going]
        replaced = stale.changeable(table, going)
        table.discard(sorted(going))
        table.pool.next_id = max(table.pool.next_id, max(ids, default=0) + 1)
        population.insert_into(table)
        if swaps := live_components(reader, [table]):
            relink(population.values(), swaps)
        self._save_load.snapshots.expire(replaced, self._save_load.persistent)
