"""`GameEnv`: spaces, observations and rewards, in Gymnasium's terms."""

import dataclasses
import inspect
from collections.abc import Callable, Sequence
from typing import Any, Literal

import gymnasium
import numpy as np
import pygame
from gymnasium import spaces
from numpy.typing import NDArray

from tickwork.app.game import Game
from tickwork.content.folder import PathLike
from tickwork.core import checks
from tickwork.core.errors import BadType, BadValue, Refused
from tickwork.ecs.keywords import suggesting
from tickwork.gym.actions import Axis, actions_of, controls_of
from tickwork.gym.episode import Checkpoint, Episode
from tickwork.gym.viewer import Viewer
from tickwork.platform.video import may_have_display
from tickwork.testing.replay import record

ID = "tickwork/Game-v0"
_RENDER_MODES = "rgb_array", "human"
_ARRAYS = spaces.Box, spaces.MultiBinary, spaces.MultiDiscrete


class GameEnv(gymnasium.Env[Any, Any]):
    """A game as a Gymnasium environment.

    - `build`: makes the game. If it takes a `seed`, it gets the one given to `reset`.
    - `actions`: for a `Discrete` space, the controls that each action holds.
    - `buttons`: for a `MultiBinary` space, the control of each bit.
    - `axes`: for a `Box` from -1 to 1, each a (minus, plus) pair of controls, or one control,
      or "pointer_x" or "pointer_y". With more than one of these three, an action is a dict.
    - `reward`: the running score. A step's reward is its change.
    - `done`: whether the episode is over, asked after each tick. It is also over if the game quits.
    - `observe`: "pixels", or a function of the game whose results are in `observation_space`.
    - `size`: the width and height of the pixels; by default the game's.
    - `ticks`: how many ticks a step holds its action for.
    - `render_mode`: "rgb_array", or "human" for a window.
    """

    metadata = {"render_modes": list(_RENDER_MODES), "render_fps": 15}  # noqa: RUF012

    @suggesting
    def __init__(
        self,
        build: Callable[..., Game],
        *,
        actions: Sequence[Sequence[str]] = (),
        buttons: Sequence[str] = (),
        axes: Sequence[Axis] = (),
        reward: Callable[[Game], float],
        done: Callable[[Game], object] | None = None,
        observe: Literal["pixels"] | Callable[[Game], Any] = "pixels",
        observation_space: spaces.Space[Any] | None = None,
        size: tuple[int, int] | None = None,
        ticks: int = 4,
        render_mode: str | None = None,
    ) -> None:
        arguments = {name: value for name, value in locals().items() if name != "self"}
        self.spec = dataclasses.replace(gymnasium.spec(ID), kwargs=arguments)
        self._done = (lambda game: False) if done is None else done
        for name, function in {"build": build, "reward": reward, "done": self._done}.items():
            if not callable(function):
                raise BadType(f"{name} must be a function, not {function!r}")
        if render_mode is not None:
            self.render_mode = checks.choice("render_mode", render_mode, _RENDER_MODES)
        self._build, self._reward = build, reward
        self._ticks = checks.whole("ticks", ticks, low=1)
        self._actions = actions_of(actions, buttons, axes)
        self._episode = self._new_episode(None)
        self._score = 0.0
        self._viewer: Viewer | None = None
        controls_of(dict.fromkeys(self._actions.names, 1.0), self.game)  # a wrong name raises now
        self.action_space = self._actions.space
        modes = [mode for mode in _RENDER_MODES if mode != "human" or may_have_display()]
        self.metadata = {"render_modes": modes, "render_fps": self.game.tick_rate / self._ticks}
        if callable(observe):
            if size is not None or not isinstance(observation_space, spaces.Space):
                raise BadValue("with a function to observe, give an observation_space and no size")
            self._observe, self.observation_space = observe, observation_space
        else:
            checks.choice("observe", observe, ("pixels",))
            if observation_space is not None:
                raise BadValue("pixels have their own observation_space: give a size instead")
            width, height = checks.size("size", self.game.size if size is None else size, high=8192)
            self._observe = lambda game: _pixels(game, (width, height))
            self.observation_space = spaces.Box(0, 255, (height, width, 3), np.uint8)

    @property
    def game(self) -> Game:
        """The game that is being played. A reset with a seed makes another."""
        return self._episode.game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        """Begin an episode. With a seed the game is built again; without, it restarts, quickly."""
        super().reset(seed=seed)
        if seed is None:
            self._episode.restart(int(self.np_random.integers(2**63)))
        else:
            self._episode = self._new_episode(seed)
        return self._arrive(), {}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        """Play one action: the observation, the reward, whether it ended, False and no info."""
        shown = self._viewer.finish_frame if self._viewer and self._viewer.open else None
        ended = self._episode.step(self._actions.held(action), shown)
        before, self._score = self._score, self._running_score()
        return self._observation(), self._score - before, ended, False, {}

    def render(self) -> NDArray[np.uint8] | None:
        """The whole picture, with `render_mode="rgb_array"`. A window needs no such call."""
        return _pixels(self.game, None) if self.render_mode == "rgb_array" else None

    def close(self) -> None:
        """Close the window, if there is one."""
        if self._viewer:
            self._viewer.close()

    def clone_state(self) -> object:
        """The present moment, for `restore_state`. It can be pickled, and restored many times."""
        return self._episode.clone()

    def restore_state(self, state: object) -> Any:
        """Go back to a moment from `clone_state`, and return its observation."""
        if not isinstance(state, Checkpoint):
            raise BadType(f"expected what clone_state gave, not a {type(state).__name__}")
        if state.build_seed != self._episode.build_seed:
            self._episode = self._new_episode(state.build_seed)
        self._episode.restore(state)
        return self._arrive()

    def save_recording(self, path: PathLike) -> None:
        """Write the episode so far as a recording, for `tickwork replay` or a test.

        It starts at the reset. If touching bodies went another way after a clone or a restore
        than they would have without, it starts at the last of those.
        """
        played = self._episode
        for origin in (None, played.checkpoint) if played.checkpoint else (None,):
            trial, steps = self._back_at(origin), played.steps[len(origin.steps) if origin else 0 :]
            for held in steps:
                trial.step(held)
            if trial.game.checksum() == self.game.checksum():
                with record((again := self._back_at(origin)).game, path):
                    for held in steps:
                        again.step(held)
                return
        raise Refused(
            "the episode does not repeat, so it cannot be recorded: the game was changed from "
            "outside, or uses a clock or random numbers other than Time and Random"
        )

    def _back_at(self, origin: Checkpoint | None) -> Episode:
        episode = self._new_episode(self._episode.build_seed)
        if origin:
            episode.restore(origin)
        elif self._episode.restart_seed is not None:
            episode.restart(self._episode.restart_seed)
        return episode

    def _new_episode(self, seed: int | None) -> Episode:
        takes_seed = seed is not None and "seed" in inspect.signature(self._build).parameters
        game = self._build(seed=seed) if takes_seed else self._build()
        if not isinstance(game, Game):
            raise BadType(f"build must return a Game, not {game!r}")
        if seed is not None and not takes_seed:
            game.restart(seed=seed)
        return Episode(game, seed, self._ticks, self._done)

    def _arrive(self) -> Any:
        self._score = self._running_score()
        if self.render_mode == "human" and self._viewer is None:
            self._viewer = Viewer(self.game)
        elif self._viewer and self._viewer.open:
            self._viewer.show(self.game)
        return self._observation()

    def _running_score(self) -> float:
        score = self._reward(self.game)
        score = int(score) if isinstance(score, (bool, np.bool_)) else score
        return checks.number("the result of reward", score)

    def _observation(self) -> Any:
        return _conformed(self._observe(self.game), self.observation_space)


def _pixels(game: Game, size: tuple[int, int] | None) -> NDArray[np.uint8]:
    picture = game.screenshot(size=size)
    pixels = np.frombuffer(pygame.image.tobytes(picture, "RGB"), np.uint8)
    return pixels.reshape(picture.height, picture.width, 3).copy()


def _conformed(seen: Any, space: spaces.Space[Any]) -> Any:
    """An observation in its space's own types, and sharing no memory with the game."""
    if isinstance(space, _ARRAYS):
        array = np.array(seen, space.dtype)
        if array.shape != space.shape:
            raise BadValue(f"observe gave the shape {array.shape}, and its space has {space.shape}")
        return array
    if isinstance(space, spaces.Dict):
        return {key: _conformed(seen[key], part) for key, part in space.items()}
    if isinstance(space, spaces.Tuple):
        return tuple(_conformed(each, part) for each, part in zip(seen, space, strict=True))
    return seen


if ID not in gymnasium.registry:
    gymnasium.register(ID, entry_point="tickwork.gym:GameEnv")
