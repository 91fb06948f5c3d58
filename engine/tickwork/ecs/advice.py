"""Notes for Python's own exceptions in a system. It is imported only once one has been raised."""

import ast
import dis
import linecache
import re
from collections.abc import Iterable
from types import TracebackType

from tickwork.ecs import wiring
from tickwork.ecs.naming import is_built_in
from tickwork.ecs.selection import QueryRows

_ROWS = "a query's rows begin with the entity"


def advise(error: Exception, function: object, resources: Iterable[object]) -> None:
    """Add a note to what a system or its `when` raised, if the mistake is plain."""
    if (trace := error.__traceback__) is None:
        return
    while trace.tb_next:
        trace = trace.tb_next
    found = _unpacking(error, trace) or _rows(error) or _pygame(error, trace)
    if note := found or _unannotated(error, function, resources):
        error.add_note(note)


def _unpacking(error: Exception, trace: TracebackType) -> str | None:
    if not (isinstance(error, ValueError) and "values to unpack" in str(error)):
        return None
    frame = trace.tb_frame
    at = next(i.positions for i in dis.get_instructions(frame.f_code) if i.offset == trace.tb_lasti)
    try:
        tree = ast.parse("".join(linecache.getlines(frame.f_code.co_filename, frame.f_globals)))
    except (SyntaxError, ValueError):  # the file has been edited since
        return None
    for node in ast.walk(tree):
        match node:
            case (
                ast.For(target=ast.Tuple() as target, iter=ast.Call() as call)
                | ast.comprehension(target=ast.Tuple() as target, iter=ast.Call() as call)
                | ast.Assign(targets=[ast.Tuple() as target], value=ast.Call() as call)
            ) if at and (target.lineno, target.col_offset) == (at.lineno, at.col_offset):
                method, loop = getattr(call.func, "attr", ""), not isinstance(node, ast.Assign)
                names = ", ".join(map(ast.unparse, target.elts))
                rows = method in (("query",) if loop else ("single", "first"))
                if rows and len(target.elts) == len(call.args) and "too many" in str(error):
                    return f"{_ROWS}: write entity, {names}"
    return None


def _rows(error: Exception) -> str | None:
    if isinstance(error, TypeError) and repr(QueryRows.__name__) in str(error):
        return "a query is for one loop: see world.count, world.first or list(world.query(...))"
    if isinstance(error, AttributeError) and type(row := error.obj) is tuple and error.name:
        owners = [part for part in row[1:] if hasattr(type(part), "__dataclass_fields__")]
        owners += [part for part in row[1:] if hasattr(type(part), "_members")]
        if owners and type(row[0]) is int and any(hasattr(type(o), error.name) for o in owners):
            return f"this is a whole row, and {_ROWS}: unpack it, as in `for entity, a in ...`"
    return None


def _pygame(error: Exception, trace: TracebackType) -> str | None:
    if (type(error).__module__, type(error).__name__) != ("pygame", "error"):
        return None
    line = linecache.getline(trace.tb_frame.f_code.co_filename, trace.tb_lineno)
    if re.search(r"\b(event|key|mouse)\.\w+\(", line) and "not initialized" in str(error):
        return "the engine takes pygame's events: give the system `keys: Input`, and ask that"
    if re.search(r"\bdisplay\.\w+\(", line):
        return "the engine keeps the window: spawn a Sprite, or paint on the Canvas after=Draw"
    return None


def _unannotated(error: Exception, function: object, resources: Iterable[object]) -> str | None:
    """For a lone parameter that got the world, and was then used as something else."""
    if not (isinstance(error, AttributeError | TypeError) and re.search(r"\bWorld\b", str(error))):
        return None
    name = wiring.unannotated(function)
    if not name or name.strip("_") in ("", "w", "world"):
        return None
    start = f"{name!r} has no annotation, so it was given the world"
    if missing := re.match(r"'?World'?(?: object)? has no (?:attribute|field) '(\w+)'", str(error)):
        owners = {type(each) for each in resources if missing[1] in dir(each) and _public(each)}
        meant = " or ".join(sorted(f"`{name}: {cls.__name__}`" for cls in owners))
        return f"{start}: write {meant}" if owners else None
    if re.search(r"'World'|not World|world\.World object", str(error)):
        return f"{start}: annotate it with a resource's type, such as Time for time.dt"
    return None


def _public(resource: object) -> bool:
    cls = type(resource)
    return not is_built_in(cls) or hasattr(cls, "_provided") or cls.__name__ == "Game"
