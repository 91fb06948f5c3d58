"""Finish the platformer by its keys alone. Run as a program, this makes the recording again."""

from pathlib import Path

from tickwork import Input, Platformer, Position, Velocity
from tickwork.demos import platformer
from tickwork.demos.platformer import Guard, Hero, Patrol, Progress, Shuttle
from tickwork.testing import record

RECORDING = Path(__file__).with_name("platformer.replay")


class Bot:
    """Each move yields the keys to hold, tick by tick. Places are in columns of tiles."""

    def __init__(self, game):
        self.game, self.world, self.left = game, game.world, 0
        _, _, self.at, self.velocity, self.legs = self.world.single(
            Hero, Position, Velocity, Platformer
        )

    def towards(self, column):
        gap = self.left + (column + 0.5) * 16 - self.at.x - self.velocity.x * 0.06
        return set() if abs(gap) < 3 else {"right" if gap > 0 else "left"}

    def run(self, column):
        while keys := self.towards(column):
            yield keys

    def jump(self, column):
        yield from self.wait(lambda: self.legs.on_ground)
        for _ in range(8):
            yield {"space"} | self.towards(column)
        while not self.legs.on_ground:
            yield self.towards(column) | ({"space"} if self.velocity.y < 0 else set())
        yield set()

    def wait(self, done):
        while not done():
            yield set()

    def shuttle(self, column):
        return next(
            at for _, way, at in self.world.query(Shuttle, Position) if way.x // 16 == column
        )

    def stomp(self, column):
        beetles = self.world.query(Patrol, Position)
        foe, _, at = next(each for each in beetles if each[1].left < 16 * column < each[1].right)
        while at.x - self.at.x > 50:
            yield {"right"}
        while self.world.alive(foe):
            lead = at.x + 0.1 * self.world.get(foe, Velocity).x
            yield {"space"} | self.towards(lead / 16 - 0.5)
        yield from self.wait(lambda: self.legs.on_ground)

    def climb(self, column):
        yield from self.run(column)
        while not self.legs.on_ladder:
            yield {"up"}
        while self.legs.on_ladder:
            yield {"up"}

    def duel(self):
        """Close in on the guard of this floor, and swing whenever it is in reach."""
        guards = self.world.query(Guard, Position)
        foe, _, at = min(
            guards, key=lambda each: abs(each[2].x - self.at.x) + 9 * abs(each[2].y - self.at.y)
        )
        while self.world.alive(foe):
            way = {"right" if at.x > self.at.x else "left"}
            yield way | ({"x"} if abs(at.x - self.at.x) < 38 else set())
            yield way

    def keep(self):
        run, jump = self.run, self.jump
        while self.game.world.name == "main":
            yield {"right"}
        self.world, self.left = self.game.world, 172 * 16
        yield from self.duel()
        yield from run(21)
        yield from jump(26)
        yield from self.duel()
        yield from self.climb(44)
        yield from run(40)
        yield from jump(35)
        yield from self.duel()
        yield from run(27)
        yield from run(26)
        yield from jump(21)
        yield from self.climb(19)
        yield from self.duel()
        yield from self.climb(41)

    def route(self):
        run, jump, wait, stomp = self.run, self.jump, self.wait, self.stomp
        yield from run(15)
        yield from jump(18)
        yield from stomp(29)
        yield from run(27)
        yield from jump(28)
        yield from run(29)
        yield from jump(31)
        yield from run(34)
        yield from jump(40)
        yield from run(52.1)  # pushing the crate to the cliff
        yield from jump(53)
        yield from jump(54)
        yield from stomp(60)
        yield from run(68)
        yield from jump(72)
        yield from run(74.5)
        yield from wait(lambda: self.legs.on_ground)
        yield from run(87)  # along the bottom of the pool
        yield from jump(92)
        yield from run(95)
        ferry = self.shuttle(97)
        yield from wait(lambda: ferry.x < 16 * 97.6)
        yield from jump(97.5)
        yield from wait(lambda: ferry.x > 16 * 107)
        yield from run(109)
        yield from stomp(112)
        yield from run(114)
        hoist = self.shuttle(117)
        yield from wait(lambda: hoist.y > 16 * 13.5)
        yield from jump(117)
        yield from wait(lambda: hoist.y < 16 * 7.5)
        yield from jump(120)
        yield from run(123)
        for _ in range(20):
            yield {"down"}
        yield from run(126)
        yield from jump(128)
        yield from run(129)
        yield from jump(133)
        wasp = self.shuttle(136)
        yield from run(134)
        yield from wait(lambda: wasp.y > 16 * 8)
        yield from jump(139)
        yield from run(140)
        yield from jump(144)
        yield from stomp(156)
        yield from run(157)  # for a run-up
        yield from run(159)
        yield from jump(163)
        yield from self.keep()
        while not self.game.resource(Progress).won:
            yield {"right"}
        for _ in range(20):
            yield set()


def ticks(game, *, most=5000):
    """Play the route, yielding after each tick."""
    keys, held = game.resource(Input), set()
    for _, wanted in zip(range(most), Bot(game).route(), strict=False):
        for key in sorted(held ^ wanted):
            (keys.press if key in wanted else keys.release)(key)
        held = wanted
        game.step()
        yield


if __name__ == "__main__":
    with record(game := platformer.build(), RECORDING):
        list(ticks(game))
    print(game.resource(Progress))
