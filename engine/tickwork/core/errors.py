"""The errors a game can cause. Each is also the built-in exception it resembles."""

from collections.abc import Iterable


class TickworkError(Exception):
    """The base of every error that Tickwork raises for a mistake in a game or its files."""

    def __str__(self) -> str:
        return Exception.__str__(self)  # KeyError would put quotes round the message


class BadValue(TickworkError, ValueError):
    """A value of the right type that cannot be used."""


class BadType(TickworkError, TypeError):
    """A value of the wrong type."""


class BadField(TickworkError, AttributeError):
    """A field that the component or resource does not have."""


class NotFound(TickworkError, KeyError):
    """An entity, component, resource, asset or name that is not there."""


class Refused(TickworkError, RuntimeError):
    """A call that cannot be made at this moment, or on this machine."""


class WorldFull(TickworkError, RuntimeError):
    """The game holds as many entities as `Game(max_entities=...)` allows."""


def blame(error: TickworkError, entity: int) -> TickworkError:
    """The same error, naming the entity that caused it."""
    return type(error)(f"entity {entity}: {error}")


def suggest(name: object, known: Iterable[str]) -> str:
    """The end of a message: the nearest right name, or all of them when they are few."""
    names = sorted(known)
    listing = f"; there is {', '.join(map(repr, names))}" if 0 < len(names) <= 20 else ""
    return near_miss(name, names) or listing


def near_miss(name: object, known: Iterable[str]) -> str:
    """The end of a message if `name` looks like a slip for a right name, or else nothing."""
    import difflib  # slow to import, and only a failing call needs it

    folded = {option.lower(): option for option in sorted(known)}
    close = difflib.get_close_matches(str(name).lower(), folded, n=1)
    return f"; did you mean {folded[close[0]]!r}?" if close else ""
