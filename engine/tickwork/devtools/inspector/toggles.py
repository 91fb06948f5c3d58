"""The inspector's toggles and their keyboard shortcuts."""

from dataclasses import dataclass

import pygame

_TOGGLES = {
    pygame.K_F2: "shapes",
    pygame.K_F4: "dirty",
    pygame.K_F6: "paused",
    pygame.K_F8: "picks",
}


@dataclass
class Toggles:
    """Changed by keys and by the panel's buttons alike."""

    open: bool = False
    shapes: bool = False
    dirty: bool = False
    paused: bool = False
    picks: bool = True
    """Whether a click on the picture chooses an entity, rather than reaching the game."""
    steps: int = 0
    """Single ticks that have been asked for and not yet run."""

    def press(self, key: int) -> bool:
        """Act on a key, and say whether it is one of the inspector's just now."""
        if key == pygame.K_F3:
            self.open, self.paused, self.steps = not self.open, False, 0
        elif not self.open and key != pygame.K_F2:
            return False
        elif key == pygame.K_F7:
            self.paused, self.steps = True, self.steps + 1
        elif name := _TOGGLES.get(key):
            setattr(self, name, not getattr(self, name))
            self.steps *= self.paused
        else:
            return False
        return True
