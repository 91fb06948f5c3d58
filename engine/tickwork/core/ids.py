"""Telling the ids that `build` hands out from other numbers."""


class BuiltId(int):
    """An entity's id, as `build` gets it in a room that an older save may lack.

    If that save uses the id, a load gives the entity another, and changes each of these to match.
    """

    __slots__ = ()
    _immutable = True
