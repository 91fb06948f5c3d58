"""What holds for every built-in component."""

import copy
import math

import pytest

from tickwork import (
    Animation,
    Attached,
    AxisLock,
    Body,
    Box,
    ClipRect,
    Game,
    KillAtRest,
    Lifetime,
    Offscreen,
    Parallax,
    Position,
    Sprite,
    Text,
    TickworkError,
    Timer,
    Velocity,
)

SAMPLES = [
    Animation("walk", speed=-2, elapsed=0.3),
    Attached(1, 2, 3, angle=4),
    AxisLock(x=True),
    Body(Box(2, 3), mass=4, hits=["a"]),
    ClipRect(1, 2, 3, 4),
    KillAtRest(2),
    Lifetime(1),
    Offscreen("wrap", area=(1, 2, 3, 4)),
    Parallax(0.2, repeat_x=True),
    Position(1, 2, z=3, angle=4),
    Sprite("ship", fill="black", tint="red", anchor=(0, 1)),
    Text("héllo", colour="gold"),
    Timer(1, repeat=False),
    Velocity(1, 2, spin=3),
]
BY_NAME = {type(sample).__name__: sample for sample in SAMPLES}
every = pytest.mark.parametrize("sample", SAMPLES, ids=BY_NAME)


@every
def test_it_survives_spawning_copying_and_its_repr(sample):
    world = Game(max_entities=4).world
    for entity in world.spawn(sample), *world.spawn_many(2, sample):
        live = world.get(entity, type(sample))
        assert live is not sample
        assert live == copy.deepcopy(live) == eval(repr(live)) == sample


@every
def test_a_mistyped_field_is_an_error(sample):
    with pytest.raises(AttributeError, match="nonsense"):
        copy.copy(sample).nonsense = 1


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("Animation.name", None),
        ("Animation.speed", math.nan),
        ("Attached.parent", 1.5),
        ("AxisLock.x", "yes"),
        ("Body.mass", -1),
        ("Body.mass", math.inf),
        ("Body.mass", 1e-300),
        ("Body.friction", -0.1),
        ("Body.elasticity", math.nan),
        ("Body.shape", (1, 2)),
        ("Body.hits", [1]),
        ("ClipRect.width", -1),
        ("Lifetime.seconds", -1),
        ("Offscreen.rule", "warp"),
        ("Offscreen.area", (0, 0, -1, 1)),
        ("Sprite.alpha", 255),
        ("Sprite.anchor", 0.5),
        ("Sprite.frame", -1),
        ("Sprite.frame", 2**31),
        ("Sprite.scale", -1),
        ("Sprite.tint", (300, 0, 0)),
        ("Sprite.fill", "no such colour"),
        ("Text.text", 5),
        ("Text.size", 0),
        ("Text.align", "middle"),
        ("Timer.seconds", "1"),
    ],
)
def test_a_bad_write_names_the_field_and_changes_nothing(field, value):
    owner, name = field.split(".")
    component = copy.copy(BY_NAME[owner])
    with pytest.raises(TickworkError, match=field):
        setattr(component, name, value)
    assert component == BY_NAME[owner]


@pytest.mark.parametrize(
    ("mistake", "nearest"),
    [
        (lambda: Offscreen("warp"), "wrap"),
        (lambda: Sprite("ship", flipx=True), "flip_x"),
        (lambda: Sprite("ship").visable, "visible"),
        (lambda: Sprite.box(1, 1, "tomatoe"), "tomato"),
        (lambda: Position(angel=1), "angle"),
        (lambda: setattr(Body(), "frction", 1), "friction"),
        (lambda: setattr(Text(), "color", "red"), "colour"),
    ],
)
def test_a_mistake_suggests_the_nearest_name(mistake, nearest):
    with pytest.raises(TickworkError, match=f"did you mean '{nearest}'"):
        mistake()
