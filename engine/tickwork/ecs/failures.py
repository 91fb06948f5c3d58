"""Running every callback even if one raises, and then raising the first error."""

from collections.abc import Callable
from typing import Any, Self


class Failures:
    """Keeps the first error from its calls, and raises it at the end of a `with`."""

    _first: Exception | None = None

    def call(self, function: Callable[..., object], *arguments: Any) -> None:
        """Call a function, and go on whatever it raises."""
        try:
            function(*arguments)
        except RecursionError:
            raise  # going on at every depth would take for ever
        except Exception as error:
            if self._first is None:
                self._first = error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: object, trace: object) -> None:
        if self._first is not None and kind is None:
            raise self._first
