"""Saving on Windows and macOS, whose ways are faked here."""

import errno
import os
import sys
from types import SimpleNamespace

import pytest

from tickwork import Game, Position, TickworkError
from tickwork.core import atomic


@pytest.fixture
def windows(monkeypatch):
    """`os.replace` fails with each of `errors` in turn, as `MoveFileExW` reports them."""
    fake, real = SimpleNamespace(errors=[], waited=[]), os.replace

    def replace(source, target):
        if fake.errors:
            (error := PermissionError(errno.EACCES, "in use")).winerror = fake.errors.pop(0)
            raise error
        real(source, target)

    monkeypatch.setattr(os, "replace", replace)
    monkeypatch.setattr(atomic, "time", SimpleNamespace(sleep=fake.waited.append))
    return fake


def test_a_save_waits_for_a_scanner_to_let_go(tmp_path, windows):
    (game := Game()).save(path := tmp_path / "slot.save")
    game.world.spawn(Position())
    windows.errors += 32, 5, 33
    game.save(path)
    (other := Game()).load(path)
    assert (other.world.count(Position), len(windows.waited)) == (1, 3)


@pytest.mark.parametrize(("errors", "most"), [([32] * 99, 1), ([19], 0), ([None], 0)])
def test_a_lasting_refusal_is_reported_and_the_old_save_stays(tmp_path, windows, errors, most):
    (game := Game()).save(path := tmp_path / "slot.save")
    old = path.read_bytes()
    game.world.spawn(Position())
    windows.errors += errors
    with pytest.raises(TickworkError, match="in use"):
        game.save(path)
    assert sum(windows.waited) <= most
    assert (path.read_bytes(), [*tmp_path.glob("*.partial")]) == (old, [])


@pytest.mark.parametrize("supported", [True, False])
def test_macos_is_asked_to_empty_the_drives_cache(tmp_path, monkeypatch, supported):
    calls, path = [], tmp_path / "slot.save"

    def fcntl(descriptor, command):
        if not supported:
            raise OSError(errno.ENOTSUP, "a network's folder")
        calls.append((command, path.exists()))

    monkeypatch.setattr(atomic, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setitem(sys.modules, "fcntl", SimpleNamespace(fcntl=fcntl, F_FULLFSYNC=51))
    monkeypatch.setattr(os, "fsync", lambda _: calls.append(("fsync", path.exists())))
    atomic.write(path, b"whole")
    assert calls[0] == (51 if supported else "fsync", False)
    assert {command for command, _ in calls} == {calls[0][0]}
    assert path.read_bytes() == b"whole"
