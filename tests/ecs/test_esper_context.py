"""What esper_context.py relies on that esper does not promise. Look here after upgrading esper."""

import esper
import pytest


class Tag: ...


class Absent: ...


class Idle(esper.Processor): ...


@pytest.fixture(autouse=True)
def context():
    outer = esper.current_world
    esper.switch_world("contract")
    yield
    esper.switch_world(outer)
    esper.delete_world("contract")


def tables():
    return esper._entities, esper._components, esper._dead_entities


def test_a_context_can_be_given_tables_and_be_kept_out_of_the_map():
    ours = esper._entities, esper._components, esper._dead_entities = {}, {}, set()
    esper.switch_world("default")
    state = esper._context_map.pop("contract")
    assert not set(map(id, ours)) & set(map(id, tables()))
    esper._context_map["contract"] = state
    esper.switch_world("contract")
    esper.clear_database()
    assert list(map(id, ours)) == list(map(id, tables()))


def test_the_tables_have_these_shapes():
    tag = Tag()
    entity = esper.create_entity(tag)
    esper.delete_entity(entity)
    assert tables() == ({entity: {Tag: tag}}, {Tag: {entity}}, {entity})


def test_queries_read_the_tables_again_after_clear_cache():
    tag = Tag()
    assert esper.get_component(Tag) == esper.get_components(Tag) == []
    esper._entities[7], esper._components[Tag] = {Tag: tag}, {7}
    esper.clear_cache()
    assert esper.get_component(Tag) == [(7, tag)]
    assert esper.get_components(Tag) == [(7, (tag,))]


def test_ids_come_from_any_iterator_until_the_database_is_cleared():
    ids = esper._entity_count = iter([40, 50])
    assert [esper.create_entity(), esper.create_entity()] == [40, 50]
    esper.clear_database()
    assert esper._entity_count is not ids


@pytest.mark.parametrize(
    ("call", "shows"),
    [
        (lambda entity: esper.create_entity(), True),
        (lambda entity: esper.add_component(entity, Tag()), True),
        (lambda entity: esper.remove_component(entity, Tag), True),
        (lambda entity: esper.try_remove_component(entity, Tag), True),
        (lambda entity: esper.delete_entity(entity, immediate=True), True),
        (lambda entity: (esper.delete_entity(entity), esper.clear_dead_entities()), True),
        (esper.delete_entity, False),
        (lambda entity: esper.get_components(Tag), False),
    ],
)
def test_a_cached_list_is_replaced_exactly_when_a_record_changes(call, shows):
    entity = esper.create_entity(Tag())
    cached = esper.get_component(Absent)
    call(entity)
    assert (esper.get_component(Absent) is not cached) == shows


def test_processors_are_kept_in_a_list_and_a_dict():
    idle = Idle()
    esper.add_processor(idle)
    assert (esper._processors, esper._processors_dict) == ([idle], {Idle: idle})
    esper._processors, esper._processors_dict = [], {}
    assert esper.get_processor(Idle) is None


def test_handlers_are_sets_of_weak_references_in_a_replaceable_registry():
    heard = []

    def hear():
        heard.append(True)

    esper.set_handler("boom", hear)
    (reference,) = esper.event_registry["boom"]
    esper.event_registry = {"bang": {reference}}
    esper.dispatch_event("bang")
    assert reference() is hear
    assert heard == [True]
    esper.event_registry = {"boom": {reference}}  # where esper will look when `hear` is freed
