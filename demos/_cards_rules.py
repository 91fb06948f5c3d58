"""The rules of cards: what a card or a foe's move does. Nothing here is drawn."""

from dataclasses import dataclass, field

from tickwork import Random, World

HEALTH, ENERGY, HAND, LARGEST_HAND, REST = 50, 3, 5, 9, 15
FIGHTS = (
    ("slime",),
    ("bat", "slime"),
    ("toadstool", "bat"),
    ("slime", "toadstool", "bat"),
    ("king",),
)
STARTERS = ("strike",) * 4 + ("guard",) * 4 + ("ember", "ember", "hex", "twin_blades")
KEYWORDS = {
    "block": "Stops that much damage, until the next turn.",
    "burn": "Hurts through Block at the start of each turn, then falls by 1.",
    "weak": "Attacks deal a third less damage for that many turns.",
    "might": "Adds to the damage of every hit, for the whole fight.",
}


# cards.toml and foes.toml are read into these three.
@dataclass
class Move:
    damage: int = 0
    hits: int = 1
    everyone: bool = False  # whether it strikes every foe
    bash: bool = False  # whether its damage is the user's Block
    burn: int = 0
    stoke: bool = False  # whether it then doubles the target's Burn
    weak: int = 0
    block: int = 0
    might: int = 0
    heal: int = 0
    draw: int = 0
    energy: int = 0

    @property
    def hostile(self) -> bool:
        return bool(self.damage or self.bash or self.burn or self.weak)

    @property
    def aimed(self) -> bool:
        """Whether its card is dropped on a foe, rather than anywhere on the board."""
        return self.hostile and not self.everyone


@dataclass
class Design:
    title: str
    cost: int
    text: str
    effect: Move
    keyword: str = ""


@dataclass
class Breed:
    title: str
    health: int
    height: int
    moves: list[Move]


@dataclass
class Fighter:
    health: int
    most: int
    block: int = 0
    burn: int = 0
    weak: int = 0
    might: int = 0

    def damage(self, move: Move) -> int:
        """Of each hit."""
        full = (self.block if move.bash else move.damage) + self.might
        return full - full // 3 if self.weak else full


class Hero: ...


@dataclass
class Foe:
    moves: list[Move]  # the next one first


@dataclass
class Run:
    deck: list[str] = field(default_factory=lambda: list(STARTERS))
    fight: int = 1
    pile: list[str] = field(default_factory=list)
    discards: list[str] = field(default_factory=list)
    energy: int = ENERGY
    owed: int = 0  # cards still to be dealt
    waiting: list[int] = field(default_factory=list)  # who has yet to begin a turn, the hero last
    pause: int = 0  # ticks until the next card is dealt, or the next of those moves
    over: bool = False  # whether the fight is

    @property
    def progress(self) -> tuple[int, int]:
        return self.fight, len(FIGHTS)

    @property
    def left(self) -> int:
        return len(self.pile)

    @property
    def spent(self) -> int:
        return len(self.discards)

    @property
    def my_turn(self) -> bool:
        return not (self.waiting or self.over)

    def draw(self, random: Random) -> str | None:
        if not self.pile:
            self.pile, self.discards = random.sample(self.discards, len(self.discards)), []
        return self.pile.pop() if self.pile else None


@dataclass(frozen=True)
class Felt:
    """The event for something happening to a fighter. `kind` is the name of its icon."""

    entity: int
    kind: str
    amount: int


def perform(world: World, user: int, move: Move, targets: list[int]) -> None:
    """The same for a card as for a foe's move."""
    me = world.get(user, Fighter)
    healed = min(move.heal, me.most - me.health)
    me.block, me.might, me.health = me.block + move.block, me.might + move.might, me.health + healed
    felt = [(user, "block", move.block), (user, "might", move.might), (user, "heal", healed)]
    for target in targets:
        them = world.get(target, Fighter)
        for _ in range(move.hits if move.damage or move.bash else 0):
            stopped = min(them.block, me.damage(move))
            wound = me.damage(move) - stopped
            them.block, them.health = them.block - stopped, max(them.health - wound, 0)
            felt += [(target, "block", -stopped), (target, "sword", -wound)]
        lit = move.burn + (them.burn + move.burn) * move.stoke
        them.burn, them.weak = them.burn + lit, them.weak + move.weak
        felt += [(target, "burn", lit), (target, "weak", move.weak)]
    for entity, kind, amount in felt:
        if amount:
            world.emit(Felt(entity, kind, amount))


def begin_turn(world: World, entity: int) -> None:
    fighter = world.get(entity, Fighter)
    fighter.block = 0
    if fighter.burn:
        world.emit(Felt(entity, "burn", -fighter.burn))
        fighter.health, fighter.burn = max(fighter.health - fighter.burn, 0), fighter.burn - 1


def end_turn(fighter: Fighter) -> None:
    fighter.weak = max(fighter.weak - 1, 0)
