"""The rule for Cutscene."""

from typing import Any

from tickwork.clock.time import Step, Time, part_dt
from tickwork.components import (
    Cutscene,
    CutsceneEnded,
    Fade,
    Global,
    Inventory,
    Position,
    TextBox,
    Walk,
)
from tickwork.components.attachments.descendants import parent_of
from tickwork.components.gameplay.timing import SLACK
from tickwork.content.story import Story, line_of
from tickwork.core.errors import BadValue, NotFound, TickworkError
from tickwork.ecs.bundles import duplicate
from tickwork.ecs.naming import name_of
from tickwork.ecs.resources import Resources
from tickwork.ecs.table import Table
from tickwork.ecs.world import World
from tickwork.plugin.hooks import Hooks
from tickwork.plugin.protocols import GameLike, RoomsLike
from tickwork.systems.story.finishing import finish


def play_cutscenes(table: Table, resources: Resources) -> None:
    """Take each scene as far as it goes in this tick, or in this part of a fast one."""
    for entity in table.select(Cutscene).ids.tolist():
        if not (table.alive(entity) and (scene := table.find(entity, Cutscene))):
            continue  # a hook that an earlier scene set off has ended it
        try:
            done = _Player(resources, entity, scene, scene).play()
        except TickworkError as error:
            which = repr(scene.name) if scene.name else f"of entity {entity}"
            raise type(error)(f"the cutscene {which}, {error}") from None
        if done:
            resources[World].emit(CutsceneEnded(entity, scene.name))
            finish(table, entity, Cutscene)


def _is_speaking(scene: Cutscene) -> bool:
    """Whether a scene, or one of its tracks, has a text box up."""
    if not scene.begun or scene.index >= len(scene.steps):
        return False
    return scene.steps[scene.index].kind == "say" or any(map(_is_speaking, scene.tracks))


def _waits_for_the_tick(scene: Cutscene) -> bool:
    """Whether a step may not end between two parts of a fast tick: boxes and rooms go by ticks."""
    kinds = [step.kind for step in scene.steps[scene.index : scene.index + 2]]
    return kinds[0] == "say" or "enter" in kinds


class _Player:
    """A method for each kind of step, called on every tick until it returns True.

    `scene` is either the `whole` cutscene, or one of the tracks within it.
    """

    def __init__(self, resources: Resources, entity: int, scene: Cutscene, whole: Cutscene) -> None:
        self._resources, self._entity, self._scene, self._whole = resources, entity, scene, whole
        self._rooms: RoomsLike = resources[RoomsLike]
        self.world: World = resources[World]

    def play(self) -> bool:
        """Go as far as can be gone now, and say whether that is the end."""
        scene, first = self._scene, self._scene.index
        while scene.index < len(scene.steps):
            step = scene.steps[scene.index]
            if step.kind == "enter" and scene.index > first:
                return False  # for a tick, or the events of the steps before would stay behind
            if step.kind == "say" and not scene.begun and _is_speaking(self._whole):
                return False  # another track has the box
            if not scene.begun and self._is_paused(step.values):
                return False
            held = self._resources[Step].parts > 1 and _waits_for_the_tick(scene)
            if held and step.kind not in ("wait", "together"):
                return False
            try:
                done = getattr(self, step.kind)(**step.values) and not held
            except TickworkError as error:
                raise type(error)(f"step {scene.index + 1} ({step.kind}): {error}") from None
            scene.begun = not done and step.kind != "enter"  # which begins when the tick is over
            if not done:
                return False
            scene.index, scene.elapsed, scene.fade, scene.tracks = scene.index + 1, 0, 0, ()
        return True

    def together(self, tracks: tuple[Any, ...]) -> bool:
        if not self._scene.begun:
            self._scene.tracks, self._scene.begun = tuple(map(Cutscene, tracks)), True
        done = True
        for number, track in enumerate(self._scene.tracks, 1):
            try:
                done &= _Player(self._resources, self._entity, track, self._whole).play()
            except TickworkError as error:
                raise type(error)(f"track {number}, {error}") from None
        return done

    def walk(self, entity: int, walk: Walk, wait: bool) -> bool:
        if self._scene.begun:
            home = self._home(entity)
            return home is None or Walk not in home.archetype_of(entity).types
        if self._gone(entity):
            return True
        self.world.get(entity, Position)  # or it would never arrive
        self.world.add(entity, walk)
        return not wait

    def say(self, box: TextBox) -> bool:
        if not self._scene.begun:
            line_of(self._resources[Story], box)  # so that a wrong name is blamed on the step
            self.world.add(self._entity, box)  # on the scene itself, so they are killed together
        return not self.world.has(self._entity, TextBox)

    def wait(self, seconds: float, real_time: bool) -> bool:
        if self._scene.begun:
            time = self._resources[Time]
            real_dt = time.real_dt if self._resources[Step].parts == 1 else 0
            self._scene.elapsed += real_dt if real_time else part_dt(time)
        return self._scene.elapsed >= seconds - SLACK

    def fade(self, fade: Fade, wait: bool) -> bool:
        if not self._scene.begun:
            # One that outlasts its step must not freeze when the scene leaves the room.
            stays = wait or fade.subject or fade.kind in map(name_of, self._rooms.current.resources)
            self._scene.fade = self.world.spawn(fade, () if stays else Global())
        return not wait or self._home(self._scene.fade) is None

    def give(self, item: str, quantity: int, to: int | None) -> bool:
        if to is not None and self._gone(to):
            return True
        inventory = self._resources[Inventory] if to is None else self._get(to, Inventory)
        (inventory.take if quantity < 0 else inventory.give)(item, abs(quantity))
        return True

    def enter(self, room: str, bring: dict[int, tuple[float, float]]) -> bool:
        if self._scene.begun:
            return True
        game, scene, table = self._resources[GameLike], self._scene, self._resources[Table]
        for member in bring:
            if not self._gone(member):
                self._get(member, Position)
        for member in *bring, self._entity:
            self._check_free(member, room, {*bring, self._entity})

        def go() -> None:
            # Under a menu, or in a room that the game has left, the scene waits.
            leaving = self._rooms.planned != self._rooms.stack
            if table.find(self._entity, Cutscene) is not scene or leaving:
                return
            scene.begun = True
            party = {who: home for who in (*bring, self._entity) if (home := self._home(who))}
            for member, home in party.items():
                if member in bring and (position := home.find(member, Position)):
                    position.teleport(*bring[member])
            game.enter(room)
            for member, home in party.items():
                if not parent_of(home, member):  # or else it comes with its parent
                    game.move(member, room)

        self._resources[Hooks].this_tick.append(go)
        return False

    def emit(self, event: object) -> bool:
        if event is not None:  # as it is once a migration has dropped its type
            self.world.emit(duplicate(event))
        return True

    def _is_paused(self, values: dict[str, Any]) -> bool:
        """Whether a step's actor is under the pushed room that a `Global` scene has come into."""
        actor = values["fade"].subject if "fade" in values else values.get("entity", 0)
        return any(room.table.alive(actor) for room in self._rooms.shown[:-1])

    def _check_free(self, member: int, room: str, party: set[int]) -> None:
        """Raise for a child that cannot change room, because the top of its family stays."""
        if (home := self._rooms.holding(member)) is None or home.name == room:
            return
        line = [member]
        while (parent := parent_of(home.table, line[-1])) and parent not in line:
            line.append(parent)
        if line[-1] not in party and not home.table.find(line[-1], Global):
            raise BadValue(f"entity {member} is attached to {line[-1]}; bring that too")

    def _home(self, entity: int) -> Table | None:
        return room.table if (room := self._rooms.holding(entity)) else None

    def _gone(self, entity: int) -> bool:
        """Whether an actor has been killed, which the scene survives."""
        return entity < self._resources[Table].pool.next_id and self._home(entity) is None

    def _get(self, entity: int, cls: type) -> Any:
        if (home := self._home(entity)) is None:
            raise NotFound(f"entity {entity} is not alive")
        if (component := home.find(entity, cls)) is None:
            raise NotFound(f"entity {entity} has no {cls.__name__}")
        return component
