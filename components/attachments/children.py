"""`Children`: entities that are spawned with their parent."""

from collections.abc import Iterator

from tickwork.components.attachments.attached import Attached
from tickwork.components.position import Position
from tickwork.core import checks
from tickwork.core.errors import BadType, BadValue
from tickwork.ecs.bundles import Bundle, Nested, Parts, owned, traits


class Children(Nested):
    """In a bundle, spawns each of `bundles` as an `Attached` child, its `Position` as the offset.

    It is not kept as a component: ask `world.children(entity)`. Several in one bundle add up.
    `inherit_angle` is given to each child's `Attached`.
    """

    def __init__(self, *bundles: object, inherit_angle: bool = True) -> None:
        inherit_angle = checks.flag("Children.inherit_angle", inherit_angle)
        super().__init__([_linked(bundle, inherit_angle) for bundle in bundles])

    def __repr__(self) -> str:
        return f"Children({', '.join(repr(tuple(parts.values())) for parts in self._members)})"

    def _companions(self) -> Bundle:
        return (Position(),)

    @staticmethod
    def _link(parts: Parts, parent: int) -> Bundle:
        (link := parts[Attached].__copy__()).parent = parent
        return tuple((parts | {Attached: link}).values())


def _linked(bundle: object, inherit_angle: bool) -> Parts:
    if isinstance(bundle, list | Iterator):
        raise BadType(
            "Children takes each child as an argument, not a list: write Children(*bundles)"
        )
    parts = owned(bundle if type(bundle) is tuple else (bundle,))
    if Attached in parts:
        raise BadValue(
            "Children attaches each bundle itself, so one cannot have an Attached: give the "
            "offset as its Position"
        )
    at = parts.setdefault(Position, Position())
    parts[Attached] = Attached(0, at.x, at.y, angle=at.angle, inherit_angle=inherit_angle)
    # Packed components are otherwise copied only into their rows.
    return {cls: part.__copy__() if traits(cls).packed else part for cls, part in parts.items()}
