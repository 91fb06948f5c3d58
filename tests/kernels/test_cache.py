"""The cache of compiled loops, with a small loop of its own."""

import errno
import os
import sys
import tempfile

import numpy as np
import pytest

numba = pytest.importorskip("numba")

from tickwork.core import atomic  # noqa: E402
from tickwork.kernels import cache, processors  # noqa: E402
from tickwork.kernels.jit import LONGS, kernel  # noqa: E402

STEP = 1


def stepped(numbers):
    return numbers[0] + STEP


def start():
    """What the loop gives in a new run, and whether that had to compile it."""
    cache._stamp.cache_clear()
    loop = kernel(LONGS)(stepped)
    return loop(np.array([41])), bool(loop.stats.cache_misses)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setitem(os.environ, "NUMBA_CACHE_DIR", str(tmp_path))
    numba.config.reload_config()
    monkeypatch.setattr(tempfile, "TemporaryFile", None)  # on Windows it can try for hours
    yield tmp_path / "tickwork"
    monkeypatch.undo()
    numba.config.reload_config()


def test_a_damaged_file_is_compiled_again_and_mended(folder):
    assert [start(), start()] == [(42, True), (42, False)]
    (path,) = folder.iterdir()
    whole = path.read_bytes()
    code = whole.index(b"\x7fELF") + 99 if b"\x7fELF" in whole else len(whole) // 2
    for damaged in b"", whole[:99], whole[:code] + b"\xcc" * 200 + whole[code + 200 :]:
        path.write_bytes(damaged)
        assert [start(), start()] == [(42, True), (42, False)]


def test_a_cache_that_cannot_be_written_is_done_without(folder):
    folder.touch()
    assert start() == (42, True)


def test_a_full_disk_stops_nothing_and_leaves_nothing(folder, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(atomic, "sync", full)
    assert start() == (42, True)
    assert not [*folder.iterdir()]


def test_a_loop_is_compiled_again_when_a_number_that_it_imports_changes(folder, monkeypatch):
    start()
    monkeypatch.setitem(globals(), "STEP", 2)
    assert start() == (43, True)


def test_a_frozen_game_takes_the_loops_that_came_with_it(folder, tmp_path, monkeypatch):
    (shipped := tmp_path / processors.FOLDER / [*processors.targets()][-1]).mkdir(parents=True)
    monkeypatch.setattr(cache.LoopCache, "export_to", shipped)
    start()
    next(folder.glob("*.loop")).unlink()
    monkeypatch.setattr(sys, "_MEIPASS", str(tmp_path), raising=False)
    monkeypatch.setattr(processors, "shipped_folders", processors.shipped_folders.__wrapped__)
    assert start() == (42, False)


def test_an_old_processor_is_not_given_loops_that_it_cannot_run(monkeypatch):
    monkeypatch.setattr(sys, "_MEIPASS", "bundle", raising=False)
    monkeypatch.setattr("platform.machine", lambda: "AMD64")
    features = dict.fromkeys(processors.targets()["x86-64-v3"], True)
    monkeypatch.setattr("llvmlite.binding.get_host_cpu_features", lambda: features)
    folders = processors.shipped_folders.__wrapped__
    assert [each.name for each in folders()] == ["x86-64-v3", "x86-64"]
    features["avx2"] = False
    assert [each.name for each in folders()] == ["x86-64"]
