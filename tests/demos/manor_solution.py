"""The manor's solution. Run this file to make manor.replay again."""

from pathlib import Path

from tickwork.demos import manor
from tickwork.testing import Script, play, record

RECORDING = Path(__file__).with_name("manor.replay")
LEFT_DOOR, RIGHT_DOOR, FIRST_ITEM, SECOND_ITEM = (84, 280), (876, 280), (120, 506), (174, 500)
CLOCK, ARMOUR, LANTERN = (256, 160), (722, 330), (610, 328)
FIRE, GHOST, CHEST = (450, 350), (250, 320), (760, 395)


class Player(Script):
    def use(self, place, ticks=3):
        """Click, and wait for the walk and what comes of it."""
        return self.click(*place).wait(ticks)

    def key(self, name, ticks=4):
        return self.tap(name).wait(ticks)

    def read(self, lines=1):
        return sum([Player().wait(12).key("enter").key("enter")] * lines, self)


def get_the_key(player):
    player = player.wait(40).read(2)
    player = player.use(LEFT_DOOR, 130).use(GHOST, 140)
    player = player.key("enter").read()  # who are you?
    player = player.key("down").key("enter").read(2)  # the clock
    player = player.key("down").key("down").key("enter").read().key("escape")  # the cellar
    player = player.use(RIGHT_DOOR, 180)
    player = player.use(FIRST_ITEM).use(RIGHT_DOOR, 210).read()
    return player.use((660, 416), 70)


def light_the_lantern(player):
    player = player.key("tab").use(LANTERN, 30).use(LEFT_DOOR, 170)
    player = player.use(FIRST_ITEM).use(FIRE, 95).read()
    return player.use(RIGHT_DOOR, 135)


def dress(player):
    return player.use(ARMOUR, 220).read()


def open_the_chest(player):
    return player.use(RIGHT_DOOR, 85).use(CHEST, 340).read()


def wind_the_clock(player):
    player = player.use(LEFT_DOOR, 195).use(SECOND_ITEM).use(CLOCK, 290)
    return player.read(2).wait(100)


def solution(*acts):
    player = Player()
    for act in acts or (get_the_key, light_the_lantern, dress, open_the_chest, wind_the_clock):
        player = act(player)
    return player


if __name__ == "__main__":
    with record(game := manor.build(), RECORDING):
        play(game, solution())
