"""What games may rely on. docs/compatibility.md says which changes are allowed."""

import re
from pathlib import Path

from public_api import SNAPSHOT, surface

import tickwork
import tickwork.testing


def test_no_promise_is_broken():
    gone = set(SNAPSHOT.read_text(encoding="utf-8").splitlines()) - set(surface())
    assert not gone, "released games may use these"


def test_nothing_becomes_public_by_accident():
    new = set(surface()) - set(SNAPSHOT.read_text(encoding="utf-8").splitlines())
    assert not new, "make these private, or promise them: python tests/fixtures/public_api.py"


def test_the_reference_has_each_name_once():
    pages = (Path(__file__).parent.parent / "docs" / "reference").glob("*.md")
    listed = re.findall(r"(?m)^::: (.+)$", "".join(p.read_text(encoding="utf-8") for p in pages))
    public = [f"{m.__name__}.{name}" for m in (tickwork, tickwork.testing) for name in m.__all__]
    assert sorted(listed) == sorted(public)
