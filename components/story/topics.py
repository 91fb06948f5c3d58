"""`Topics`: an actor's conversation topics."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar

from tickwork.components.values.names import names
from tickwork.ecs.watched import Rule, Validated


def _distinct(what: str, value: Any) -> tuple[str, ...]:
    return tuple(dict.fromkeys(names(what, value)))


@dataclass
class Topics(Validated):
    """An actor's conversation topics by name, each visible or not and performed or not."""

    visible: Sequence[str] = ()
    """Those on offer, in the order that they were shown."""
    _: KW_ONLY
    performed: Sequence[str] = ()
    """Those that have been talked about, whether or not they are still visible."""

    _rules: ClassVar[dict[str, Rule]] = {"visible": _distinct, "performed": _distinct}

    def show(self, *topics: str) -> None:
        """Offer these too."""
        self.visible = (*self.visible, *topics)

    def hide(self, *topics: str) -> None:
        """Stop offering these."""
        hidden = names("the topics", topics)
        self.visible = [topic for topic in self.visible if topic not in hidden]

    def perform(self, *topics: str) -> None:
        """Mark these as talked about."""
        self.performed = (*self.performed, *topics)
