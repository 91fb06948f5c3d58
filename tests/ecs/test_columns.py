import numpy as np
import pytest

from tickwork import Emitter, Fade, Packed, Position, Sprite, TickworkError, Velocity


class Tag: ...


class Ammo(Packed):
    rounds: int = 0


@pytest.fixture(params=["adjacent rows", "scattered rows"])
def ids(request, world):
    """Three entities at x = 0, 1, 2. Adjacent rows are viewed in place; scattered ones copied."""
    entities = []
    for x in range(3):
        entities.append(world.spawn(Position(x, 0), Velocity(), Ammo(), Sprite("ship")))
        if request.param == "scattered rows":
            world.spawn(Tag())
    return entities


def xs(world):
    return [position.x for _, position in world.query(Position)]


def test_every_way_of_writing_lands(world, ids):
    with world.columns(Position, Velocity) as (p, v):
        p.x += 10
        p.y = [4, 5, 6]
        v.x = 7
        v.y[p.x > 11] = -1
    assert [world.get(e, Position) for e in ids] == [Position(10 + i, 4 + i) for i in range(3)]
    assert [world.get(e, Velocity) for e in ids] == [Velocity(7), Velocity(7), Velocity(7, -1)]


def test_pairs_and_colours_are_two_dimensional(world, ids):
    with world.columns(Sprite) as (s,):
        s.tint[1] = (1, 2, 3)
        s.anchor = (0, 1)
    assert world.get(ids[1], Sprite) == Sprite("ship", tint=(1, 2, 3), anchor=(0, 1))
    assert world.get(ids[2], Sprite) == Sprite("ship", anchor=(0, 1))


def test_plain_types_filter_and_give_no_result(world, ids):
    world.add(ids[1], Tag())
    with world.columns(Tag, Position, Velocity) as (p, _):
        assert p.entity.tolist() == [ids[1]]


def test_one_type_need_not_be_unpacked(world, ids):
    with world.columns(Position) as p:
        p.x = np.arange(len(p)) * 2
    assert xs(world) == [0, 2, 4]


def test_reading_a_column_does_not_undo_a_live_write(world, ids):
    with world.columns(Position) as (p,):
        p.x[0] = 5
        world.get(ids[2], Position).x = 9
    assert xs(world) == [5, 1, 9]


def test_columns_end_with_their_block(world, ids):
    with world.columns(Position) as (p,):
        kept = p.x
    with pytest.raises(TickworkError, match="after their `with` block"):
        p.x = 1
    with pytest.raises(ValueError, match="read-only"):
        kept[0] = 1


def test_an_exception_closes_the_block(world, ids):
    with pytest.raises(ZeroDivisionError), world.columns(Position) as (p,):
        p.x = 1
        raise ZeroDivisionError
    world.spawn(Position(3, 0))
    assert xs(world) == [1, 1, 1, 3]


@pytest.mark.parametrize(
    "change",
    [
        lambda world: world.spawn(),
        lambda world: world.spawn_many(1),
        lambda world: world.add(1, Tag()),
        lambda world: world.remove(1, Velocity),
        lambda world: world.clear(),
    ],
)
def test_a_block_refuses_changes_of_structure(world, ids, change):
    with world.columns(Position), pytest.raises(TickworkError, match="inside a `with"):
        change(world)


@pytest.mark.parametrize(
    ("cls", "field", "value", "message"),
    [
        (Position, "angel", 1, "did you mean 'angle'"),
        (Position, "x", [1, 2], r"Position.x has the shape \(3,\)"),
        (Position, "x", "far", "Position.x takes numbers"),
        (Ammo, "rounds", 1.5, "takes whole numbers"),
        (Sprite, "frame", 2**40, "takes numbers from"),
        (Sprite, "image", 1, "not numeric"),
    ],
)
def test_a_bad_write_is_named(world, ids, cls, field, value, message):
    with world.columns(cls) as (c,), pytest.raises(TickworkError, match=message):
        setattr(c, field, value)


def test_entities_must_be_alive_and_match(world, ids):
    world.kill(ids[0])
    world.remove(ids[1], Velocity)
    for entity, cause in (ids[0], "is not alive"), (ids[1], "has no Velocity"), (99, "is not"):
        block = world.columns(Position, Velocity, entities=[ids[2], entity])
        with pytest.raises(TickworkError, match=f"entity {entity} {cause}"), block:
            pass


def test_a_block_needs_a_packed_type(world):
    with pytest.raises(TickworkError, match="no Packed type"), world.columns(Tag):
        pass


def _add(s):
    s.tint += 10


def _add_to_red(s):
    s.tint[:, 0] += 10


def _assign_sum(s):
    s.tint = s.tint + 10


def _subtract(s):
    s.tint -= 251


def _multiply_frame(s):
    s.frame *= 2**30


@pytest.mark.parametrize("write", [_add, _add_to_red, _assign_sum, _subtract, _multiply_frame])
@pytest.mark.parametrize("step", [1, 2])
def test_a_narrow_column_refuses_a_sum_that_does_not_fit(world, write, step):
    ids = world.spawn_many(4, Position(), look := Sprite("a", tint=(250, 250, 250), frame=4))
    block = world.columns(Sprite, Position, entities=ids[::step])
    with pytest.raises(TickworkError, match=r"Sprite\.(tint|frame)"), block as (s, p):
        p.x += 1
        write(s)
    assert (world.get(ids[0], Sprite), world.get(ids[0], Position).x) == (look, 1)
    world.spawn()  # the block has closed


@pytest.mark.parametrize("step", [1, 2])
def test_a_narrow_column_takes_a_clipped_sum_and_keeps_a_live_write(world, step):
    ids = world.spawn_many(4, Sprite("a", tint=(250, 100, 0)))
    with world.columns(Sprite, entities=ids[::step]) as s:
        s.tint = np.clip(s.tint + 10, 0, 255)
        s.tint[0, 2] -= 3
        world.get(ids[2], Sprite).tint = "blue"
    assert [world.get(ids[i], Sprite).tint for i in (0, 2)] == [(255, 110, 7), (0, 0, 255)]


@pytest.mark.parametrize("step", [1, 2])
def test_floats_are_clamped_to_their_fields_limits_when_the_block_ends(world, step):
    ids = world.spawn_many(6, Sprite("a", alpha=0.5), Emitter())[::step][:3]
    with world.columns(Sprite, Emitter, entities=ids) as (s, emitter):
        s.alpha += [3, -3, 0.25]
        assert s.alpha.tolist() == [3.5, -2.5, 0.75]
        s.scale[0] = -2
        emitter.life = -1, 2e6
    assert [world.get(entity, Sprite).alpha for entity in ids] == [1, 0, 0.75]
    assert world.get(ids[0], Sprite).scale == 0
    assert world.get(ids[0], Emitter).life == (0, 1e6)


@pytest.mark.parametrize("step", [1, 2])
@pytest.mark.parametrize(
    ("field", "value"), [("alpha", np.nan), ("scale", np.inf), ("anchor", np.nan), ("frame", -1)]
)
def test_what_cannot_be_clamped_raises_and_undoes_only_that_field(world, step, field, value):
    ids = world.spawn_many(4, Sprite("a"))[::step]
    with (
        pytest.raises(TickworkError, match=f"entity {ids[1]}: Sprite.{field}"),
        world.columns(Sprite, entities=ids) as s,
    ):
        s.flip_x = True
        getattr(s, field)[0] = 0
        getattr(s, field)[1] = value
    assert all(world.get(entity, Sprite) == Sprite("a", flip_x=True) for entity in ids)


def test_a_frame_may_pass_below_zero_on_the_way(world):
    entity = world.spawn(Sprite("a"))
    with world.columns(Sprite) as s:
        s.frame -= 1
        s.frame %= 4
    assert world.get(entity, Sprite).frame == 3


def test_a_fades_ends_have_no_column(world):
    with world.columns(Fade) as fade, pytest.raises(TickworkError, match=r"Fade\.to"):
        fade.to = 5
