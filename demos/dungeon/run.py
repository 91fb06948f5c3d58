"""What the plugins share: the five floors, the run so far, and the player's settings."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tickwork import Time

WIDTH, HEIGHT, TILE = 640, 360, 24
PAVING, DECALS, STAINS, SHADE, WALLS, ACTORS, SHOTS, SPARKS = range(-5, 3)  # each one's z
SLOT = "Run"


class Hall(NamedTuple):
    """What sets one floor apart."""

    name: str
    sheet: str
    dusk: str  # the ambient light
    glow: str  # of its pools and crystals
    growth: int  # its frame of "glowing": crystals, toadstools or candles
    crowd: int  # foes at once, while a beacon is being lit
    mix: tuple[int, ...]  # the share of each breed
    warden: bool = False


HALLS = (
    Hall("The Crypt", "crypt", "#8890ff", "#70ffd8", 2, 80, (62, 14, 18, 4, 2, 0)),
    Hall("The Grotto", "grotto", "#70b8e8", "#60e8ff", 1, 160, (52, 26, 12, 6, 3, 1)),
    Hall("The Forge", "forge", "#c888c8", "#ff9030", 0, 240, (34, 18, 32, 11, 3, 2), warden=True),
    Hall("The Frozen Vault", "vault", "#7888f0", "#a0f0ff", 0, 330, (28, 28, 32, 6, 3, 3)),
    Hall("The Throne", "throne", "#9880f0", "#ffd070", 0, 450, (28, 24, 34, 8, 3, 3), warden=True),
)


@dataclass
class Run:
    """One descent. Two players share their level and their perks."""

    players: int = 0  # 0 when no run is under way
    depth: int = 0
    level: int = 1
    shards: int = 0  # towards the next level
    kills: int = 0
    seconds: float = 0
    perks: dict[str, int] = field(default_factory=dict)
    won: bool = False

    @property
    def hall(self) -> Hall:
        return HALLS[self.depth]

    @property
    def next_level(self) -> int:
        return 12 + 8 * self.level + self.level**2

    @property
    def hearts(self) -> int:
        return 5 + self.rank("Vigour")

    @property
    def power(self) -> float:
        return 1 + 0.25 * self.rank("Might")

    @property
    def clock(self) -> str:
        return f"{int(self.seconds) // 60}:{int(self.seconds) % 60:02}"

    @property
    def summary(self) -> str:
        together = ", two players" if self.players == 2 else ""
        return f"{self.hall.name}, level {self.level}, {self.clock}{together}"

    def rank(self, perk: str) -> int:
        return self.perks.get(perk, 0)


@dataclass
class Settings:
    name: str = ""
    shake: bool = True
    bloom: bool = True


def moving(time: Time) -> bool:
    """False during a hit-stop."""
    return time.dt > 0
