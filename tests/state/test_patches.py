"""A patch that changes a type: what loads by itself, and what needs a migration."""

from dataclasses import field, make_dataclass
from enum import Flag, IntFlag
from typing import Literal, Optional

import pytest
from msgspec import msgpack

from tickwork import Game, Packed, SaveError, Saves, Timer


def plain(**fields):
    return make_dataclass("Purse", [(k, t, field(default=v)) for k, (t, v) in fields.items()])


def packed(base=Packed, **fields):
    defaults = {name: value for name, (_, value) in fields.items()}
    hints = {name: hint for name, (hint, _) in fields.items()}
    return type(Packed)("Purse", (base,), {"__annotations__": hints, "__module__": "g", **defaults})


@pytest.fixture(params=["component", "resource", "snapshot", "persistent"])
def carry(request, tmp_path):
    """Stores a value with one version of a game, and reads it with the next."""
    path, way = tmp_path / "game.save", request.param

    def build(version, *types):
        game = Game(size=(8, 8), renderer="sdl", version=version)
        game.register(*types)
        game.resource(Saves).folder = tmp_path
        return game

    def carry(value, cls, migrate=lambda migration: None):
        old, new = build(1, type(value)), build(2, cls)
        migrate(new.resource(Saves).migrate(1))
        entity = old.world.spawn(*[value] * (way in ("component", "snapshot")))
        if way == "persistent":
            (tmp_path / "persistent.data").unlink(missing_ok=True)
            old.add_resource(type(value)(), persist=True)
            old.add_system(lambda world: old.add_resource(value))
            old.run(ticks=1)
            new.add_resource(cls(), persist=True)
            try:
                new.run(ticks=0)
            except UserWarning as warning:
                raise SaveError(str(warning)) from None
        elif way == "snapshot":
            new.world.restore(old.world.snapshot())
        else:
            old.add_resource(*[value] * (way == "resource"))
            old.save(path)
            new.load(path)
        return new.world.try_get(entity, cls) or new.resource(cls)

    return carry


pytestmark = pytest.mark.filterwarnings("error:.*cannot be read", "ignore:.*is copied")


@pytest.mark.parametrize(("before", "after"), [(plain, plain), (packed, packed), (plain, packed)])
def test_a_field_that_seems_renamed_needs_a_word(carry, before, after):
    old, new = before(coins=(int, 0))(7), after(gold=(int, 0))
    with pytest.raises(SaveError, match=r"coins.*gold"):
        carry(old, new)
    assert carry(old, new, lambda m: m.rename_field("Purse", "coins", "gold")).gold == 7
    assert carry(old, new, lambda m: m.drop_field("Purse", "coins")).gold == 0
    assert carry(old, after(weight=(float, 0.0))).weight == 0


@pytest.mark.parametrize("kind", [plain, packed])
def test_in_revision_1_the_value_tells_a_fields_type(path, seal, refused, kind):
    old = Game()
    old.world.spawn(kind(coins=(int, 0))(7))
    old.save(path)
    data = path.read_bytes()
    state = msgpack.decode(data[56 + int.from_bytes(data[12:16], "little") :])
    seal(msgpack.encode(state | {"revision": 1, "types": {}}))
    (game := Game(renderer="sdl")).register(kind(gold=(int, 0)))
    refused(game, "coins.*gold")
    (game := Game()).register(kind(weight=(float, 0)))
    game.load(path)


def test_a_subclass_of_the_engines_is_held_to_its_own_fields(path, refused):
    old = Game()
    old.world.spawn(packed(Timer, coins=(int, 0))(1))
    old.save(path)
    (game := Game(renderer="sdl")).register(packed(Timer, gold=(int, 0)))
    refused(game, "coins.*gold")


@pytest.mark.parametrize(
    ("before", "value", "after"),
    [
        (int, 7, str),
        (float, 0.5, int),
        ("list[int]", [7], list[str]),
        (dict[str, int], {"a": 7}, dict[str, str]),
        (tuple[int, int], (1, 2), tuple[int, int, int]),
        (str, "iron", Literal["brass"]),
    ],
)
def test_a_value_that_no_longer_fits_its_annotation_needs_converting(carry, before, value, after):
    with pytest.raises(SaveError, match=r"Purse\.key"):
        carry(plain(key=(before, None))(value), plain(key=(after, None)))


def test_a_converted_value_loads(carry):
    def migrate(migration):
        migration.convert("Purse", lambda old: {"key": str(old["key"])})

    assert carry(plain(key=(int, 0))(7), plain(key=(str, "")), migrate).key == "7"


@pytest.mark.parametrize(
    ("before", "value", "after"),
    [
        (int, 7, float),
        (int, 7, int | None),
        (list, [7], list[int]),
        (int, 7, "NotImportedHere"),
        (Optional[int], 7.5, "None | int"),  # noqa: UP045
    ],
)
def test_a_wider_or_respelt_annotation_needs_nothing(carry, before, value, after):
    assert carry(plain(key=(before, None))(value), plain(key=(after, None))).key == value


def test_no_checksum_depends_on_an_annotation():
    games = Game(), Game()
    for game, hint in zip(games, (int, float), strict=True):
        game.world.spawn(plain(key=(hint, 0))(7))
    assert games[0].checksum() == games[1].checksum()


def test_a_flags_members_are_known_by_name(carry):
    def holding(flag):
        return plain(can=(flag, flag(0)))

    was, now = Flag("Can", "FLY SWIM DIG"), Flag("Can", "RUN FLY SWIM DIG")
    assert carry(holding(was)(was.FLY | was.DIG), holding(now)).can == now.FLY | now.DIG

    def migrate(migration):
        migration.rename_field("Can", "FLY", "SOAR").drop_field("Can", "DIG")

    now = Flag("Can", "SWIM SOAR")
    with pytest.raises(SaveError, match=r"Can\.FLY"):
        carry(holding(was)(was.FLY), holding(now))
    assert carry(holding(was)(was.FLY | was.DIG), holding(now), migrate).can == now.SOAR

    was, now = IntFlag("Can", "FLY"), IntFlag("Can", "RUN FLY")
    assert carry(holding(was)(was.FLY | 64), holding(now)).can == now.FLY | 64
