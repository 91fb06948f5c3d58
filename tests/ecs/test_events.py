from dataclasses import dataclass
from functools import partial

from tickwork import Reap


@dataclass
class Boom:
    size: int


class BigBoom(Boom): ...


def test_every_system_reads_an_event_throughout_the_next_tick_only(game, world):
    heard, fuse = [], [Boom(2), Boom(1)]

    def listen(world):
        heard.append([event.size for event in world.events(Boom)])

    def light(world):
        while fuse:
            world.emit(fuse.pop())

    game.add_system(listen, light, partial(listen))
    game.add_system(listen, after=Reap)
    game.step(3)
    assert heard == [[]] * 3 + [[1, 2]] * 3 + [[]] * 3


def test_an_event_from_outside_a_tick_reaches_the_first_by_its_exact_type(game, world):
    heard = []
    game.add_system(lambda world: heard.extend(world.events(Boom)))
    world.emit(Boom(1))
    world.emit(BigBoom(9))
    game.screenshot()
    game.step(2)
    assert heard == [Boom(1)]


def test_a_reader_cannot_take_events_from_the_others(game, world):
    heard = []
    game.add_system(lambda w: w.events(Boom).clear(), lambda w: heard.extend(w.events(Boom)))
    world.emit(Boom(1))
    game.step()
    assert heard == [Boom(1)]
