"""Capturing a running game's frames for the GIF encoder."""

import json
import math
import os
import struct
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Queue
from threading import Thread

import pygame

from tickwork.app.game import Game
from tickwork.app.loop import Loop, Observer
from tickwork.core.errors import Refused
from tickwork.devtools import outputs
from tickwork.platform.signals import Signalled
from tickwork.render.density import resampled
from tickwork.render.renderer import Renderer

MESSAGE = struct.Struct("<BQ")
"""A kind and a time in centiseconds. A `FRAME` is followed by its 32-bit pixels."""
FRAME, ENDED, FAILED = range(3)

_FASTEST = 34
"""Frames a second. A GIF's limit is 50, which would take 60 Hz ticks unevenly."""
_SIDE = 640
"""A frame is shrunk by default as far as leaves it this long. A busy GIF grows with its area."""
_BACKLOG = 64 << 20
"""Bytes of pages that may wait for the encoder."""


class _Encoder:
    """The encoder's process, and a thread that waits on its pipe in the game's place."""

    def __init__(self, path: Path, size: tuple[int, int], shrink: int) -> None:
        arguments = map(str, (path, *size, shrink))
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "tickwork.devtools.gif.encoder", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
            # Out of reach of Ctrl-C, after which it has work to do.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self._process.stdout
        if not self._process.stdout.readline():  # until it is ready, so that play starts level
            raise Refused(f"--gif: {self._answer()['problem']}")
        self.queue = Queue[tuple[int, int, bytes]](max(2, _BACKLOG // (4 * size[0] * size[1])))
        self._feeder = Thread(target=self._feed, name="tickwork-gif", daemon=True)
        self._feeder.start()

    def _feed(self) -> None:
        pipe, kind = self._process.stdin, FRAME
        assert pipe
        while kind == FRAME:
            kind, time, pixels = self.queue.get()
            with suppress(OSError):  # it has stopped, and its answer says why
                pipe.writelines([MESSAGE.pack(kind, time), pixels])
                pipe.flush()

    def finish(self, kind: int, time: int) -> dict[str, str]:
        """Wait for the GIF, and return the encoder's answer."""
        self.queue.put((kind, time, b""))
        self._feeder.join()
        return self._answer()

    def _answer(self) -> dict[str, str]:
        assert self._process.stdout
        answer = self._process.stdout.read().rpartition(b"\n")[2]
        self._process.communicate()
        if status := self._process.returncode:
            return {"problem": f"the encoder stopped with status {status}"}
        return dict(json.loads(answer))


class _FrameGrabber(Observer):
    """Copies the frame as the game drew it. Drawing again would run the game's own systems."""

    def __init__(self, game: Game, encoder: _Encoder) -> None:
        self._renderer, self._encoder, self._rate = game.resource(Renderer), encoder, game.tick_rate
        self._loop, self._size = game.resource(Loop), game.size
        self._stride = math.ceil(self._rate / _FASTEST)
        self._frames = self._renderer.frames
        self._due = 0
        self.ticks = self.taken = self.dropped = 0

    @property
    def time(self) -> int:
        """Centiseconds of play. Rounding the total, not each delay, keeps the speed true."""
        return round(100 * self.ticks / self._rate)

    def after_tick(self) -> None:
        drawn = self._renderer.frames != self._frames  # a tick that catches up is not
        self._frames = self._renderer.frames
        if drawn and self.ticks >= self._due:
            self._due = self.ticks + self._stride
            if self._renderer.window and self._loop.listening and self._encoder.queue.full():
                self.dropped += 1  # a replay can wait, but a player must not
            else:
                self.take(self._renderer.backend.read())
        self.ticks += 1

    def take(self, frame: pygame.Surface) -> None:
        self._encoder.queue.put((FRAME, self.time, self._fitted(frame).get_buffer().raw))
        self.taken += 1

    def _fitted(self, frame: pygame.Surface) -> pygame.Surface:
        """A GIF has one size, whatever the window's density and shape."""
        if frame.size == self._size:
            return frame
        fitted, box = pygame.Surface(self._size, 0, 32), frame.get_rect().fit((0, 0), self._size)
        if box:
            fitted.blit(resampled(frame, box.size, pixel_art=self._renderer.pixel_art), box)
        return fitted


@contextmanager
def record_gif(game: Game, path: Path, shrink: int | None) -> Iterator[None]:
    """Make a GIF of the ticks that a game draws inside the `with` block, however that ends."""
    shrink = min(shrink or max(1, max(game.size) // _SIDE), max(game.size))
    encoder, loop = _Encoder(Path(os.path.realpath(path)), game.size, shrink), game.resource(Loop)
    camera, ending = _FrameGrabber(game, encoder), FAILED
    loop.observers.append(camera)
    try:
        yield
        if not camera.taken:
            camera.take(game.screenshot())
        outputs.spare_assets(game, path)
        ending = ENDED
    except (KeyboardInterrupt, SystemExit) as stop:
        ending = ENDED if isinstance(stop, Signalled) or not getattr(stop, "code", 0) else FAILED
        raise
    finally:
        loop.observers.remove(camera)
        answer = encoder.finish(ending, camera.time)
        if "path" in answer:
            print(f"The GIF is in {answer['path']} ({answer['about']})")
            if camera.dropped:
                print(
                    f"It lacks {camera.dropped:,} of {camera.dropped + camera.taken:,} frames, to "
                    "keep the game at speed. For them all, --record the game and film its replay."
                )
        elif problem := answer.get("problem"):
            if ending == ENDED:
                raise Refused(f"{path} could not be written: {problem}")
            print(f"{path} could not be written: {problem}", file=sys.stderr)
