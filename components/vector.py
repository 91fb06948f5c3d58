"""The vectors that the engine hands to a game."""

import pygame


class Vector2(pygame.Vector2):
    """pygame's, except that it lets `pytest.approx` compare it: pygame's own just says False."""

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return super().__eq__(other) if hasattr(other, "__len__") else NotImplemented

    def __ne__(self, other: object) -> bool:
        return not self == other
