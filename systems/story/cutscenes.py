"""The rule for Cutscene."""

from typing import Any

from tickwork.clock.time import Step, Time, part_dt
from tickwork.components import (
    Attached,
    Cutscene,
    CutsceneEnded,
    Fade,
    Global,
    Inventory,
    Position,
    TextBox,
    Walk,
)
from tickwork.components.gameplay.timing import SLACK
from tickwork.content.story import Story, line_of
from tickwork.core.errors import NotFound, TickworkError
from tickwork.ecs.bundles import duplicate
from tickwork.ecs.naming import name_of
from tickwork.ecs.resources import Resources
from tickwork.ecs.table import Table
from tickwork.ecs.world import World
from tickwork.plugin.hooks import Hooks
from tickwork.plugin.protocols import GameLike, RoomsLike
from tickwork.systems.story.finishing import finish


def play_cutscenes(table: Table, resources: Resources, clock: Step) -> None:
    """Take each scene as far as it goes in this tick, or in this part of a fast one."""
    for entity in table.select(Cutscene).ids.tolist():
        scene = table.find(entity, Cutscene)
        player, first = _Player(resources, entity, scene), scene.index
        while scene.index < len(scene.steps):
            step = scene.steps[scene.index]
            if step.kind == "enter" and scene.index > first:
                break  # for a tick, or the events of the steps before would stay behind, unread
            held = clock.parts > 1 and _waits_for_the_tick(scene)
            if held and step.kind != "wait":
                break
            try:
                done = getattr(player, step.kind)(**step.values)
            except TickworkError as error:
                which = repr(scene.name) if scene.name else f"of entity {entity}"
                where = f"the cutscene {which}, step {scene.index + 1} ({step.kind})"
                raise type(error)(f"{where}: {error}") from None
            done = done and not held
            scene.begun = not done and step.kind != "enter"  # which begins when the tick is over
            if not done:
                break
            scene.index, scene.elapsed, scene.fade = scene.index + 1, 0, 0
        else:
            player.world.emit(CutsceneEnded(entity, scene.name))
            finish(table, entity, Cutscene)


def _waits_for_the_tick(scene: Cutscene) -> bool:
    """Whether a step may not end between two parts of a fast tick: boxes and rooms go by ticks."""
    kinds = [step.kind for step in scene.steps[scene.index : scene.index + 2]]
    return kinds[0] == "say" or "enter" in kinds


class _Player:
    """A method for each kind of step, called on every tick until it returns True."""

    def __init__(self, resources: Resources, entity: int, scene: Cutscene) -> None:
        self._resources, self._entity, self._scene = resources, entity, scene
        self._rooms: RoomsLike = resources[RoomsLike]
        self.world: World = resources[World]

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
                link = home.find(member, Attached)
                if not (link and link.parent in party):  # or else it comes with its parent
                    game.move(member, room)

        self._resources[Hooks].this_tick.append(go)
        return False

    def emit(self, event: object) -> bool:
        if event is not None:  # as it is once a migration has dropped its type
            self.world.emit(duplicate(event))
        return True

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
