"""Any game as a Gymnasium environment. It needs the `gym` extra."""

from importlib.util import find_spec

if not find_spec("gymnasium"):
    raise ModuleNotFoundError(
        "tickwork.gym needs Gymnasium: install the `gym` extra", name="gymnasium"
    )

from tickwork.gym.env import GameEnv

__all__ = ["GameEnv"]
