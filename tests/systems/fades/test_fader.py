import sys
from dataclasses import dataclass, field

import pygame
import pytest

import tickwork as tw
from tickwork import Camera, Fade, FadeEnded, Game, Global, Position, Sprite, Text, Time


class Heat(tw.Packed):
    degrees: float = 0
    count: int = 0
    label: str = ""


@dataclass
class Glow:
    power: float = 0
    coins: int = 0
    colour: tuple[int, int, int] = (0, 0, 0)
    paint: pygame.Color = field(default_factory=lambda: pygame.Color(0, 0, 0, 9))
    aim: pygame.Vector2 = field(default_factory=pygame.Vector2)
    name: str = ""


@dataclass(frozen=True)
class Fixed:
    size: float = 1


class Loose:
    def __init__(self):
        self.level = 0


def scene():
    game = Game(size=(32, 32))
    parts = Position(), Sprite.box(2, 2, fill="black"), Text("a"), Heat(), Glow()
    return game, game.world, game.world.spawn(*parts)


FIELDS = [
    (Sprite, "alpha", 0.2, 0.8, 0.2),
    (Sprite, "tint", (55, 255, 0), (205, 255, 191), (55, 255, 0)),
    (Sprite, "fill", "red", (64, 0, 0), (255, 0, 0)),
    (Sprite, "anchor", (0, 1), (0.375, 0.625), (0, 1)),
    (Position, "x", 0.7, 0.175, 0.7),
    (Text, "size", 23, 18, 23),
    (Text, "colour", "blue", (191, 191, 255), (0, 0, 255)),
    (Heat, "degrees", -3, -0.75, -3),
    (Heat, "count", -7, -2, -7),
    (Glow, "power", 1, 0.25, 1),
    (Glow, "coins", 7, 2, 7),
    (Glow, "colour", "red", (64, 0, 0), (255, 0, 0)),
    (Glow, "paint", "red", (64, 0, 0, 9), (255, 0, 0, 9)),
    (Glow, "aim", (1, 2), (0.25, 0.5), (1, 2)),
]


def test_every_kind_of_field_fades_at_once_and_through_a_save(tmp_path):
    (game, world, e), (loaded, _, _) = scene(), scene()
    fades = [world.spawn(Fade(*case[:3], entity=e, seconds=0.2)) for case in FIELDS]
    types = [type(getattr(world.get(e, cls), name)) for cls, name, *_ in FIELDS]
    game.step(3)
    for cls, name, _, quarter, _ in FIELDS:
        now = getattr(world.get(e, cls), name)
        assert (tuple(now) if isinstance(quarter, tuple) else now) == pytest.approx(quarter), name
    game.save(tmp_path / "save")
    loaded.load(tmp_path / "save")
    for each in game, loaded:
        each.step(8)
        assert not each.world.events(FadeEnded)
        each.step()
        for (cls, name, *_, end), kind in zip(FIELDS, types, strict=True):
            now = getattr(each.world.get(e, cls), name)
            assert now == end, name
            assert type(now) is (float if name == "power" else kind), name
        ended = [FadeEnded(fade, e, case[1]) for fade, case in zip(fades, FIELDS, strict=True)]
        assert each.world.events(FadeEnded) == ended
        assert not list(each.world.query(Fade))
    assert game.checksum() == loaded.checksum()


@pytest.mark.parametrize(
    ("ease", "share"), [("linear", 1 / 4), ("smooth", 5 / 32), ("in", 1 / 16), ("out", 7 / 16)]
)
def test_easing_from_a_given_start(ease, share):
    game, world, e = scene()
    world.spawn(Fade(Position, "x", 30, entity=e, seconds=0.2, ease=ease, start=10))
    game.step(3)
    assert world.get(e, Position).x == pytest.approx(10 + 20 * share)


def test_a_rate_is_for_the_channel_with_furthest_to_go():
    game, world, e = scene()
    world.spawn(Fade(Sprite, "tint", (135, 195, 255), entity=e, rate=600))
    game.step(6)
    assert world.get(e, Sprite).tint == (195, 225, 255)
    game.step(6)
    assert len(world.events(FadeEnded)) == 1


def test_game_time_real_time_and_the_scale_itself():
    game, world, e = scene()
    time = game.resource(Time)
    time.scale = 0.5
    world.spawn(Fade(Position, "x", 100, entity=e, rate=60))
    world.spawn(Fade(Position, "y", 100, entity=e, rate=60, real_time=True))
    game.step(10)
    assert (world.get(e, Position).x, world.get(e, Position).y) == pytest.approx((5, 10))
    for scale in 0, 1:
        world.spawn(Fade(Time, "scale", scale, seconds=0.1))
        game.step(6)
        assert time.scale == scale


def test_a_new_fade_replaces_the_old_from_where_it_is():
    game, world, e = scene()
    early, other = world.spawn(), world.spawn(Position())
    old = world.spawn(Fade(Position, "x", 100, entity=e, rate=60))
    world.spawn(Fade(Position, "x", 100, entity=other, rate=60))
    game.step(10)
    world.add(early, Fade(Position, "x", 0, entity=e, rate=60))
    game.step(4)
    assert world.get(e, Position).x == pytest.approx(6)
    assert world.get(other, Position).x == pytest.approx(14)
    assert not world.alive(old)
    *_, last = (world.spawn(Fade(Camera, "zoom", to, seconds=0)) for to in (2, 3))
    game.step()
    assert game.resource(Camera).zoom == 3
    assert world.events(FadeEnded) == [FadeEnded(last, None, "zoom")]


@pytest.mark.parametrize(("whole_entity", "ticks"), [(True, 0), (True, 2), (False, 2)])
@pytest.mark.parametrize(("cls", "name"), [(Heat, "degrees"), (Glow, "power")])
def test_a_fade_ends_quietly_with_what_it_moves(cls, name, whole_entity, ticks):
    game, world, e = scene()
    fade = world.spawn(Fade(cls, name, 1, entity=e, seconds=3 / 60))
    game.step(ticks)
    world.kill(e) if whole_entity else world.remove(e, cls)
    heir = world.spawn(cls())
    game.step()
    assert not world.alive(fade)
    assert not world.events(FadeEnded)
    assert getattr(world.get(heir, cls), name) == 0


def test_a_fade_on_its_own_subject_leaves_it_alive_and_children_keep_up():
    game, world, e = scene()
    child = world.spawn(tw.Attached(e, 1, 0))
    world.add(e, Fade(Position, "x", 9, entity=e, seconds=0.05))
    game.step(3)
    assert world.alive(e)
    assert not world.has(e, Fade)
    assert world.get(child, Position).x == 10


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ((Sprite, "tnt", "red"), {}, "Sprite has no field 'tnt'; did you mean 'tint'"),
        ((Camera, "zom", 2), {}, "did you mean 'zoom'"),
        ((Glow, "powr", 2), {}, "did you mean 'power'"),
        ((Sprite, "tint", "redd"), {}, "Sprite.tint.*did you mean 'red"),
        ((Sprite, "alpha", 2), {}, "Sprite.alpha must be at most 1"),
        ((Sprite, "alpha", 0), {"start": -1}, "Sprite.alpha must be at least 0"),
        ((Sprite, "visible", 1), {}, "Sprite.visible cannot fade"),
        ((Text, "visible", True), {}, "Text.visible cannot fade"),
        ((Text, "text", "red"), {}, "Text.text is text"),
        ((Heat, "label", "red"), {}, "Heat.label cannot fade"),
        ((Glow, "name", "red"), {}, "Glow.name cannot fade"),
        ((Glow, "coins", 1.5), {}, "Glow.coins must be a whole number"),
        ((Glow, "power", "red"), {}, "Glow.power must be a number"),
        ((Position, "x", float("nan")), {}, "Position.x must be finite"),
        ((Position, "xy", 1), {}, r"Position.xy must be \(x, y\)"),
        ((Time, "dt", 1), {}, "Time.dt can only be read"),
        ((Fixed, "size", 2), {}, "Fixed is frozen"),
        ((Position(), "x", 2), {}, "expected a class"),
        ((Position, "x", 1), {"entity": None}, "entity="),
        ((Position, "x", 1), {"rate": 1}, "either seconds= or rate="),
        ((Position, "x", 1), {"seconds": None}, "either seconds= or rate="),
        ((Position, "x", 1), {"seconds": None, "rate": 0}, "Fade.rate must be above 0"),
        ((Position, "x", 1), {"ease": "smoth"}, "did you mean 'smooth'"),
    ],
)
def test_mistakes_are_named_when_the_fade_is_made(arguments, options, message):
    with pytest.raises(tw.TickworkError, match=message):
        Fade(*arguments, **{"entity": 1, "seconds": 1, **options})


@pytest.mark.parametrize(
    ("arguments", "entity", "message"),
    [
        ((Glow, "power", 1), None, "no resource Glow"),
        ((Camera, "zoom", 2), 1, "without entity="),
        ((Loose, "levl", 1), None, "did you mean 'level'"),
        ((Glow, "aim", 1), 1, "Glow.aim is .* cannot fade to 1"),
        ((Sprite, "fill", "red"), 2, "Sprite.fill is None.*start="),
        ((Position, "x", 1), 3, "entity 3 is in 'cave'"),
        ((Position, "x", 1), 99, "entity 99, which was never spawned"),
        ((Text, "alpha", 0), 2, "entity 2, which has no Text; it has Sprite"),
    ],
)
def test_a_mistake_found_in_play_is_raised_once_and_spares_other_fades(arguments, entity, message):
    game, world, e = scene()
    game.add_resource(Loose())
    world.spawn(Sprite.box(1, 1))
    game.room("cave").spawn(Position())
    world.spawn(Fade(*arguments, entity=entity, seconds=1))
    world.spawn(Fade(Sprite, "fill", "blue", entity=e, seconds=0.05))
    with pytest.raises(tw.TickworkError, match=message):
        game.step()
    game.step(3)
    assert world.get(e, Sprite).fill == (0, 0, 255)


def test_fades_of_packed_fields_take_no_python_each():
    def lines(count):
        game, seen = Game(), []
        for e in game.world.spawn_many(count, Position(), Sprite.box(1, 1)).tolist():
            game.world.spawn(Fade(Sprite, "tint", "red", entity=e, seconds=1, ease="in"))
            game.world.spawn(Fade(Position, "xy", (e, 1), entity=e, rate=1))

        def trace(_frame, event, _arg):
            seen.append(event)
            return trace

        game.step()
        before = sys.gettrace()
        sys.settrace(trace)
        try:
            game.step(2)
        finally:
            sys.settrace(before)
        return len(seen)

    assert 0 < lines(1000) < lines(10) + 100


def test_a_fade_waits_with_its_room_and_moves_with_its_entity():
    game, world, e = scene()
    world.spawn(Fade(Position, "x", 100, entity=e, rate=60))
    game.step(2)
    game.enter("cave")
    game.step(5)
    game.move(e, "cave")
    game.step(3)
    assert game.world.get(e, Position).x == pytest.approx(5)


def test_a_game_wide_field_has_one_fade_but_each_room_has_a_camera():
    game, world, _ = scene()
    for room, to in ("main", 3), ("cave", 2):
        game.enter(room)
        game.world.spawn(Fade(Time, "scale", to, seconds=0.1 * to))
        game.world.spawn(Fade(Camera, "zoom", to, seconds=0.1 * to, real_time=True))
        game.step(12)
    game.enter("main")
    game.step(6)
    assert (game.resource(Time).scale, game.resource(Camera).zoom) == (2, 3)
    assert [event.field for event in world.events(FadeEnded)] == ["zoom"]


def test_the_ending_of_a_global_fade_follows_the_game():
    game, world, _ = scene()
    own = world.spawn(Fade(Time, "scale", 2, seconds=0), Global())
    local = world.spawn(Fade(Camera, "zoom", 2, seconds=0))
    game.add_system(lambda _: game.enter("cave"), room="main")
    game.step()
    assert [event.fade for event in game.world.events(FadeEnded)] == [own]
    assert [event.fade for event in world.events(FadeEnded)] == [local]


@pytest.mark.parametrize("cls", [Position, tw.Velocity])
def test_xy_fades_both_axes_through_a_save(cls, tmp_path):
    game, loaded = Game(), Game()
    e = game.world.spawn(cls(10, 0))
    fade = game.world.spawn(Fade(cls, "xy", pygame.Vector2(20, -5), entity=e, rate=60))
    game.step(4)
    assert game.world.get(e, cls).xy == (14, -2)
    game.save(tmp_path / "save")
    loaded.load(tmp_path / "save")
    loaded.step(6)
    assert loaded.world.get(e, cls) == cls(20, -5)
    assert loaded.world.events(FadeEnded) == [FadeEnded(fade, e, "xy")]


@pytest.mark.parametrize("ticks", [0, 2])
@pytest.mark.parametrize(
    ("old", "new", "place", "ended"),
    [
        ({"x": 9, "y": 9, "z": 9}, {"xy": (1, 2)}, (1, 2, 9), ["xy", "z"]),
        ({"xy": (8, 9)}, {"x": 1}, (1, 9, 0), ["x", "y"]),
        ({"xy": (8, 9)}, {"y": 2}, (8, 2, 0), ["y", "x"]),
        ({"xy": (8, 9)}, {"x": 1, "y": 2}, (1, 2, 0), ["x", "y"]),
        ({"xy": (8, 9)}, {"xy": (3, 4), "y": 2}, (3, 2, 0), ["x", "y"]),
    ],
)
def test_each_axis_goes_to_its_newest_fade(old, new, place, ended, ticks):
    game, world, e = scene()
    other, heard = world.spawn(Position()), []
    game.add_system(lambda world: heard.extend(world.events(FadeEnded)))
    world.spawn(Fade(Position, "xy", (5, 5), entity=other, seconds=0.2))
    for fades, seconds, wait in (old, 0.2, ticks), (new, 0.05, 13):
        for name, to in fades.items():
            world.spawn(Fade(Position, name, to, entity=e, seconds=seconds))
        game.step(wait)
    assert world.get(e, Position) == Position(*place[:2], z=place[2])
    assert world.get(other, Position).xy == (5, 5)
    assert [event.field for event in heard if event.entity == e] == ended


def test_a_global_fade_of_what_is_paused_waits_for_the_pause_to_end(tmp_path):
    game = Game()
    e = game.world.spawn(Position())
    game.world.spawn(Global(), Fade(Position, "x", 60, entity=e, seconds=1))
    game.world.spawn(Global(), Fade(Camera, "zoom", 2, seconds=1))
    game.world.spawn(Global(), Fade(Time, "scale", 1, start=1, seconds=1))
    game.step(30)
    game.push("pause")
    game.save(tmp_path / "save")
    game.load(tmp_path / "save")
    game.step(90)
    assert game.resource(Camera).zoom == 1 and game.world.count(Fade) == 2
    game.pop()
    game.step(15)
    assert game.world.get(e, Position).x == pytest.approx(45)
    assert game.resource(Camera).zoom == pytest.approx(1.75)


@pytest.mark.parametrize("kind", [tw.Attached, tw.Camera, tw.Viewport])
def test_xy_slides_a_child_or_pans_a_view_and_shares_its_axes(kind, tmp_path):
    game = tw.Game()
    world = game.world
    entity = world.spawn(tw.Attached(world.spawn(tw.Position())), tw.Viewport((0, 0, 9, 9)))
    whose = {} if kind is tw.Camera else {"entity": entity}

    def moved():
        return world.get(entity, kind) if whose else game.resource(kind)

    moved().xy = 10, 20
    with pytest.raises(tw.TickworkError, match="assign xy"):
        moved().xy.x = 1
    world.spawn(tw.Fade(kind, "xy", (70, 140), seconds=1, **whose))
    game.step(30)
    game.save(tmp_path / "a.save")
    game.load(tmp_path / "a.save")
    assert (moved().x, moved().y) == pytest.approx((40, 80))
    world.spawn(tw.Fade(kind, "x", 0, seconds=0.1, **whose))
    game.step(30)
    assert moved().xy == (0, 140)
