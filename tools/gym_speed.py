"""Steps a CPU second of the README's game as an environment, beside Atari's Breakout.

Needs the `gym` extra and ale-py, which is under the GPL and so is no dependency of the project.
"""

import re
import sys
import time
import types
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import ale_py
import gymnasium
import numpy as np

from tickwork import Game, Position, Velocity
from tickwork.gym import GameEnv

ROUNDS, STEPS = 20, 100


def readme_game() -> Any:
    """The module that the README's example makes."""
    text = (Path(__file__).parents[1] / "README.md").read_text(encoding="utf-8")
    (source,) = (b for b in re.findall(r"(?s)```python\n(.*?)```", text) if "def build(" in b)
    module = sys.modules["bricks"] = types.ModuleType("bricks")
    exec(source, vars(module))
    return module


def environments() -> dict[str, gymnasium.Env[Any, Any]]:
    """The peer first. Each takes four ticks a step, and a game ends when it is lost or won."""
    bricks = readme_game()

    def see(game: Game) -> list[float]:
        seen = [game.world.single(bricks.Paddle, Position)[2].x, 0, 0, 0, 0]
        for _, _, at, velocity in game.world.query(bricks.Ball, Position, Velocity):
            seen[1:] = at.x, at.y, velocity.x, velocity.y
        return seen

    rules: dict[str, Any] = {
        "actions": [(), ("left",), ("right",)],
        "reward": lambda game: -game.world.count(bricks.Brick),
        "done": lambda game: not (game.world.count(bricks.Brick) and game.world.count(bricks.Ball)),
    }
    space = gymnasium.spaces.Box(-999, 999, (5,))
    gymnasium.register_envs(ale_py)
    return {
        "ale-py Breakout": gymnasium.make("ALE/Breakout-v5", frameskip=4).unwrapped,
        "vector": GameEnv(bricks.build, **rules, observe=see, observation_space=space),
        "84x84 pixels": GameEnv(bricks.build, **rules, size=(84, 84)),
    }


def rounds(env: gymnasium.Env[Any, Any]) -> Iterator[float]:
    """The CPU seconds of each round of random play, resets included."""
    assert isinstance(env.action_space, gymnasium.spaces.Discrete)
    env.reset(seed=0)
    for actions in np.random.default_rng(0).integers(env.action_space.n, size=(1 + ROUNDS, STEPS)):
        start = time.process_time()
        for action in actions.tolist():
            if env.step(action)[2]:
                env.reset()
        yield time.process_time() - start


def main() -> None:
    """Print each rate, and its ratio to the peer's. They take turns, after a round to warm up."""
    envs = environments()
    seconds = np.array([*zip(*map(rounds, envs.values()), strict=True)])[1:].sum(axis=0)
    for name, spent in zip(envs, seconds, strict=True):
        print(f"{name:16} {ROUNDS * STEPS / spent:7,.0f} steps a second {seconds[0] / spent:5.2f}x")


if __name__ == "__main__":
    main()
