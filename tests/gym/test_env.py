import pickle
import random
import warnings
from dataclasses import dataclass, field

import numpy as np
import pytest

import tickwork as tw
from tickwork.testing import Script, play

gymnasium = pytest.importorskip("gymnasium")

from gymnasium import spaces  # noqa: E402
from gymnasium.utils.env_checker import check_env  # noqa: E402

from tickwork.gym import GameEnv  # noqa: E402


@dataclass
class Log:
    presses: int = 0
    axis: float = 0
    roll: float = 0
    pointer: tuple = (0, 0)
    held: list = field(default_factory=list)


@dataclass
class Best:
    presses: int = 0


def listen(game: tw.Game, keys: tw.Input, log: Log, best: Best, rng: tw.Random, saves: tw.Saves):
    log.presses += keys.pressed("fire")
    best.presses += keys.pressed("fire")
    log.axis, log.roll, log.pointer = keys.axis("left", "right"), rng.random(), keys.screen_pointer
    log.held = [name for name in ("left", "right", "fire") if keys.held(name)]
    game.world.get(1, tw.Position).x += log.axis
    if keys.pressed("s"):
        saves.save("quick")
    if keys.pressed("l") and "quick" in saves:
        saves.load("quick")
    if keys.pressed("q"):
        game.quit()


def build(seed=0):
    game = tw.Game(size=(64, 48), seed=seed, renderer="sdl")
    game.resource(tw.Input).bind("fire", "space", "pad_a")
    game.add_resource(Log())
    game.add_resource(Best(), persist=True)
    game.world.spawn(tw.Position(32, 10), tw.Sprite.box(8, 8, "red"))
    game.add_system(listen)
    return game


def pile(seed=0):
    game = build(seed)
    physics = game.resource(tw.Physics)
    physics.gravity = 0, 900
    physics.enclose()
    for number in range(12):
        game.world.spawn(tw.Position(9 + 4 * number, 44 - 3 * number), tw.Sprite.disc(5), tw.Body())
    return game


ACTIONS = [(), ("left",), ("right", "fire"), ("s",), ("l",), ("q",)]
RULES = {"actions": ACTIONS, "reward": lambda game: game.resource(Log).presses}
VECTOR = {
    "observe": lambda game: [game.resource(Log).axis, game.resource(Log).roll],
    "observation_space": spaces.Box(-1, 1, (2,)),
}


def started(build=build, seed=1, **options):
    env = GameEnv(build, **RULES | options)
    env.reset(seed=seed)
    return env


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"size": (84, 84), "render_mode": "rgb_array"},
        {"actions": (), "buttons": ["left", "fire"], **VECTOR},
        {"actions": (), "axes": [("left", "right"), "pointer_x"], **VECTOR},
        {"buttons": ["mouse_left"], "axes": ["pointer_x", "pointer_y"], **VECTOR},
    ],
)
def test_it_passes_the_checker_without_a_warning(options):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(GameEnv(build, **RULES | options))


def test_with_no_display_the_checker_is_offered_no_window(monkeypatch):
    monkeypatch.setattr("tickwork.gym.env.may_have_display", lambda: False)
    assert started().metadata == {"render_modes": ["rgb_array"], "render_fps": 15}


def test_steps_play_as_the_same_script_does():
    env = started()
    rewards = [env.step(action)[1] for action in (2, 2, 1, np.int64(2), np.array(0))]
    both = Script().hold("right", "fire", ticks=4)
    script = Script().hold("right", "fire", ticks=8).hold("left", ticks=4) + both.wait(4)
    assert env.game.checksum() == play(build(1), script).checksum()
    assert rewards == [1, 0, 0, 1, 0]


def test_buttons_and_axes_reach_the_game():
    env = started(actions=(), buttons=["fire"], axes=[("left", "right"), "pointer_x", "pointer_y"])
    log = env.game.resource(Log)
    env.step({"buttons": [1], "axes": [-0.25, 1, -1]})
    assert (log.axis, log.held, log.pointer) == (-0.25, ["fire"], (63, 0))
    env.step({"buttons": [0], "axes": [7, 0, 0]})
    assert (log.axis, log.held, log.pointer) == (1, ["right"], (31.5, 23.5))


def test_an_end_within_a_step_is_seen_and_so_is_quitting():
    env = started(done=lambda game: game.resource(tw.Time).tick == 6)
    assert [env.step(0)[2] for _ in range(2)] == [False, True]
    assert env.game.resource(tw.Time).tick == 6
    env.reset()
    assert env.step(5)[2]
    env.reset()
    assert not env.step(0)[2]


@pytest.mark.parametrize("make", [build, lambda: build()])
def test_a_seed_decides_every_later_episode(make):
    def rolls(seed):
        env = started(make, seed, **VECTOR)
        return [(env.step(0)[0][1], env.reset())[0] for _ in range(3)]

    assert rolls(4) == rolls(4)
    assert len({*rolls(4), *rolls(5)}) == 6


def test_nothing_outlasts_a_reset_or_reaches_the_disk(tmp_path):
    def keeping():
        (game := build()).resource(tw.Saves).folder = tmp_path
        return game

    env = started(keeping)
    assert [env.step(action)[1] for action in (3, 2, 4, 2)] == [0, 1, -1, 1]
    assert [slot.name for slot in env.game.resource(tw.Saves).slots()] == ["quick"]
    env.game.resource(tw.Saves).save("quick", summary="Crypt")
    assert [slot.summary for slot in env.game.resource(tw.Saves).slots()] == ["Crypt"]
    env.reset()
    assert "quick" not in env.game.resource(tw.Saves)
    assert (env.game.resource(Best).presses, env.step(2)[1]) == (0, 1)
    assert not list(tmp_path.iterdir())


def test_the_pixels_are_the_screenshot_by_rows():
    env = started(render_mode="rgb_array", size=(32, 24))
    assert env.render()[10, 32].tolist() == env.step(0)[0][5, 16].tolist() == [255, 0, 0]
    assert env.render().shape == (48, 64, 3)


def test_a_small_ball_shows_wherever_it_is():
    def court():
        game = tw.Game(size=(640, 360), renderer="sdl")
        game.world.spawn(tw.Position(9, 9), tw.Velocity(61, 33), tw.Sprite.disc(5, "gold"))
        return game

    env = GameEnv(court, actions=[()], reward=lambda game: 0, size=(84, 84))
    env.reset()
    assert min(env.step(0)[0].max() for _ in range(150)) > 100


def test_a_clone_plays_the_same_every_time_and_in_another_environment():
    def rollout(env):
        return [env.step(action)[1] for action in (2, 4, 1, 2) * 3], env.game.checksum()

    env = started(pile, **VECTOR)
    for action in 2, 3, 0, 0, 2:
        seen = env.step(action)[0]
    state = pickle.dumps(env.clone_state())
    first = rollout(env)
    for each in env, started(pile, 9, **VECTOR):
        assert (each.restore_state(pickle.loads(state)) == seen).all()
        assert rollout(each) == first


@pytest.mark.parametrize(("make", "ticks"), [(build, 32), (pile, 12)])
def test_an_episode_is_recorded_from_its_reset_or_where_bodies_drifted(make, ticks, tmp_path):
    from tickwork.state import recording

    env = started(make, **VECTOR)
    env.step(1)
    env.reset()
    for action in 2, 3, 1, 4, 2:
        env.step(action)
    state = env.clone_state()
    env.step(1)
    env.restore_state(state)
    for action in 0, 2, 0:
        env.step(action)
    env.save_recording(path := tmp_path / "best.replay")
    assert play(make(), path).checksum() == env.game.checksum()
    assert len(recording.read(path).steps) == ticks


def test_an_episode_that_does_not_repeat_is_not_written(tmp_path):
    env = started()
    env.game.resource(Log).presses = random.randrange(1, 9)
    with pytest.raises(tw.TickworkError, match="does not repeat"):
        env.save_recording(tmp_path / "best.replay")
    assert not list(tmp_path.iterdir())


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
@pytest.mark.parametrize("mode", ["sync", "async"])
def test_vector_environments_agree_with_single_ones(mode, request):
    import cloudpickle

    # Unless it is forked, a worker cannot import this file.
    cloudpickle.register_pickle_by_value(request.module)
    request.addfinalizer(lambda: cloudpickle.unregister_pickle_by_value(request.module))
    envs = gymnasium.make_vec("tickwork/Game-v0", 2, mode, build=build, **RULES, **VECTOR)
    try:
        envs.reset(seed=3)
        seen, rewards, *_ = envs.step(np.array([2, 1]))
    finally:
        envs.close()
    alone = [started(seed=seed, **VECTOR).step(action)[0] for seed, action in ((3, 2), (4, 1))]
    assert (seen == alone).all() and rewards.tolist() == [1, 0]


def test_a_window_shows_each_game_and_closing_it_stops_nothing():
    import pygame

    env = started(render_mode="human", ticks=1)
    env.reset(seed=2)
    assert (env.step(1)[0] == started(seed=2, ticks=1).step(1)[0]).all()
    window = env._viewer._window
    assert window.surface.get_at((window.box.centerx, window.box.height * 10 // 48)).r == 255
    pygame.event.post(pygame.event.Event(pygame.QUIT))
    assert [env.step(action)[1] for action in (0, 2)] == [0, 1]
    assert not env._viewer.open
    env.close()


@pytest.mark.parametrize(
    ("options", "word"),
    [
        ({"actions": [("fier",)]}, "'fire'"),
        ({"actions": ()}, "actions, buttons or axes"),
        ({"buttons": "left"}, "buttons"),
        ({"axes": [("a", "b", "c")]}, "pair"),
        ({"reward": 3}, "reward"),
        ({"observe": len}, "observation_space"),
        ({"observe": "pixel"}, "'pixels'"),
        ({"tick": 2}, "'ticks'"),
        ({"reward": lambda game: None}, "reward"),
        ({**VECTOR, "observe": lambda game: [0]}, "shape"),
    ],
)
def test_mistakes_are_named(options, word):
    with pytest.raises(tw.TickworkError, match=word):
        started(**options)


@pytest.mark.parametrize(
    ("options", "action"),
    [
        ({}, -1),
        ({}, 6),
        ({}, 0.5),
        ({"actions": (), "buttons": ["a"]}, [2]),
        ({"actions": (), "axes": ["a"]}, [np.nan]),
        ({"axes": ["a"]}, 0),
    ],
)
def test_a_wrong_action_plays_nothing(options, action):
    env = started(**options)
    with pytest.raises(tw.TickworkError, match="action"):
        env.step(action)
    assert env.game.resource(tw.Time).tick == 0


def test_the_device_last_used_is_part_of_an_episode():
    env = GameEnv(
        build,
        actions=[(), ("pad_a",), ("space",)],
        reward=lambda game: 0,
        observe=lambda game: int(game.resource(tw.Input).device == "pad"),
        observation_space=spaces.Discrete(2),
    )
    assert [env.reset()[0], env.step(1)[0]] == [0, 1]
    state = env.clone_state()
    assert [env.reset()[0], env.restore_state(state), env.step(2)[0]] == [0, 1, 0]
