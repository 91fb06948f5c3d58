import copy
import gc
import pickle
from dataclasses import KW_ONLY
from typing import ClassVar

import numpy as np
import pytest

from tickwork import Game, Packed, TickworkError


class Gun(Packed):
    calibres: ClassVar[int] = 3
    heat: float
    rounds: int = 6
    _: KW_ONLY
    maker: str = "Acme"
    jammed: bool = False


def test_it_reads_like_a_dataclass(world):
    gun = Gun(1, maker="Zöe")
    live = world.get(world.spawn(gun), Gun)
    assert repr(live) == "Gun(heat=1.0, rounds=6, maker='Zöe', jammed=False)"
    assert type(live) is Gun
    assert live == gun != Gun(1)
    match live:
        case Gun(heat, rounds):
            assert (type(heat), type(rounds)) == (float, int)


@pytest.mark.parametrize("clone", [copy.copy, copy.deepcopy, lambda gun: gun.__class__(1)])
def test_a_copy_is_detached_from_its_row(world, clone):
    live = world.get(world.spawn(Gun(1)), Gun)
    twin = clone(live)
    live.heat = 2
    world.clear()
    assert twin == Gun(1)


def test_a_pickle_holds_text_rather_than_its_code():
    assert b"Acme" in pickle.dumps(Gun(1))


def test_a_subclass_is_its_own_type_with_more_fields(world):
    class Rifle(Gun):
        reach: float = 100

    entity = world.spawn(Rifle(1, 2, 3), Gun(4))
    assert (world.get(entity, Rifle).reach, world.get(entity, Gun).heat) == (3, 4)


def test_replacing_keeps_a_live_component_live(world):
    entity = world.spawn(Gun(1))
    live = world.get(entity, Gun)
    world.add(entity, Gun(2))
    assert live.heat == 2


@pytest.mark.parametrize("how", ["reap", "remove", "clear"])
def test_a_stale_one_raises_and_spares_the_next_owner(how):
    game = Game(max_entities=1)  # so the next owner must have the same row
    world = game.world
    entity = world.spawn(Gun(1))
    stale = world.get(entity, Gun)
    if how == "remove":
        world.remove(entity, Gun)
        world.add(entity, Gun(2))
    else:
        world.clear() if how == "clear" else world.kill(entity)
        game.step()
        entity = world.spawn(Gun(2))
    for use in (
        lambda: stale.heat,
        lambda: stale.maker,
        lambda: setattr(stale, "heat", 9),
        lambda: world.add(entity, stale),
        lambda: copy.copy(stale),
    ):
        with pytest.raises(TickworkError, match="Gun was removed"):
            use()
    assert repr(stale) == "<removed Gun>"
    assert world.get(entity, Gun) == Gun(2)


def test_one_that_outlives_its_game_keeps_its_memory():
    game = Game()
    live = game.world.get(game.world.spawn(Gun(1)), Gun)
    del game
    gc.collect()
    litter = [np.full(250_000 * 3, 7.0) for _ in range(4)]
    live.heat += 1
    assert live == Gun(2)
    assert all((block == 7).all() for block in litter)


@pytest.mark.parametrize(
    ("field", "value"),
    [("rounds", 2**63), ("rounds", -(2**63) - 1), ("rounds", 1.5), ("maker", 3)],
)
def test_a_value_that_does_not_fit_is_refused(field, value):
    gun = Gun(1)
    with pytest.raises(TickworkError, match=f"Gun.{field}"):
        setattr(gun, field, value)
    with pytest.raises(TickworkError, match=f"Gun.{field}"):
        Gun(1, **{field: value})
    assert gun == Gun(1)


def test_a_mistyped_field_is_an_error(world):
    with pytest.raises(TickworkError, match="did you mean 'rounds'"):
        Gun(1, round=2)
    with pytest.raises(TickworkError, match=r"Gun\.heat must be a number"):
        Gun("hot")
    for gun in Gun(1), world.get(world.spawn(Gun(1)), Gun):
        with pytest.raises(AttributeError, match="haet"):
            gun.haet = 2


def test_post_init_runs_as_in_a_dataclass():
    class Tank(Packed):
        size: float
        level: float = 0

        def __post_init__(self):
            self.level = self.size

    assert Tank(5).level == 5


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("items: list", "use a dataclass"),
        ("entity: int", "cannot be called 'entity'"),
        ("pass", "a tag is a plain class"),
        ("a: float = 0; b: float", "without a default follows"),
    ],
)
def test_a_bad_declaration_is_explained(body, message):
    with pytest.raises(TickworkError, match=message):
        exec(f"class Bad(Packed): {body}", {"Packed": Packed})


def test_postponed_annotations_work():
    class Late(Packed):
        a: "float" = 0.5
        b: "str" = "x"

    assert repr(Late()) == "Late(a=0.5, b='x')"
