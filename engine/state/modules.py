"""Finding a game's own types by the name of their module."""

import sys

from tickwork.ecs.errors import BadType
from tickwork.state.writing import is_savable


def types_in(name: str) -> list[type]:
    """The classes that a module defines and a save could name. Nothing is imported."""
    if name not in sys.modules:
        raise BadType(f"register takes classes, or an imported module's __name__, not {name!r}")
    classes = (each for each in vars(sys.modules[name]).values() if isinstance(each, type))
    return [cls for cls in classes if cls.__module__ == name and is_savable(cls)]
