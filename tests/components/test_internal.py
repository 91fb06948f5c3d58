"""The engine's working memory and its outputs are not options, and slips name the right one."""

import dataclasses
import inspect

import pytest

import tickwork as tw
from tickwork import components
from tickwork.components.actors.walk import WalkOptions
from tickwork.components.fades.fade import FadeOptions
from tickwork.components.joints.joint import Joint
from tickwork.components.sprite import SpriteOptions
from tickwork.components.story.text_box import TextBoxOptions

SAMPLES = [
    tw.Animation("walk"),
    tw.Choices(["a"]),
    tw.Cutscene([]),
    tw.Draggable(),
    tw.Dragged(),
    tw.Fade(tw.Time, "scale", 0, seconds=1),
    tw.FadeEnded(1, None, "scale"),
    tw.Hitbox(),
    tw.KillAtRest(),
    tw.Platformer(),
    tw.Selected(),
    tw.Step.wait(1),
    tw.Swept(),
    tw.Tilemap([[1]], tile_size=8),
    tw.Viewport((0, 0, 8, 8)),
    tw.Walk(1, 2),
    *(joint(1, 2) for joint in (tw.DragJoint, tw.Hinge, tw.Rope, tw.Slider, tw.Spring)),
]


def test_every_type_with_working_memory_has_a_sample():
    types = {getattr(components, name) for name in components.__all__}
    assert {cls for cls in types if getattr(cls, "_internal", ())} == set(map(type, SAMPLES))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: type(sample).__name__)
def test_working_memory_is_in_no_constructor_repr_or_suggestion(sample):
    cls = type(sample)
    for name in cls._internal:
        assert hasattr(sample, name)
        assert name not in inspect.signature(cls).parameters
        assert not any(f"{before}{name}=" in repr(sample) for before in "( ")
        with pytest.raises(AttributeError) as caught:
            setattr(sample, f"{name}x", 1)
        assert repr(name) not in str(caught.value)


def test_a_subclass_keeps_the_working_memory_of_its_base():
    class Stride(tw.Packed):
        x: float = 0
        steps: int = 0
        _internal = ("steps",)

    class Stroll(Stride):
        rests: int = 0
        _internal = ("rests",)

    @dataclasses.dataclass
    class Chain(Joint):
        _internal = ("length",)

    assert Stroll._internal == ("steps", "rests")
    assert Chain._internal == ("joined", "length")
    assert repr(Stroll(1)) == "Stroll(x=1.0)"


def test_a_packed_signature_is_its_fields():
    assert list(inspect.signature(tw.Position).parameters) == ["x", "y", "z", "angle"]


def test_no_entity_is_none():
    assert tw.Platformer().ground is None
    assert tw.Platformer().ground_normal == (0, -1)
    assert tw.Fade(tw.Time, "scale", 0, seconds=1).entity is None
    assert tw.Fade(tw.Sprite, "alpha", 0, entity=7, seconds=1).entity == 7


@pytest.mark.parametrize(
    ("options", "cls"),
    [
        (FadeOptions, tw.Fade),
        (SpriteOptions, tw.Sprite),
        (TextBoxOptions, tw.TextBox),
        (WalkOptions, tw.Walk),
    ],
)
def test_typed_options_are_the_keywords_that_they_pass_on(options, cls):
    parameters = inspect.signature(cls).parameters.values()
    assert set(options.__annotations__) == {p.name for p in parameters if p.kind is p.KEYWORD_ONLY}


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: tw.Timer(1, ready=True), "Timer.ready is set by the engine"),
        (lambda: tw.Platformer(foot=(0, 0)), "no field 'foot'"),
        (lambda: tw.Rope(1, 2, joined=True), "no field 'joined'"),
        (lambda: setattr(tw.Walk(1, 2), "goal", (0, 0)), "no field 'goal'"),
        (lambda: tw.Fade(tw.Walk, "last", (0, 0), entity=1, seconds=1), "no field 'last'"),
        (lambda: tw.Fade(tw.Choices, "scroll", 0, entity=1, seconds=1), "no field 'scroll'"),
        (lambda: tw.Step("wait", {}), "Step.wait"),
        (lambda: tw.Sprite.box(1, 1, color="red"), "mean 'colour'"),
        (lambda: tw.Sprite.disc(1, color="red"), "mean 'colour'"),
        (lambda: tw.Light(color="red"), "mean 'colour'"),
        (lambda: tw.Text(color="red"), "mean 'colour'"),
        (lambda: tw.Emitter(color="red"), "mean 'colour'"),
        (lambda: tw.Game().resource(tw.Canvas).line((0, 0), (1, 1), color="red"), "mean 'colour'"),
        (lambda: tw.Game().resource(tw.Canvas).text("a", (1, 1), color="red"), "mean 'colour'"),
        (lambda: tw.Wind(strenth=1), "mean 'strength'"),
        (lambda: tw.Fade(tw.Time, "scale", 0, secnds=1), "mean 'seconds'"),
        (lambda: tw.Step.fade(tw.Time, "scale", 0, secnds=1), "mean 'seconds'"),
        (lambda: tw.Step.walk(1, 2, 3, wiat=False), "mean 'wait'"),
        (lambda: tw.Step.wait(1, realtime=True), "mean 'real_time'"),
        (lambda: setattr(tw.Game().resource(tw.Audio), "music", "a"), "can only be read"),
        (lambda: setattr(tw.Platformer(), "gravity", 1), "can only be read"),
    ],
)
def test_a_slip_is_explained(slip, message):
    with pytest.raises(tw.TickworkError, match=message):
        slip()


def test_align_reads_back_in_one_spelling():
    assert tw.Text(align="center") == tw.Text(align="centre")
