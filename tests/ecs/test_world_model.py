"""The world against a dict of dicts, under random operations."""

from collections import Counter
from dataclasses import dataclass

import esper
import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from tickwork import Game, Immortal, Killed, Packed, TickworkError, WorldFull

CAPACITY = 24


class Heat(Packed):
    value: float = 0


class Ammo(Packed):
    value: int = 0


@dataclass
class Label:
    value: int = 0


class Tag: ...


VALUED = (Heat, Ammo, Label)
TYPES = (*VALUED, Tag, Immortal)
HOOKED = (Heat, Label, Tag)
QUERIES = [
    ((Heat,), ()),
    ((Ammo, Heat), ()),
    ((Label,), (Tag,)),
    ((Tag, Ammo, Label), ()),
    ((Killed,), ()),
    ((Heat, Killed), (Ammo,)),
]

numbers = st.integers(0, 99)
kinds = st.sampled_from(TYPES)
bundles = st.lists(st.tuples(kinds, numbers), max_size=5)
changes = st.tuples(st.sampled_from(["spawn", "add", "remove", "kill"]), numbers, bundles)


def components(bundle):
    return [cls(value) if cls in VALUED else cls() for cls, value in bundle]


def values(bundle):
    return {cls: value if cls in VALUED else None for cls, value in bundle}


def read(component):
    return getattr(component, "value", None)


class Errand(esper.Processor):
    job = None

    def process(self):
        job, self.job = self.job, None
        if job:
            job()


class Machine(RuleBasedStateMachine):
    @initialize(hooks=st.booleans(), queries=st.sets(st.sampled_from(QUERIES)))
    def start(self, hooks, queries):
        self.game = Game(size=(8, 8), max_entities=CAPACITY)
        self.world, self.errand = self.game.world, Errand()
        self.model, self.next_id = {}, 1
        self.queries = [each for each in QUERIES if each in queries]
        self.hooked = HOOKED if hooks else ()
        self.heard, self.due, self.kept = [], [], []
        for cls in self.hooked:
            self.world.on_add(cls, lambda e, c: self.heard.append(("+", e, type(c), read(c))))
            self.world.on_remove(cls, lambda e, c: self.heard.append(("-", e, type(c), read(c))))

    def pick(self, index):
        return sorted(self.model)[index % len(self.model)]

    def matching(self, types, without=()):
        barred = {*without} | ({Killed} - {*types})
        return [
            entity
            for entity, has in sorted(self.model.items())
            if {*types} <= has.keys() and not barred & has.keys()
        ]

    def row(self, entity, types):
        return (entity, *(self.model[entity][cls] for cls in types))

    def expect(self, sign, entity, parts):
        self.due += [(sign, entity, cls, parts[cls]) for cls in self.hooked if cls in parts]

    def model_spawn(self, bundle):
        entity, self.next_id = self.next_id, self.next_id + 1
        self.model[entity] = {}
        self.model_add(entity, bundle)
        return entity

    def model_add(self, entity, bundle):
        has = self.model[entity]
        self.expect("+", entity, {c: v for c, v in values(bundle).items() if c not in has})
        has.update(values(bundle))

    def model_remove(self, entity, types):
        has = self.model[entity]
        self.expect("-", entity, {cls: has.pop(cls) for cls in {*types} & has.keys()})

    def model_kill(self, entity):
        if entity in self.model and Immortal not in self.model[entity]:
            self.model[entity][Killed] = None

    def model_reap(self):
        for entity in self.matching([Killed]):
            self.expect("-", entity, self.model.pop(entity))

    @rule(change=changes)
    def change(self, change):
        action, index, bundle = change
        if action == "spawn" or not self.model:
            if len(self.model) == CAPACITY:
                with pytest.raises(WorldFull):
                    self.world.spawn(*components(bundle))
            else:
                assert self.world.spawn(*components(bundle)) == self.model_spawn(bundle)
            return
        entity = self.pick(index)
        if action == "add":
            self.world.add(entity, *components(bundle))
            self.model_add(entity, bundle)
        elif action == "remove":
            types = [cls for cls, _ in bundle] or [Heat]
            self.world.remove(entity, *types)
            self.model_remove(entity, types)
        else:
            self.world.kill(entity)
            self.model_kill(entity)

    @rule(count=st.integers(0, 8), bundle=bundles)
    def spawn_many(self, count, bundle):
        if len(self.model) + count > CAPACITY:
            with pytest.raises(WorldFull):
                self.world.spawn_many(count, *components(bundle))
        else:
            ids = self.world.spawn_many(count, *components(bundle))
            assert ids.tolist() == [self.model_spawn(bundle) for _ in range(count)]

    @rule(picks=st.lists(numbers, max_size=8))
    def kill_many(self, picks):
        entities = [pick % (self.next_id + 1) for pick in picks]
        self.world.kill(entities)
        for entity in entities:
            self.model_kill(entity)

    @rule()
    def reap(self):
        self.game.step()
        self.model_reap()

    @rule(chance=st.integers(0, 3))
    def clear(self, chance):
        if chance == 3:
            self.world.clear()
            for has in self.model.values():
                has[Killed] = None
            self.model_reap()

    @rule(query=st.sampled_from(QUERIES), plan=st.lists(st.lists(changes, max_size=3), max_size=5))
    def change_during_a_loop(self, query, plan):
        types, without = query
        waiting, plan = self.matching(types, without), iter(plan)
        for entity, *parts in self.world.query(*types, without=without):
            while waiting[0] not in self.matching(types, without):
                del waiting[0]
            assert (entity, *map(read, parts)) == self.row(waiting.pop(0), types)
            for change in next(plan, ()):
                self.change(change)
            self.world.first(*types, without=without)  # which may put the rows back in order
        assert not {*waiting} & {*self.matching(types, without)}

    @rule(index=numbers, cls=st.sampled_from(VALUED), value=numbers)
    def write_and_keep(self, index, cls, value):
        if self.model and cls in self.model[entity := self.pick(index)]:
            component = self.world.get(entity, cls)
            component.value = self.model[entity][cls] = value
            if cls is not Label:
                self.kept.append((entity, cls, component))

    @rule(cls=st.sampled_from([Heat, Ammo]), without=st.sampled_from([(), (Tag,)]), by=numbers)
    def columns(self, cls, without, by):
        entities = self.matching([cls], without)
        with self.world.columns(cls, without=without) as (c,):
            assert c.entity.tolist() == entities
            assert c.value.tolist() == [self.model[entity][cls] for entity in entities]
            c.value[::2] += by
            self.world.kill(c.entity[c.value > 150])
        for entity in entities[::2]:
            self.model[entity][cls] += by
        for entity in entities:
            if self.model[entity][cls] > 150:
                self.model_kill(entity)

    @rule(shuffle=st.randoms(use_true_random=False), count=st.integers(0, 6))
    def nested_columns(self, shuffle, count):
        every = self.matching([Heat])
        some = shuffle.sample(every, min(count, len(every)))
        with self.world.columns(Heat) as (outer,):
            outer.value += 1
            with self.world.columns(Heat, entities=some) as (inner,):
                assert inner.entity.tolist() == some
                assert inner.value.tolist() == [self.model[each][Heat] + 1 for each in some]
                inner.value = range(len(some))
            outer.value += 2
        for entity in every:
            self.model[entity][Heat] += 3
        for place, entity in enumerate(some):
            self.model[entity][Heat] = place + 2

    @rule(plan=st.lists(st.tuples(st.booleans(), changes), max_size=6))
    def processor(self, plan):
        touched = set()

        def job():
            for through_world, change in plan:
                if len(self.model) == CAPACITY:
                    break
                if through_world:
                    self.change(change)
                else:
                    self.esper_change(change, touched)
            for cls in TYPES:
                seen = {e: read(c) for e, c in esper.get_component(cls) if esper.entity_exists(e)}
                assert seen == {entity: self.model[entity][cls] for entity in self.matching([cls])}

        self.errand.job = job
        self.game.add_system(self.errand)
        self.game.step()
        self.game.remove_system(self.errand)
        self.model_reap()

    def esper_change(self, change, touched):
        # Once an entity, since changes that undo each other before adoption run no hooks.
        action, index, bundle = change
        if action == "spawn" or not self.model:
            entity = esper.create_entity(*components(bundle))
            assert entity == self.model_spawn(bundle)
        elif (entity := self.pick(index)) in touched or Killed in self.model[entity]:
            return
        elif action == "add":
            for component in components(bundle):
                esper.add_component(entity, component)
            self.model_add(entity, bundle)
        elif action == "remove":
            types = values(bundle).keys() & self.model[entity].keys()
            for cls in types:
                esper.remove_component(entity, cls)
            self.model_remove(entity, types)
        elif Immortal not in self.model[entity]:
            esper.delete_entity(entity, immediate=index % 2)
            self.model_kill(entity)
        touched.add(entity)

    @invariant()
    def entities_agree(self):
        for entity in range(self.next_id + 1):
            has = self.model.get(entity)
            assert self.world.alive(entity) == (has is not None and Killed not in has)
            for cls in (*TYPES, Killed):
                assert self.world.has(entity, cls) == (cls in (has or ()))
        assert self.world.count() == len(self.matching([]))

    @rule()
    def components_agree(self):  # a rule, so that some runs never make the component objects
        for entity, has in self.model.items():
            assert {cls: read(self.world.get(entity, cls)) for cls in has} == has

    @invariant()
    def queries_agree(self):
        for types, without in QUERIES:
            assert self.world.count(*types, without=without) == len(self.matching(types, without))
        for types, without in self.queries:
            rows = [(e, *map(read, rest)) for e, *rest in self.world.query(*types, without=without)]
            assert rows == [self.row(entity, types) for entity in self.matching(types, without)]

    @invariant()
    def hooks_agree(self):
        assert Counter(self.heard) == Counter(self.due)
        self.heard.clear()
        self.due.clear()

    @invariant()
    def kept_components_are_right_or_raise(self):
        for entity, cls, component in self.kept:
            try:
                value = component.value
            except TickworkError:
                assert self.world.try_get(entity, cls) is not component
            else:
                assert value == self.model[entity][cls]


TestWorld = Machine.TestCase
TestWorld.settings = settings(
    max_examples=80,
    stateful_step_count=40,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
