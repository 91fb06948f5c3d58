import hashlib
import runpy
import struct
from pathlib import Path
from types import SimpleNamespace

import pytest

from tickwork import SaveError

FIXTURES = Path(__file__).parent.parent / "fixtures"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.save"


@pytest.fixture(scope="session")
def sample():
    """The game behind the kept save, with the save's bytes as `data`."""
    names = runpy.run_path(str(FIXTURES / "sample_game.py"), run_name="sample")
    data = (FIXTURES / "format-1" / "sample.save").read_bytes()
    return SimpleNamespace(
        **names, data=data, state=data[56 + int.from_bytes(data[12:16], "little") :]
    )


@pytest.fixture
def seal(path):
    """Writes a state with true hashes, as docs/save-format.md lays a file out."""

    def seal(state, label=b"\x80"):
        hashes = (hashlib.sha256(part).digest()[:16] for part in (label, state))
        head = struct.pack("<8sIIQ16s16s", b"TICKSAVE", 1, len(label), len(state), *hashes)
        path.write_bytes(head + label + state)

    return seal


@pytest.fixture
def refused(path):
    """Checks that a game refuses the file for a cause, and is none the worse."""

    def refused(game, cause):
        before = game.checksum()
        with pytest.raises(SaveError, match=cause):
            game.load(path)
        assert game.checksum() == before
        game.step(draw=True)

    return refused
