"""`listen`: capturing a game's audio in a test."""

import numpy as np
from numpy.typing import NDArray

from tickwork.app.game import Game
from tickwork.app.listener import Listener
from tickwork.app.loop import Loop
from tickwork.audio.streams import Stream
from tickwork.content.clip import RATE
from tickwork.core import checks
from tickwork.testing.isolation import isolate_player_data


def listen(game: Game, ticks: int) -> NDArray[np.float32]:
    """Run ticks and return their sound: 44,100 rows a second of left and right, from -1 to 1."""
    ticks, loop = checks.whole("ticks", ticks, low=0), game.resource(Loop)
    isolate_player_data(game)
    listener, streams = Listener(game._resources), list[Stream]()
    edges = np.rint(np.arange(ticks + 1) * RATE / game.tick_rate).astype(int).tolist()
    mix = np.zeros((edges[-1], 2), np.float32)
    try:
        for tick in range(ticks):
            game.step()
            streams += listener.follow()
            for stream in [stream for stream in streams if stream.over]:
                stream.reader.close()
                streams.remove(stream)
            block = mix[edges[tick] : edges[tick + 1]]
            for stream in streams:
                block += stream.render(len(block))
            if loop.quitting:
                return mix[: edges[tick + 1]].clip(-1, 1)
    finally:
        for stream in streams:
            stream.reader.close()
    return mix.clip(-1, 1)
