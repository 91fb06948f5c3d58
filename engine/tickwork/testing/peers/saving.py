"""Saving moving sprites, against pickling the same entities as dataclasses."""

import pickle
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from numpy.typing import NDArray

from tickwork import Game, Position, Sprite, Velocity
from tickwork.core import atomic
from tickwork.testing.peers.race import Race, Side, State, differences, in_a_folder
from tickwork.testing.peers.workload import Figures, Renderer, Target

_COUNT = 10_000


@dataclass
class _Pair:
    x: float
    y: float


@dataclass
class _Look:
    image: str
    frame: int


def _motion(count: int) -> NDArray[np.float64]:
    """Rows of x, y and their speeds, with no round numbers that would pack well."""
    return np.random.default_rng(0).uniform((0, 0, -90, -90), (640, 360, 90, 90), (count, 4))


def _ours(count: int, path: Path) -> Side:
    game = Game(max_entities=count, renderer="sdl")
    game.world.spawn_many(count, Position(), Velocity(), Sprite.disc(4, "gold"))
    with game.world.columns(Position, Velocity) as (p, v):
        p.x, p.y, v.x, v.y = _motion(count).T

    def read_back() -> State:
        fresh = Game(max_entities=count, renderer="sdl")
        fresh.load(path)
        with fresh.world.columns(Position, Velocity, Sprite) as (p, v, _):
            return {"ids": p.entity.copy(), "motion": np.column_stack([p.x, p.y, v.x, v.y])}

    return Side(lambda: game.save(path), read_back)


def _theirs(count: int, path: Path) -> Side:
    entities = {
        entity: (_Pair(x, y), _Pair(vx, vy), _Look("disc", 0))
        for entity, (x, y, vx, vy) in enumerate(_motion(count).tolist(), 1)
    }

    def save() -> None:
        with open(path, "wb") as file:
            pickle.dump(entities, file, pickle.HIGHEST_PROTOCOL)
            file.flush()
            atomic.sync(file.fileno())  # as `game.save` does

    def read_back() -> State:
        loaded = pickle.loads(path.read_bytes())
        motion = [(p.x, p.y, v.x, v.y) for p, v, _ in loaded.values()]
        return {"ids": np.array(list(loaded)), "motion": np.array(motion)}

    return Side(save, read_back)


@dataclass(frozen=True, kw_only=True)
class FileSize:
    """The size of each side's file."""

    name: str = "save-size"
    scene: str = "bytes for each of {count} moving sprites in a saved file"
    peer: str = "pickle"
    count: int = _COUNT
    renderer: Renderer = "sdl"
    target: Target = Target(1, "cost")

    def measure(self, ticks: int | None) -> Figures:
        """`ticks` is passed over: each side saves once."""
        sizes, states = [], []
        with TemporaryDirectory() as folder:
            path = Path(folder, "save")
            for build in (_ours, _theirs):
                side = build(self.count, path)
                side.tick()
                sizes.append(path.stat().st_size / self.count)
                states.append(side.state())
        return Figures(
            unit="bytes",
            ticks=1,
            ours=sizes[0],
            theirs=sizes[1],
            p99_over_median=None,
            compared=list(states[0]),
            differences=differences(states[0], states[1], {}),
        )


WORKLOADS = (
    Race(
        name="save",
        scene="{count} moving sprites saved to a file; the peer pickles them as dataclasses",
        peer="pickle",
        count=_COUNT,
        renderer="sdl",
        target=Target(1, "faster"),
        ours=lambda count, _: in_a_folder(lambda folder: _ours(count, folder / "save")),
        theirs=lambda count: in_a_folder(lambda folder: _theirs(count, folder / "save")),
        ticks=30,
        turn=5,
    ),
    FileSize(),
)
