"""What games may rely on. docs/compatibility.md says which changes are allowed."""

import re
from pathlib import Path

from public_api import SNAPSHOT, surface

import tickwork
import tickwork.gym
import tickwork.testing
import tickwork.ui

ROOT = Path(__file__).parent.parent


def lines(path):
    return set(path.read_text(encoding="utf-8").splitlines())


def broken(released, present):
    """The name in each released line that has gone, or that takes less than it did."""
    signatures = dict(line.partition("(")[::2] for line in present)
    for line in released - present:
        name, _, old = line.partition("(")
        kept = iter(signatures.get(name, "").rstrip(")").split(", "))
        wanted = filter(None, old.rstrip(")").split(", "))
        # A parameter may gain a default.
        found = (any(each in (new, new.partition("=")[0]) for new in kept) for each in wanted)
        if not (old and name in signatures and all(found)):
            yield name.removeprefix("tickwork.").removeprefix("$ ").strip()


def test_the_snapshot_is_up_to_date():
    assert set(surface()) == lines(SNAPSHOT), "review, then: python tests/fixtures/public_api.py"


def test_a_released_name_leaves_only_with_an_upgrade_step():
    changelog = (ROOT / "CHANGELOG.md").read_text(encoding="utf-8")
    steps = changelog.partition("### Upgrading")[2].partition("\n##")[0]
    gone = set(broken(lines(SNAPSHOT.with_name("released-api.txt")), lines(SNAPSHOT)))
    gone = {name for name in gone if name.rpartition(".")[0] not in gone}  # a class's own members
    assert not [name for name in gone if f"`{name}`" not in steps]


def test_a_lost_name_or_parameter_is_noticed_and_a_new_parameter_is_not():
    released = {"tickwork.a", "tickwork.b(x, y=1)", "tickwork.c(x)", "$ tickwork run --fast"}
    present = {"tickwork.b(x)", "tickwork.c(x, *, y=1)", "tickwork.d"}
    assert sorted(broken(released, present)) == ["a", "b", "tickwork run --fast"]


def test_the_reference_has_each_name_once():
    pages = (ROOT / "docs" / "reference").glob("*.md")
    listed = re.findall(r"(?m)^::: (.+)$", "".join(p.read_text(encoding="utf-8") for p in pages))
    modules = tickwork, tickwork.ui, tickwork.testing, tickwork.gym
    public = [f"{m.__name__}.{name}" for m in modules for name in m.__all__]
    assert sorted(listed) == sorted(public)
