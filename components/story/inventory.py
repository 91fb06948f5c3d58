"""What an actor, or the whole party, carries."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from tickwork.core import checks
from tickwork.core.errors import BadType, BadValue, suggest
from tickwork.ecs.watched import Rule, Validated


class _Held(Mapping[str, int]):
    """Read-only, since a change in place would pass by the checks."""

    def __init__(self, quantities: dict[str, int]) -> None:
        self._quantities = quantities

    def __getitem__(self, item: str) -> int:
        return self._quantities[item]

    def __setitem__(self, item: str, quantity: object) -> None:
        raise BadType(f"Inventory.items is read-only: write inventory[{item!r}] = {quantity!r}")

    def __delitem__(self, item: str) -> None:
        self[item] = 0

    def __iter__(self) -> Iterator[str]:
        return iter(self._quantities)

    def __len__(self) -> int:
        return len(self._quantities)

    def __repr__(self) -> str:
        return repr(self._quantities)


def _quantities(what: str, value: Any) -> _Held:
    if not isinstance(value, Mapping):
        raise BadType(f"{what} must be quantities by name, such as {{'key': 1}}, not {value!r}")
    checked = {checks.text("an item", item): _quantity(item, n) for item, n in value.items()}
    return _Held({item: quantity for item, quantity in checked.items() if quantity})


def _quantity(item: str, value: Any) -> int:
    return checks.whole(f"the quantity of {item!r}", value, low=0)


@dataclass
class Inventory(Validated):
    """Items by name: a component, or a resource for the whole game. A quantity of 0 is not held."""

    items: Mapping[str, int] = field(default_factory=dict)
    """The quantities of what is held, in the order that it was got. Assign it only whole."""

    _rules: ClassVar[dict[str, Rule]] = {"items": _quantities}

    def __getitem__(self, item: str) -> int:
        return self.items.get(checks.text("an item", item), 0)

    def __setitem__(self, item: str, quantity: int) -> None:
        self.items = {**self.items, checks.text("an item", item): quantity}

    def __contains__(self, item: str) -> bool:
        return self[item] > 0

    def __iter__(self) -> Iterator[str]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)

    def _unsaved(self) -> dict[str, Any]:
        return {"items": dict(self.items)}

    def give(self, item: str, quantity: int = 1) -> None:
        """Add some of an item."""
        self[item] += _quantity(item, quantity)

    def take(self, item: str, quantity: int = 1) -> None:
        """Remove some of an item. It is an error to take more than there is."""
        if _quantity(item, quantity) > (held := self[item]):
            hint = "" if held else suggest(item, self)
            raise BadValue(f"cannot take {quantity} of {item!r}: the inventory has {held}{hint}")
        self[item] -= quantity
