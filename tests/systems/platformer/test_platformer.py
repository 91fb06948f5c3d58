"""The Platformer, against the numbers it was given and the shape of the ground."""

import math

import numpy as np
import pytest
from pytest import approx

from tickwork import (
    Body,
    Box,
    Circle,
    Explosion,
    Fade,
    Force,
    Game,
    Physics,
    Platformer,
    Polygon,
    Position,
    Spring,
    Sprite,
    TickworkError,
    Tile,
    Tilemap,
    Time,
    Velocity,
    Water,
)

TILES = {2: Tile(slope=(0, 1)), 3: Tile(slope=(1, 0)), 4: Tile(one_way=True)}
efforts = pytest.mark.parametrize(
    ("rate", "quality"), [(30, "fast"), (60, "balanced"), (120, "accurate")]
)
grounds = pytest.mark.parametrize("kind", ["tiles", "bodies"])


class Level:
    """A hero 12 wide and 20 tall, whose Position is its feet, over a floor at y = 0."""

    def __init__(self, rate=60, quality="balanced", *, gravity=(0, 900), floor=True):
        self.game, self.rate = Game(tick_rate=rate, max_entities=500), rate
        self.world, self.physics = self.game.world, self.game.resource(Physics)
        self.physics.gravity, self.physics.quality = gravity, quality
        self.floor = self.block(-2000, 0, 4000, 50) if floor else None

    def block(self, left, top, width, height, *more, mass=0, **body):
        at = Position(left + width / 2, top + height / 2)
        return self.world.spawn(at, Body(Box(width, height), mass=mass, **body), *more)

    def tiles(self, *rows):
        """The last row's top is at y = 0."""
        grid = [[" #/\\-".index(c) for c in row] for row in rows]
        at = Position(0, 16 - 16 * len(rows))
        return self.world.spawn(at, Tilemap(grid, tile_size=16, tiles=TILES))

    def enter(self, x=0, y=0, shape=None, *, settle=0.2, **tuning):
        shape = shape or Box(12, 20, offset=(0, -10))
        self.id = self.world.spawn(Position(x, y), Body(shape), Platformer(**tuning))
        self.at, self.velocity, self.hero = (
            self.world.get(self.id, cls) for cls in (Position, Velocity, Platformer)
        )
        self.run(settle)
        return self.hero

    def ticks(self, seconds):
        for tick in range(round(seconds * self.rate)):
            self.game.step()
            yield (tick + 1) / self.rate

    def run(self, seconds):
        return np.array([(self.at.x, self.at.y) for _ in self.ticks(seconds)])

    def until(self, done):
        assert any(done() for _ in self.ticks(5))


@pytest.mark.parametrize("rate", [30, 60, 120])
@pytest.mark.parametrize("quality", ["fast", "balanced", "accurate"])
@pytest.mark.parametrize(
    ("gravity", "height", "apex"),
    [((0, 0), 48, 0.25), ((50, 3000), 150, 0.5)],
)
def test_a_jump_is_as_high_and_as_long_as_asked(rate, quality, gravity, height, apex):
    level = Level(rate, quality, gravity=gravity)
    hero = level.enter(jump_height=height, time_to_apex=apex, settle=0.1)
    hero.jump = True
    x, y = level.run(apex + 0.1).T
    assert -y.min() == approx(height, abs=1)
    assert (y.argmin() + 1) / rate == approx(apex, abs=0.51 / rate)
    assert abs(x).max() < 1e-6


def test_a_sprite_is_enough():
    level = Level()
    hero = level.world.spawn(Position(0, -40), Sprite.box(10, 20, "red"), Platformer())
    level.game.step(30)
    assert level.world.get(hero, Position).y == approx(-10, abs=0.2)
    assert level.world.get(hero, Platformer).ground == level.floor


@efforts
def test_it_speeds_up_and_stops_at_its_acceleration(rate, quality):
    level = Level(rate, quality)
    hero = level.enter(run_speed=200, acceleration=1000)
    for move, speed in (1, 100), (1, 200), (5, 200), (0, 100), (0, 0), (-0.25, -50):
        hero.move = move
        level.run(0.1)
        assert level.velocity.x == approx(speed, abs=1e-6)
    assert level.at.angle == 0


def test_letting_go_cuts_a_jump_short_and_holding_on_does_not_repeat_it():
    level = Level()
    hero = level.enter(jump_height=64, time_to_apex=0.4, jump_cut=4)
    hero.jump = True
    level.run(0.1)
    hero.jump = False
    # 28 pixels in the first quarter of the time, and a quarter of the other 36.
    assert -level.run(0.8)[:, 1].min() == approx(28 + 9, abs=1)
    hero.jump = True
    assert sum(hero.jumped for _ in level.ticks(1.5)) == 1


@efforts
@pytest.mark.parametrize(("late", "jumps"), [(0.07, True), (0.14, False)])
def test_coyote_time(rate, quality, late, jumps):
    level = Level(rate, quality, floor=False)
    level.block(-50, 0, 70, 50)
    hero = level.enter(coyote_time=0.1, move=1, settle=0.1)
    level.until(lambda: not hero.on_ground)
    level.run(late)
    hero.jump = True
    level.game.step()
    assert hero.jumped == jumps == (level.velocity.y < 0)


def test_there_is_no_second_jump_in_the_air():
    level = Level()
    hero = level.enter(coyote_time=1, jump_buffer=0)
    jumps = []
    for hero.jump in [True, False] * 4:
        level.game.step()
        jumps.append(hero.jumped)
    assert jumps == [True] + [False] * 7


@efforts
@pytest.mark.parametrize(("early", "jumps"), [(0.07, True), (0.2, False)])
def test_a_press_just_before_landing_gives_a_full_jump(rate, quality, early, jumps):
    level = Level(rate, quality)
    hero = level.enter(0, -128, jump_height=128, time_to_apex=0.5, settle=0.5 - early)
    hero.jump = True
    level.until(lambda: hero.on_ground)
    assert -level.run(0.6)[:, 1].min() == approx(128 * jumps, abs=1)


@efforts
def test_a_long_fall_is_limited_and_ends_exactly_on_a_thin_platform(rate, quality):
    for height in range(300, 320, 4):
        level = Level(rate, quality, floor=False)
        level.block(-50, 0, 100, 2, one_way=True)
        hero = level.enter(0, -height, max_fall_speed=600, settle=0)
        speeds, depths = np.array([(level.velocity.y, level.at.y) for _ in level.ticks(0.9)]).T
        assert speeds.max() == approx(600)
        assert hero.on_ground
        assert 0 <= depths.max() <= 0.5


def hill(level, kind):
    """Up from x = 48 to 96, flat to 128, down to 176; then a peak at 240."""
    if kind == "tiles":
        level.tiles(
            "     /##\\            ",
            "    /####\\    /\\     ",
            "   /######\\  /##\\    ",
            "#####################",
        )
    else:
        level.block(0, 0, 336, 16)
        for points in [(48, 0), (96, -48), (128, -48), (176, 0)], [(208, 0), (240, -32), (272, 0)]:
            level.world.spawn(Position(), Body(Polygon(points), mass=0))


def hill_top(x):
    xs, ys = [48, 96, 128, 176, 208, 240, 272], [0, -48, -48, 0, 0, -32, 0]
    return np.interp(x, xs, ys)


@efforts
@grounds
@pytest.mark.parametrize(("way", "round_"), [(1, False), (-1, False), (1, True)])
def test_it_follows_hills_at_a_steady_speed(rate, quality, kind, way, round_):
    level = Level(rate, quality, floor=False)
    hill(level, kind)
    shape = Circle(6, offset=(0, -6)) if round_ else None
    hero = level.enter(160 - 150 * way, 0, shape, run_speed=200, move=way, settle=0.14)
    across = np.linspace(-6, 6, 121)
    sole = 6 - np.sqrt(36 - across**2) if round_ else 0
    for _ in level.ticks(1.4):
        assert (hero.on_ground, hero.on_wall) == (True, 0)
        assert level.at.y == approx((hill_top(level.at.x + across) + sole).min(), abs=1)
        assert level.velocity.x == approx(200 * way, rel=0.1)


@efforts
@grounds
def test_it_lands_and_stays_on_a_slope_without_sliding(rate, quality, kind):
    level = Level(rate, quality, floor=False)
    hill(level, kind)
    hero = level.enter(70, -90, settle=0)
    assert level.run(1)[:, 0] == approx(70, abs=0.05)
    assert hero.ground_normal == approx((-math.sqrt(0.5), -math.sqrt(0.5)))
    hero.move = 1
    level.run(0.07)
    hero.move = 0
    level.run(0.2)
    assert np.ptp(level.run(0.7), axis=0).max() < 0.05


@efforts
def test_it_does_not_catch_on_the_joins_between_bodies(rate, quality):
    level = Level(rate, quality, floor=False)
    for left in range(-10, 60, 4):
        level.block(left, 0, 4, 10)
    hero = level.enter(-0.01, run_speed=20, acceleration=30)
    hero.move = 1
    assert all(hero.on_ground and not hero.on_wall for _ in level.ticks(1))
    assert level.at.x == approx(20 - 20**2 / 60, abs=0.5)


@efforts
def test_a_steep_slope_cannot_be_climbed(rate, quality):
    level = Level(rate, quality)
    level.world.spawn(Position(), Body(Polygon([(40, 0), (140, -173), (140, 0)]), mass=0))
    hero = level.enter(move=1, acceleration=5000)
    assert level.run(1)[:, 1].min() > -8
    assert (hero.on_ground, hero.on_wall) == (True, 1)


@efforts
@grounds
@pytest.mark.parametrize("side", [1, -1])
def test_a_wall_is_felt_and_does_not_hold_a_jump(rate, quality, kind, side):
    level = Level(rate, quality, floor=False)
    if kind == "tiles":
        level.tiles(*["#    #"] * 20, "######")
    else:
        for box in (0, -320, 16, 320), (80, -320, 16, 320), (0, 0, 96, 16):
            level.block(*box)
    hero = level.enter(48, move=side, settle=0.7)
    assert (hero.on_ground, hero.on_wall, hero.on_ceiling) == (True, side, False)
    assert level.at.x == approx(48 + 26 * side, abs=0.6)
    hero.jump = True
    assert -level.run(0.4)[:, 1].min() == approx(64, abs=1)
    assert (hero.on_ground, hero.on_wall) == (False, side)
    level.run(0.35)
    assert hero.on_ground
    hero.move = -side
    level.run(0.14)
    assert hero.on_wall == 0


@efforts
def test_running_uphill_into_a_wall_does_not_hop(rate, quality):
    level = Level(rate, quality, floor=False)
    level.tiles("     #", "     #", "    /#", "   /##", "######")
    hero = level.enter(10, move=1)
    assert all(hero.on_ground for _ in level.ticks(0.8))
    assert (level.at.x, level.at.y) == approx((74, -32), abs=1)


@efforts
def test_a_ceiling_ends_a_jump(rate, quality):
    level = Level(rate, quality, floor=False)
    level.tiles("###", "   ", "   ", "   ", "###")
    hero = level.enter(24)
    hero.jump = True
    level.until(lambda: hero.on_ceiling)
    assert level.velocity.y >= -1e-6
    level.run(0.34)
    assert (hero.on_ground, hero.on_ceiling) == (True, False)


@efforts
@grounds
def test_one_way_platforms_are_jumped_through_and_dropped_through(rate, quality, kind):
    level = Level(rate, quality)
    for top in (-48, -96):
        if kind == "tiles":
            level.world.spawn(Position(-24, top), Tilemap([[4] * 3], tile_size=16, tiles=TILES))
        else:
            level.block(-24, top, 48, 4, one_way=True)
    hero = level.enter()
    for button, top in ("jump", -48), ("jump", -96), ("drop", -48), ("drop", 0), ("drop", 0):
        setattr(hero, button, True)
        level.run(0.4 if button == "jump" else 1 / rate)
        setattr(hero, button, False)
        assert not any(hero.on_wall or hero.on_ceiling for _ in level.ticks(0.4))
        assert hero.on_ground
        assert level.at.y == approx(top, abs=0.6)


@efforts
@pytest.mark.parametrize("velocity", [(150, 0), (0, 200), (-120, -120)])
@pytest.mark.parametrize("one_way", [False, True])
def test_it_rides_a_platform_through_reversals(rate, quality, velocity, one_way):
    level = Level(rate, quality, floor=False)
    lift = level.block(-30, 0, 60, 10, Velocity(), one_way=one_way)
    hero, at = level.enter(), level.world.get(lift, Position)
    for way in (1, -1, 1, 0, -1):
        level.world.add(lift, Velocity(velocity[0] * way, velocity[1] * way))
        for _ in level.ticks(0.2):
            assert hero.ground == lift
            assert level.at.x - at.x == approx(0, abs=0.01)
            assert level.at.y - at.y == approx(-5, abs=0.51)


def test_a_jump_on_a_moving_platform_comes_down_where_it_began():
    level = Level(floor=False)
    lift = level.block(-30, 0, 60, 10, Velocity(100, -40))
    hero = level.enter(settle=0.3)
    at = level.world.get(lift, Position)
    start, hero.jump = level.at.x - at.x, True
    assert max(at.y - 5 - level.at.y for _ in level.ticks(0.9)) == approx(64, abs=1)
    assert (hero.ground, level.at.x - at.x) == (lift, approx(start, abs=0.01))


@efforts
@pytest.mark.parametrize(("mass", "moves"), [(1, True), (20, False)])
def test_it_pushes_a_crate_that_is_light_enough(rate, quality, mass, moves):
    level = Level(rate, quality)
    crate = level.world.get(level.block(7, -20, 20, 20, mass=mass), Position)
    hero = level.enter()
    hero.move = 1
    assert all(hero.on_ground for _ in level.ticks(1))
    assert crate.x > 120 if moves else crate.x < 20
    assert crate.x - level.at.x == approx(16, abs=1)
    assert crate.angle == approx(0, abs=3)


@efforts
def test_it_stands_on_a_crate_and_jumps_from_it(rate, quality):
    level = Level(rate, quality)
    crate = level.block(-10, -20, 20, 20, mass=1)
    hero = level.enter(3, -25, settle=0.5)
    assert all(hero.ground == crate for _ in level.ticks(0.7))
    assert level.at.x == approx(3, abs=0.5)
    start, hero.jump = level.at.y, True
    assert start - level.run(0.5)[:, 1].min() == approx(64, abs=1)


@efforts
def test_an_impulse_throws_it_and_is_not_cut_short(rate, quality):
    level = Level(rate, quality)
    hero = level.enter(air_control=0)
    level.physics.apply_impulse(level.id, (100, -500))
    x, y = level.run(0.6).T
    assert -y.min() == approx(500**2 / 2 / hero.gravity, abs=250 / rate + 1)
    assert x[-1] == approx(60)


@efforts
def test_steady_forces_lift_it_and_blow_it_along(rate, quality):
    level = Level(rate, quality)
    hero = level.enter(run_speed=200, acceleration=2000)
    force = level.world.get(level.id, Force)
    for _ in level.ticks(0.3):
        force.x = 500
    assert (hero.on_ground, level.velocity.x) == (True, approx(50))
    force.x, force.y = 0, -hero.gravity - 200
    for _ in level.ticks(0.5):
        force.y = -hero.gravity - 200
    assert (hero.on_ground, level.velocity.y) == (False, approx(-100, abs=1))


def test_an_explosion_and_a_spring_take_it_off_the_ground():
    for cause in "explosion", "spring":
        level = Level()
        level.enter()
        if cause == "explosion":
            level.world.spawn(Position(0, 10), Explosion(600, radius=100))
        else:
            level.world.spawn(Spring(level.id, (0, -200), length=50, stiffness=10, damping=0))
        assert level.run(0.3)[-1, 1] < -15


@pytest.mark.parametrize("gravity", [(0, 0), (0, 900)])
def test_it_floats_half_under_in_water_of_twice_its_density(gravity):
    level = Level(floor=False, gravity=gravity)
    level.world.spawn(Position(0, 100), Water(400, 200, density=2 / 240, drag=8))
    level.enter(0, 15, settle=3)
    assert level.at.y == approx(10, abs=0.2)


def test_each_of_a_crowd_has_its_own_mind():
    level = Level()
    crowd = [
        level.world.spawn(
            Position(30 * n, -10), Body(Box(12, 20), mass=n), Platformer(jump_height=10 + n)
        )
        for n in range(1, 41)
    ]
    level.game.step(3)
    level.world.kill(crowd.pop())
    for entity in crowd[::2]:
        level.world.get(entity, Platformer).jump = True
    level.game.step(21)
    heights = [-10 - level.world.get(entity, Position).y for entity in crowd]
    assert heights == approx([(10 + n) * (n % 2) for n in range(1, 40)], abs=0.2)


@pytest.mark.parametrize("held", [True, False])
def test_a_save_in_mid_jump_goes_on_exactly(tmp_path, held):
    old, new = Level(floor=False), Level(floor=False)
    hill(old, "tiles")
    hero = old.enter(10, move=0.7)
    hero.jump = True
    old.run(0.1)
    hero.jump = held
    old.game.save(tmp_path / "jump.save")
    new.game.load(tmp_path / "jump.save")
    for _ in zip(old.ticks(1.5), new.ticks(1.5), strict=True):
        assert new.world.get(old.id, Position) == old.at
        assert new.world.get(old.id, Velocity) == old.velocity
        # A contact's point is on either shape's outline, as pymunk pleases.
        assert hero.on_ground or new.game.checksum() == old.game.checksum()
    assert hero.on_ground


def test_without_its_platformer_a_body_has_friction_again():
    level = Level()
    level.enter(0, 0, Box(20, 10, offset=(0, -5)), move=1, settle=0.3)
    level.world.remove(level.id, Platformer)
    assert np.ptp(level.run(1)[:, 0]) == approx(180**2 / (2 * 0.5 * 900), rel=0.12)


def test_bad_input_is_explained():
    with pytest.raises(TickworkError, match="time_to_apex must be at least"):
        Platformer(time_to_apex=0)
    with pytest.raises(TickworkError, match="jump_height"):
        Platformer(jump_hieght=3)
    level = Level()
    level.world.spawn(Position(), Body(Box(5, 5), mass=0), Platformer())
    with pytest.raises(TickworkError, match="mass above 0"):
        level.game.step()


@pytest.mark.parametrize("flag", ["jumped", "on_ceiling"])
def test_a_flag_of_the_last_tick_does_not_outlast_it_when_time_stops(flag):
    level = Level()
    level.block(-50, -60, 100, 10)
    hero = level.enter()
    hero.jump = True
    level.until(lambda: getattr(hero, flag))
    level.game.resource(Time).scale = 0
    assert not any(getattr(hero, flag) for _ in level.ticks(0.1))


@pytest.mark.parametrize("button", ["jump", "drop"])
def test_a_tap_while_time_stands_still_acts_once_on_thawing(tmp_path, button):
    paths = []
    for frozen in False, True:
        level = Level()
        level.block(-50, -40, 100, 4, one_way=True)
        hero, time = level.enter(0, -40, jump_buffer=0, jump_cut=1), level.game.resource(Time)
        time.scale = 0 if frozen else 1
        setattr(hero, button, True)
        level.game.step()
        setattr(hero, button, False)
        if frozen:
            level.game.step(20)
            level.game.save(tmp_path / "save")
            level.game.load(tmp_path / "save")
            level.at, time.scale = level.world.get(level.id, Position), 1
            level.game.step()
        paths.append(level.run(1)[:, 1])
    assert np.ptp(paths[0]) > 30
    assert paths[1] == approx(paths[0], abs=0.2)


def test_a_button_held_through_a_pause_is_no_new_press():
    level = Level()
    hero, time = level.enter(), level.game.resource(Time)
    hero.jump = True
    level.run(1)
    for time.scale in 0, 1:
        assert not any(hero.jumped for _ in level.ticks(0.1))


@pytest.mark.parametrize("airborne", [False, True])
@pytest.mark.parametrize("lift", [(100, 0), (100, -60)])
@pytest.mark.parametrize("height", [0, 150])
def test_teleported_from_a_lift_it_drops_straight(airborne, lift, height):
    level = Level()
    level.block(-30, -100, 60, 10, Velocity(*lift))
    hero = level.enter(0, -100, settle=0.3)
    hero.jump = airborne
    level.run(0.1)
    level.at.teleport(-500, -height)
    level.velocity.x = level.velocity.y = 0
    x, y = level.run(0.6).T
    assert x == approx(-500, abs=1e-6)
    assert (y.min(), hero.ground) == (approx(-height, abs=0.3), level.floor)


def test_teleported_into_the_air_it_cannot_jump():
    level = Level()
    hero = level.enter()
    level.at.teleport(0, -200)
    hero.jump = True
    assert not any(hero.jumped for _ in level.ticks(0.2))


@grounds
def test_moved_along_its_ground_on_every_tick_it_can_still_jump(kind):
    level = Level(floor=kind == "bodies")
    if kind == "tiles":
        level.tiles("#" * 400)
    hero = level.enter(10, jump_buffer=0)
    for hero.jump in False, False, True:
        level.at.x += 1000 if kind == "tiles" else 100
        level.game.step()
    assert hero.jumped


def test_a_portal_keeps_the_speed_of_a_lift():
    level = Level(floor=False)
    level.block(-30, 0, 60, 10, Velocity(100, 0))
    level.enter(settle=0.3)
    level.at.teleport(0, -500)
    assert level.run(0.5)[-1, 0] == approx(50)


@pytest.mark.parametrize(("before", "after"), [(1, 0.05), (0.05, 1), (0.2, 0.2)])
def test_slow_motion_does_not_change_a_jump(before, after):
    level = Level(quality="fast")
    hero, time = level.enter(), level.game.resource(Time)
    start, time.scale, hero.jump = level.at.y, before, True
    level.game.step()
    time.scale = after
    assert start - level.run(0.4 / after)[:, 1].min() == approx(64, abs=0.3)


@grounds
def test_one_that_is_too_far_away_is_named(kind):
    level = Level(floor=kind == "bodies")
    level.tiles("####")
    level.enter(0, 2.3328e10, settle=0)
    level.velocity.y = 6.48e6
    with pytest.raises(TickworkError, match=f"entity {level.id}: Position.y"):
        level.game.step()
    level.at.y = -500  # at that speed it still lands
    level.at.x = 30
    level.game.step(2)
    assert level.at.y == approx(0, abs=0.5)


@pytest.mark.parametrize("scale", [4, 20, 100])
def test_fast_time_is_the_same_run_and_the_same_jumps(scale):
    results = []
    for each in 1, scale:
        level = Level(floor=False)
        hill(level, "tiles")
        level.block(-100, -70, 130, 4)
        hero = level.enter(10, run_speed=60, move=1)
        level.game.resource(Time).scale, seen = each, []
        for hero.jump in True, False, True:
            flags = [(hero.jumped, hero.on_ceiling) for _ in level.ticks(100 / 60 / each)]
            jumps, bumps = np.sum(flags, axis=0)
            seen += [level.at.x, level.at.y, jumps, int(bumps > 0)]
        results.append(seen)
    assert results[0][2:4] == [1, 1]
    assert results[1] == approx(results[0], abs=0.01)


@pytest.mark.parametrize("scale", [0.1, 2.5])
@pytest.mark.parametrize(("late", "jumps"), [(0.05, True), (0.17, False)])
def test_coyote_time_is_game_time(scale, late, jumps):
    level = Level(floor=False)
    level.block(-50, 0, 70, 50)
    hero = level.enter(coyote_time=0.1, move=1, settle=0.1)
    level.game.resource(Time).scale = scale
    level.until(lambda: not hero.on_ground)
    level.run(late / scale)
    hero.jump = True
    level.game.step()
    assert hero.jumped == jumps


@pytest.mark.parametrize("scale", [0.25, 1, 10])
def test_it_rides_a_platform_that_a_fade_moves(scale):
    level = Level(floor=False)
    lift = level.block(-30, 0, 60, 10)
    hero = level.enter()
    level.game.resource(Time).scale = scale
    level.world.spawn(Fade(Position, "x", 100, entity=lift, seconds=0.5))
    level.run(0.7 / scale)
    assert (hero.ground, level.at.x) == (lift, approx(100, abs=0.5))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("floor", ["#", "-"])
def test_it_never_falls_through_as_the_time_scale_jumps_about(seed, floor):
    level, random = Level(floor=False), np.random.default_rng(seed)
    level.tiles(*["#        #"] * 20, "#" + floor * 8 + "#")
    hero, time = level.enter(80, -200, jump_height=200), level.game.resource(Time)
    for _ in range(60):
        time.scale = random.choice([0, 1e-6, 0.01, 0.3, 1, 2.5, 20])
        hero.move, hero.jump = random.integers(-1, 2), bool(random.integers(2))
        level.game.step()
        assert -202 < level.at.y < 1
        assert 19 < level.at.x < 141


def test_the_body_that_it_brings_has_a_velocity_from_the_start():
    world = Game().world
    alone = world.spawn(Position(), Sprite.box(8, 8), Platformer())
    moving = world.spawn(Position(), Sprite.box(8, 8), Platformer(), Velocity(5, 0))
    assert world.get(alone, Velocity).xy == (0, 0) and world.get(moving, Velocity).xy == (5, 0)
