"""No file leaves its text's encoding to the machine."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
FOLDERS = "engine", "assets", "components", "demos", "systems", "tests", "tools"


def assumes_an_encoding(call):
    """Ruff's rule for this passes over any path whose type it cannot see, and subprocesses."""
    named = {each.arg: ast.unparse(each.value) for each in call.keywords}
    function, given = ast.unparse(call.func), list(map(ast.unparse, call.args))
    if "encoding" in named:
        return False
    if function.endswith((".read_text", ".write_text")):
        return len(given) <= function.endswith(".write_text")
    # A path's `open` takes only a mode, where those of os, wave and Pillow take a file first.
    on_path = function.endswith(".open") and set("".join(given[:1])) <= set("'rwxabt+")
    if function == "open" or on_path:
        modes = given if on_path else given[1:]
        return "b" not in named.get("mode", "".join(modes[:1]))
    return named.get("text") == "True"


def lines_that_assume(source):
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    return [call.lineno for call in calls if assumes_an_encoding(call)]


def test_the_check_tells_text_from_bytes():
    wrong = "p.read_text()", "p.write_text(t)", "open(b)", "p.open('w')", "run(c, text=True)"
    right = "p.read_text('utf-8')", "open(p, 'rb')", "p.open('wb')", "Image.open('a.gif')"
    assert lines_that_assume("\n".join(wrong + right)) == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("folder", FOLDERS)
def test_text_is_read_and_written_in_a_named_encoding(folder):
    found = [
        f"{path}:{line}"
        for path in (ROOT / folder).rglob("*.py")
        for line in lines_that_assume(path.read_bytes())
    ]
    assert found == []
