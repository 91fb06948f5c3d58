import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tickwork.core.errors import BadValue
from tickwork.input.controls import Controls


def fed(*changes):
    controls = Controls()
    for change in changes:
        controls.feed(*change)
    return controls


@pytest.mark.parametrize("frames", [(0, 1, 3), (3, 0, 1), (1, 3, 0), (0, 0, 3)])
@pytest.mark.parametrize("changes", [[("a", 1)], [("a", 1), ("a", 0)]], ids=["press", "tap"])
def test_a_press_reaches_exactly_one_tick(frames, changes):
    controls, seen = fed(*changes), []
    for _ in range(sum(frames)):
        controls.advance()
        seen.append("a" in controls.pressed)
    assert seen == [True] + [False] * (sum(frames) - 1)


def test_a_second_press_waits_and_holds_nothing_else_back():
    controls = fed(("a", 1), ("a", 0), ("a", 1), ("b", 1))
    assert controls.advance() == [("a", 1), ("a", 0), ("b", 1)]
    assert (controls.pressed, controls.released) == ({"a", "b"}, {"a"})
    assert controls.advance() == [("a", 1)]
    assert controls.advance() == []
    assert (controls.values, controls.pressed) == ({"a": 1, "b": 1}, set())


def test_moves_coalesce_up_to_a_click():
    x = "pointer_x"
    controls = fed((x, 1), (x, 2), ("mouse_left", 1), (x, 3), (x, 4), ("mouse_left", 0), (x, 5))
    assert controls.advance() == [(x, 2), ("mouse_left", 1)]
    assert controls.advance() == [(x, 4), ("mouse_left", 0)]
    assert controls.advance() == [(x, 5)]


def test_restore_makes_no_press_and_empties_the_queue():
    controls = fed(("a", 1))
    controls.advance()
    controls.feed("c", 1)
    controls.restore({"b": 1, "d": 0, "pointer_x": 40})
    assert not controls.pressed
    assert controls.advance() == []
    assert (controls.values, controls.held) == ({"b": 1, "pointer_x": 40}, {"b"})


def test_bad_values_change_nothing():
    controls = fed(("a", 1))
    with pytest.raises(BadValue):
        controls.feed("b", 2)
    with pytest.raises(BadValue):
        controls.restore({"pointer_x": float("nan")})
    assert controls.advance() == [("a", 1)]


BUTTONS = ["a", "pad1_stick_up", "mouse_left", "mouse_right"]
CHANGE = st.tuples(st.sampled_from(BUTTONS), st.sampled_from([0, 0.25, 1])) | st.tuples(
    st.just("pointer_x"), st.integers(0, 3)
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.lists(st.lists(CHANGE, max_size=12), max_size=5))
def test_every_edge_arrives_once_where_it_happened_and_replays(ticks):
    def edge(control, down, values):
        return down, values.get("pointer_x", 0) if control.startswith("mouse") else None

    model, expected = {}, {control: [] for control in BUTTONS}
    for control, value in (change for tick in ticks for change in tick):
        if control in BUTTONS and (value == 1) != (model.get(control) == 1):
            expected[control].append(edge(control, value == 1, model))
        model[control] = value

    live, replay, seen = Controls(), Controls(), {control: [] for control in BUTTONS}
    for tick in ticks + [[]] * 60:
        for change in tick:
            live.feed(*change)
        for change in live.advance():
            replay.feed(*change)
        replay.advance()
        assert (replay.values, replay.edges) == (live.values, live.edges)
        assert len(live.edges) == len(live.pressed) + len(live.released)
        for control, down in live.edges:
            seen[control].append(edge(control, down, live.values))
    assert seen == expected
    assert live.values == {control: value for control, value in model.items() if value}
