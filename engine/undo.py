"""`World.snapshot` and `restore`: some of a room's entities as bytes, in the form of a save."""

from tickwork.content.library import Library
from tickwork.ecs.errors import BadType, Refused
from tickwork.ecs.markers import Killed
from tickwork.ecs.selection import Types
from tickwork.ecs.table import Table
from tickwork.keeper import Keeper
from tickwork.rooms import Rooms
from tickwork.state import entities, schema
from tickwork.state.arrays import unpack_ids
from tickwork.state.assets_check import attach_maps, check_assets
from tickwork.state.reading import Reader
from tickwork.state.schema import RoomState, SaveError, State
from tickwork.state.snapshots import decoding
from tickwork.systems.attachments import with_children


class Undo:
    """A snapshot carries the game's version, so one that is kept in a save is migrated too."""

    def __init__(self, keeper: Keeper, rooms: Rooms, library: Library) -> None:
        self._keeper, self._rooms, self._library = keeper, rooms, library

    def snapshot(self, table: Table, types: Types) -> bytes:
        """The living entities that have all the types, and their children."""
        snapshots = self._keeper.snapshots
        rows = table.rows_of(sorted({*with_children(table, table.select(*types).ids.tolist())}))
        ids, groups = entities.capture(table, snapshots.registry, only=rows)
        names = {"only": schema.encode([snapshots.registry.name(cls) for cls in types])}
        rooms = {"": RoomState(ids, groups, {}, {})}
        return schema.encode(State(snapshots.version, 1, [], rooms, {}, names))

    def restore(self, table: Table, snapshot: bytes) -> None:
        """Put them back, in place of those that now have the types. A failure changes nothing."""
        if not isinstance(snapshot, bytes):
            raise BadType(f"restore takes the bytes from world.snapshot, not {snapshot!r}")
        if table.reaping:
            raise Refused("cannot restore a snapshot from a hook, while the killed are removed")
        try:
            types, population = self._decode(snapshot, table.pool.capacity)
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
        table.pool.need(len(ids) - len(going))
        table.dying = [entity for entity in table.dying if entity not in going]
        table.discard(sorted(going))
        table.pool.next_id = max(table.pool.next_id, max(ids, default=0) + 1)
        population.move_in(table)

    def _decode(self, snapshot: bytes, capacity: int) -> tuple[Types, entities.Population]:
        state = schema.decode(snapshot)
        reader = Reader(self._keeper.snapshots.registry, self._keeper.route(state.version))
        with decoding():
            room, names = state.rooms[""], schema.unpack(state.parts["only"], list[str])
            types = tuple(reader.resolve(name)[0] for name in names)
            ids = unpack_ids(room.entities, capacity)
            population = entities.prepare(ids, room.components, reader, state.revision)
        reader.check_route(whole=False)
        attach_maps(population, self._library)
        check_assets(population, self._library)
        if None in types:
            raise SaveError(f"a migration has dropped {names[types.index(None)]}")
        return tuple(filter(None, types)), population
