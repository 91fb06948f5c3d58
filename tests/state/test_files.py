"""Damaged files, limits, full disks and crashes."""

import contextlib
import random
import signal
import struct
import subprocess
import sys
import tracemalloc

import msgspec
import pytest

import tickwork as tw

encode, decode = msgspec.msgpack.encode, msgspec.msgpack.decode


def damaged(data, chance):
    data, at = bytearray(data), chance.randrange(len(data))
    match chance.randrange(6):
        case 0:
            del data[at:]
        case 1:
            data.insert(at, chance.randrange(256))
        case 2:
            data[at] ^= 255
        case _:
            data[at] ^= 1 << chance.randrange(8)
    return bytes(data)


def test_any_damage_is_refused(sample, path):
    game, chance = sample.played(), random.Random(1)
    before = game.checksum()
    for _ in range(400):
        path.write_bytes(damaged(sample.data, chance))
        with pytest.raises(tw.SaveError, match=r"game\.save"):
            game.load(path)
    assert game.checksum() == before
    game.step(draw=True)


def places(node):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(value, dict | list):
            yield from places(value)


@pytest.mark.parametrize("seed", range(2))
def test_damage_under_true_hashes_loads_whole_or_not_at_all(sample, path, seal, seed):
    chance, game, outcomes = random.Random(seed), sample.played(), set()
    for _ in range(200):
        state = decode(sample.state)
        node, key = chance.choice(list(places(state)))
        if isinstance(node[key], bytes) and node[key]:
            node[key] = damaged(node[key], chance)
        elif chance.random() < 0.4:
            del node[key]
        else:
            node[key] = chance.choice([None, -1, 0, 3, 2**62, "", "<f4", "|O", b"", [], {}])
        seal(encode(state))
        before = game.checksum()
        try:
            game.load(path)
        except tw.SaveError:
            assert game.checksum() == before
            game.step(draw=True)
            outcomes.add("refused")
            continue
        outcomes.add("loaded")
        loaded = game.checksum()
        # Play can reach values that the engine then stops at, such as a speed of 1e300.
        with contextlib.suppress(tw.TickworkError):
            game.step(2, draw=True)
        game.load(path)
        assert game.checksum() == loaded
        path.write_bytes(sample.data)
        game.load(path)
    assert outcomes == {"refused", "loaded"}


def test_the_cause_is_named(sample, path, seal, refused):
    game, data = sample.build(), sample.data
    refused(game, "No such file|cannot find")
    for cause, content in {
        "empty": b"",
        "not a Tickwork save": b"\x89PNG" + data,
        "truncated": data[:-1],
        "altered": data + b"\0",
        "hash": data[:-1] + b"?",
        "newer": data[:8] + b"\2" + data[9:],
        "limit": data[:16] + struct.pack("<Q", 1 << 40) + data[24:],
    }.items():
        path.write_bytes(content)
        refused(game, cause)
    seal(encode({"revision": 1000, "rooms": "reshaped"}))
    refused(game, "newer Tickwork")


def test_parts_that_the_engine_has_gained_and_hints_that_it_has_lost(sample, path, seal):
    state, game = decode(sample.state), sample.build()
    del state["parts"]["Time"], state["rooms"]["main"]["parts"]["Physics"]
    state["rooms"]["main"]["hints"] = {"retired": b"?"}
    seal(encode(state))
    game.load(path)
    assert (game.resource(tw.Time).tick, game.resource(tw.Physics).gravity) == (0, (0, 0))
    assert game.resource(sample.Score).points == 70


@pytest.mark.parametrize(
    "fault", ["deep", "very deep", "false length", "entities", "columns", "values"]
)
def test_limits_refuse_in_bounded_memory(sample, path, seal, fault):
    state, game = decode(sample.state), tw.Game(size=(8, 8))
    game.register(sample.Hero, sample.Heat, sample.Pack, sample.Score)
    room = state["rooms"]["cave"]
    if fault == "entities":
        room["entities"] = struct.pack("<2q", 100, 1 << 36)
    elif fault == "columns":
        room["entities"] = ids = struct.pack("<2q", 100, 100_000)
        arrays = {str(n): ["|u1", 0, b"\0"] for n in range(5000)}
        room["components"] = {"Pack": {"entities": ids, "arrays": arrays}}
    else:
        state["resources"]["Score"] = {
            "deep": lambda: b"\x91" + b"\x92\0" * 70 + b"\0",
            "very deep": lambda: b"\x91" + b"\x92\0" * 500_000 + b"\0",
            "false length": lambda: b"\xdd\x10\0\0\0",
            "values": lambda: b"\xdd\x02\0\0\0" + b"\x90" * (32 << 20),
        }[fault]()
    seal(encode(state))
    tracemalloc.start()
    try:
        with pytest.raises(tw.SaveError, match=r"nests|malformed|max_entities|limit"):
            game.load(path)
        assert tracemalloc.get_traced_memory()[1] < 3 * path.stat().st_size + (16 << 20)
    finally:
        tracemalloc.stop()


def test_a_full_disk_leaves_the_earlier_save(sample, path):
    resource = pytest.importorskip("resource")
    game, limits = sample.played(), resource.getrlimit(resource.RLIMIT_FSIZE)
    path.write_bytes(b"earlier")
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))  # a real write that fails part way
    try:
        with pytest.raises(tw.SaveError, match="was not saved"):
            game.save(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert path.read_bytes() == b"earlier"
    assert list(path.parent.iterdir()) == [path]


CRASH = """
import resource, signal, sys, tickwork
game = tickwork.Game()
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)  # the system kills it at its 1000th byte
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
game.save(sys.argv[1])
"""


def test_a_process_killed_in_mid_save_leaves_the_earlier_save_and_no_pile(sample, path):
    pytest.importorskip("resource")
    path.write_bytes(sample.data)
    for _ in range(2):
        assert subprocess.run([sys.executable, "-Bc", CRASH, path]).returncode == -signal.SIGXFSZ
        assert path.read_bytes() == sample.data
        assert [each.stat().st_size for each in path.parent.iterdir() if each != path] == [1000]
    sample.build().save(path)
    assert list(path.parent.iterdir()) == [path]
