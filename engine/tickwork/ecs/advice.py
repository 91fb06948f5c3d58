"""Hints for Python's own exceptions in a system, from the exception alone.

It is imported only once one has been raised.
"""

import re
from collections.abc import Iterable, Iterator

from tickwork.ecs import wiring
from tickwork.ecs.keywords import field_hint
from tickwork.ecs.naming import is_built_in
from tickwork.ecs.packed import Packed
from tickwork.ecs.selection import QueryRows

_ROWS = "a query's rows begin with the entity"


def advise(error: Exception, function: object, resources: Iterable[object]) -> None:
    """Add a note to what a system or its `when` raised, if it is a common mistake."""
    found = _rows(error) or _pygame(error) or _misspelt(error)
    if note := found or _unannotated(error, function, resources):
        error.add_note(note)


def _rows(error: Exception) -> str | None:
    if type(error) is ValueError and str(error).startswith("too many values to unpack"):
        return f"if this is a row: {_ROWS}, as in `for entity, a, b in world.query(A, B)`"
    if isinstance(error, TypeError) and repr(QueryRows.__name__) in str(error):
        return "a query is for one loop: see world.count, world.first or list(world.query(...))"
    if isinstance(error, AttributeError) and type(row := error.obj) is tuple and error.name:
        owners = [part for part in row[1:] if hasattr(type(part), "__dataclass_fields__")]
        owners += [part for part in row[1:] if hasattr(type(part), "_members")]
        if owners and type(row[0]) is int and any(hasattr(type(o), error.name) for o in owners):
            return f"this is a whole row, and {_ROWS}: unpack it, as in `for entity, a in ...`"
    return None


def _pygame(error: Exception) -> str | None:
    ours = (type(error).__module__, type(error).__name__) == ("pygame", "error")
    if ours and re.search("video system not initialized|display mode not set", str(error), re.I):
        return (
            "the engine keeps the window and its events: give the system `keys: Input` to read "
            "them, and spawn a Sprite or paint on the Canvas after=Draw to show something"
        )
    return None


def _misspelt(error: Exception) -> str | None:
    """For `Position` and its like, where a check on each write would triple the write's cost."""
    match = re.match(r"'(\w+)' object has no attribute '(\w+)'", str(error))
    if type(error) is not AttributeError or not match:
        return None
    for cls in _subclasses(Packed):
        fields = (member.name for member in cls._members)
        if cls.__name__ == match[1] and (hint := field_hint(cls, match[2], fields)):
            return f"{match[1]} has no field {match[2]!r}{hint}"
    return None


def _subclasses(base: type[Packed]) -> Iterator[type[Packed]]:
    for cls in base.__subclasses__():
        yield cls
        yield from _subclasses(cls)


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
