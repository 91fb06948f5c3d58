"""Ladders, air jumps, walls, knock-back and suspending, against the numbers given."""

import pytest
from pytest import approx

from tickwork import (
    Body,
    Box,
    Circle,
    Fade,
    Game,
    Physics,
    Platformer,
    Position,
    Tile,
    Tilemap,
    Time,
    Velocity,
    Water,
)
from tickwork.systems.platformer import walkers

TILES = {2: Tile(ladder=True), 3: Tile(one_way=True), 4: Tile(ladder=True, one_way=True)}
TOWER = "#####H####", "     H    ", "     H    ", "     H    ", "##########"
SHAFT = *["#   #"] * 20, "#####"
FLAT = ("#" * 40,)
paces = pytest.mark.parametrize(
    ("rate", "quality", "scale"),
    [
        (30, "fast", 1),
        (60, "balanced", 1),
        (120, "accurate", 1),
        (60, "fast", 0.2),
        (60, "balanced", 3),
    ],
)


class Stage:
    """A hero whose Position is its feet. The top of the last row of tiles is at y = 0."""

    def __init__(self, rows, x, y=0, *, rate=60, quality="balanced", scale=1, shape=None, **tuning):
        self.game = Game(tick_rate=rate, max_entities=99)
        self.world, self.time = self.game.world, self.game.resource(Time)
        physics = self.game.resource(Physics)
        physics.gravity, physics.quality = (0, 900), quality
        grid = [[" #H-=".index(c) for c in row.ljust(max(map(len, rows)))] for row in rows]
        tilemap = Tilemap(grid, tile_size=16, tiles=TILES)
        self.map = self.world.spawn(Position(0, 16 - 16 * len(rows)), tilemap)
        body = Body(shape or Box(12, 20, offset=(0, -10)))
        self.id = self.world.spawn(Position(x, y), body, Platformer(**tuning))
        self.at, self.velocity, self.hero = (
            self.world.get(self.id, cls) for cls in (Position, Velocity, Platformer)
        )
        self.game.step(3)
        self.time.scale, self.dt = scale, scale / rate

    def run(self, seconds, **controls):
        """The heights that it passes."""
        for name, value in controls.items():
            setattr(self.hero, name, value)
        return [(self.game.step(), -self.at.y)[1] for _ in range(max(round(seconds / self.dt), 1))]

    def until(self, done, **controls):
        assert any((self.run(0, **controls), done())[1] for _ in range(round(3 / self.dt)))


@paces
def test_a_ladder_is_climbed_to_its_top_and_down_again(rate, quality, scale):
    stage = Stage(TOWER, 83, rate=rate, quality=quality, scale=scale, climb_speed=100)
    hero = stage.hero
    assert stage.run(0.3, climb=-1)[-1] == approx(30, abs=4) and stage.velocity.y == approx(-100)
    stage.run(0.1, climb=0)
    held = stage.run(0.2)
    assert hero.on_ladder and not hero.on_ground and max(held) - min(held) < 1e-6
    stage.until(lambda: not hero.on_ladder, climb=-1)
    assert hero.on_ground and hero.ground == stage.map and stage.at.x == approx(88, abs=0.5)
    assert stage.run(0.2) == approx([64] * round(0.2 / stage.dt), abs=0.3) and not hero.on_ladder
    stage.run(0, climb=1)
    assert hero.on_ladder
    stage.until(lambda: not hero.on_ladder)
    assert hero.on_ground and stage.run(0.1)[-1] == approx(0, abs=0.6) and not hero.on_ladder


@pytest.mark.parametrize("shape", [None, Circle(6, offset=(0, -6))])
def test_its_top_is_a_floor_and_its_rungs_are_air(shape):
    for y in 0, -64:
        stage = Stage(TOWER, 20, y, shape=shape)
        assert stage.run(0.7, move=1) == approx([-y] * 42, abs=0.3) and stage.at.x > 130
    stage = Stage(TOWER, 81, -64, shape=shape)  # partly on the solid floor beside it
    assert stage.run(0.6, climb=1)[-1] < 40 and stage.hero.on_ladder


def test_a_ladder_may_pass_through_a_platform_and_stand_on_one():
    stage = Stage(["  H ", "  H ", "--=---", "  H ", "  H ", "----"], 40, -80)
    stage.until(lambda: stage.at.y > -1, climb=1)
    assert stage.run(0.3)[-1] == approx(0, abs=0.3) and stage.hero.on_ground
    stage.until(lambda: stage.at.y < -52, climb=-1)
    assert stage.run(0.25, climb=0, move=1)[-1] == approx(48, abs=0.3)
    assert stage.run(0.3, move=-1) == approx([48] * 18, abs=0.3)


def test_a_ladder_goes_on_across_chunks_and_maps_and_follows_set():
    stage = Stage([*[" H"] * 20, "##"], 24, climb_speed=400)
    above = stage.world.spawn(Position(0, -352), Tilemap([[0, 2]] * 2, tile_size=16, tiles=TILES))
    assert stage.run(1.1, climb=-1)[-1] == approx(352, abs=0.3)
    stage.world.get(above, Tilemap).set(1, 0, 0)
    assert stage.run(0.4, climb=0)[-1] == approx(336, abs=0.3)
    stage.world.kill(above)
    stage.run(0.3)
    assert stage.run(1, drop=True)[-1] == approx(0, abs=0.3)


def test_a_ladder_catches_a_fall_and_is_left_by_a_jump_a_throw_or_its_side():
    def hanging():
        stage = Stage([*["   H   "] * 20, "#######"], 56, -300, air_jumps=1)
        stage.run(0.3)
        stage.run(0, climb=-1, move=1)
        assert stage.hero.on_ladder and stage.velocity.xy == approx((0, -90))
        stage.run(0.1, climb=0, move=0, drop=True)
        assert stage.hero.on_ladder
        return stage, stage.hero, -stage.at.y

    stage, hero, start = hanging()
    heights = stage.run(0.2, jump=True, climb=-1)
    assert heights[-1] > start + 45 and not (hero.on_ladder or hero.air_jumps_used)
    stage.until(lambda: hero.on_ladder)
    ways = (Velocity, "x", 200), (Platformer, "stunned", 1), (Platformer, "move", 1)
    for cls, field, value in *ways, (Body, "hits", ()):
        stage, hero, start = hanging()
        setattr(stage.world.get(stage.id, cls), field, value)
        assert stage.run(0.4)[-1] < start - 20 and not hero.on_ladder


def test_water_does_not_lift_a_climber():
    stage = Stage(TOWER, 88)
    stage.run(0.2, climb=-1)
    stage.world.spawn(Position(88, -30), Water(60, 60, density=0.1, drag=0))
    heights = stage.run(0.3, climb=0)
    assert heights[-1] == approx(heights[0], abs=0.01)


@paces
def test_air_jumps_are_whole_counted_and_given_back(rate, quality, scale):
    stage = Stage(FLAT, 50, rate=rate, quality=quality, scale=scale, air_jumps=2, time_to_apex=0.2)
    jumps = []
    for _ in range(4):
        start = stage.run(0, jump=False)[-1]
        stage.run(0, jump=True)
        jumps.append(stage.hero.jumped and max(stage.run(0.2)) - start)
    assert jumps == approx([64, 64, 64, False], abs=1.5) and stage.hero.air_jumps_used == 2
    stage.until(lambda: stage.hero.on_ground)
    stage.run(0)
    assert stage.hero.air_jumps_used == 0


def test_coyote_time_spends_no_air_jump():
    stage = Stage(["##    "], 20, air_jumps=1)
    stage.until(lambda: not stage.hero.on_ground, move=1)
    stage.run(0, jump=True)
    assert stage.hero.jumped and stage.hero.air_jumps_used == 0


@paces
def test_it_slides_while_it_pushes_and_jumps_off_the_wall(rate, quality, scale):
    pace = {"rate": rate, "quality": quality, "scale": scale}
    stage = Stage(SHAFT, 30, -250, **pace, wall_slide=40, wall_jump=60, wall_jump_time=0.2)
    hero = stage.hero
    stage.until(lambda: hero.wall_sliding, move=-1)
    heights = stage.run(0.2)
    assert heights[0] - heights[-1] == approx(40 * (0.2 - stage.dt), abs=0.1)
    stage.run(0, jump=True)
    assert hero.jumped and not hero.wall_sliding
    stage.run(0.2 - stage.dt)
    assert stage.velocity.x == approx(60) and stage.at.x == approx(22 + 12, abs=0.6)
    assert max(stage.run(0.25)) - heights[-1] == approx(64, abs=1.5)
    stage.until(lambda: hero.wall_sliding)
    stage.run(0.1, move=0)
    assert stage.velocity.y > 100 and not hero.wall_sliding


def test_a_wall_jump_can_be_cut_short_and_made_just_after_turning_away():
    def height(turn, hold, **tuning):
        stage = Stage(SHAFT, 30, -250, wall_slide=40, **{"wall_jump": 60} | tuning)
        stage.until(lambda: stage.hero.wall_sliding, move=-1)
        start = stage.run(turn, move=1)[-1]
        return max(stage.run(hold, jump=True, move=0) + stage.run(0.3, jump=False)) - start

    assert height(0.07, 0.35) == approx(64, abs=1) and 15 < height(0, 0.05) < 40
    assert height(0.17, 0.35) < 0 and height(0, 0.35, wall_jump=0) < 0


def test_one_touch_of_a_wall_gives_one_jump_even_in_slow_motion():
    stage = Stage(SHAFT, 30, -250, wall_slide=40, wall_jump=60)
    stage.until(lambda: stage.hero.wall_sliding, move=-1)
    stage.time.scale = 0.01
    assert [(stage.run(0, jump=n % 2 == 0), stage.hero.jumped)[1] for n in range(6)].count(
        True
    ) == 1


@paces
def test_a_stunned_walker_ignores_its_controls_for_that_long(rate, quality, scale):
    stage = Stage(FLAT, 300, rate=rate, quality=quality, scale=scale)
    stage.velocity.xy = -150, -300
    stage.run(0.3, stunned=0.4, move=1, jump=True)
    assert stage.at.x == approx(300 - 45) and stage.hero.stunned == approx(0.1)
    stage.run(0.2)
    assert stage.velocity.x == approx(-150 + 0.1 * 1260)
    stage.until(lambda: stage.hero.on_ground, move=0, jump=False)
    stage.run(0.2)
    start, stage.velocity.x = stage.at.x, 200
    assert max(stage.run(0.4, stunned=0.4, move=-1, jump=True)) < 1
    assert stage.at.x - start == approx(40, abs=3.5) and stage.velocity.x == approx(0, abs=1e-6)


@paces
def test_a_suspended_walker_goes_by_its_velocity_until_a_wall(rate, quality, scale):
    stage = Stage(["         #"] * 9, 20, -100, rate=rate, quality=quality, scale=scale)
    start, stage.velocity.xy = -stage.at.y, (400, 0)
    heights = stage.run(0.2, suspended=True, move=-1, jump=True)
    assert stage.at.x == approx(100) and heights[-1] == approx(start)
    stage.run(0.2)
    assert stage.at.x == approx(138, abs=1) and stage.hero.on_wall == 1
    assert stage.run(0.2, suspended=False)[-1] < start - 15


def test_a_fade_carries_a_suspended_walker():
    stage = Stage(FLAT, 20)
    stage.world.spawn(Fade(Position, "xy", (90, -50), entity=stage.id, seconds=0.3))
    stage.run(0.6, suspended=True)
    assert stage.at.xy == approx((90, -50), abs=0.01) and not stage.hero.on_ground


def test_hit_stop_keeps_a_stun_and_a_tap():
    stage = Stage(FLAT, 20, -200, air_jumps=1)
    stage.hero.stunned = 0.01
    stage.time.freeze(0.1)
    stage.run(0.05)
    stage.hero.stunned += 0.05
    assert stage.run(0.05) and stage.hero.stunned == approx(0.06)
    stage.run(0.1)
    stage.time.freeze(0.1)
    stage.run(0, jump=True)
    stage.until(lambda: stage.hero.jumped, jump=False)
    assert stage.hero.air_jumps_used == 1


def acrobatics(stage, tick):
    hero = stage.world.get(stage.id, Platformer)
    hero.climb = -1 if tick < 30 else 1 if tick > 150 else 0
    hero.move = -1 if 30 < tick < 110 else 0
    hero.jump = tick in range(32, 40) or tick in range(44, 48) or tick in range(96, 104)
    hero.suspended = tick in range(130, 136)
    if tick == 115:
        hero.stunned = 0.2
    stage.game.step()
    at = stage.world.get(stage.id, Position)
    return at.x, at.y, hero.on_ladder, hero.wall_sliding, hero.jumped, hero.air_jumps_used


def acrobat():
    return Stage([*["#  H #"] * 12, "######"], 56, air_jumps=1, wall_slide=50, wall_jump=120)


def test_a_save_at_any_tick_and_a_crowd_go_the_same_way(tmp_path, monkeypatch):
    stage = acrobat()
    straight = [acrobatics(stage, tick) for tick in range(170)]
    assert all(map(any, zip(*straight, strict=True))) and sum(s[4] for s in straight) == 3
    stage = acrobat()
    for tick, wanted in enumerate(straight):
        assert acrobatics(stage, tick) == approx(wanted, abs=0.2), tick
        if tick % 3 == 0:
            stage.game.save(tmp_path / "slot")
            stage.game.load(tmp_path / "slot")
    monkeypatch.setattr(walkers, "_FEW", -1)
    stage = acrobat()
    assert [acrobatics(stage, tick) for tick in range(170)] == straight


@pytest.mark.parametrize("shape", [None, Circle(6, offset=(0, -6))])
@pytest.mark.parametrize("roof", ["#####", "  #  "])
@pytest.mark.parametrize("x", [40, 45])
def test_a_ceiling_stops_what_comes_up_a_ladder_or_through_a_platform_under_it(shape, roof, x):
    headroom = 48 - (12 if shape else 20)
    stage = Stage([roof, "  H", "  H", "  H", "#####"], x, shape=shape)
    assert max(stage.run(0.8, climb=-1)) == approx(headroom, abs=1.5) and stage.hero.on_ladder
    stage = Stage([roof, "-----", "", "", "#####"], x, shape=shape, jump_height=100)
    heights = stage.run(0.7, jump=True)
    assert max(heights) < headroom + 5 and heights[-1] == approx(0, abs=0.3)


def test_holding_up_at_a_ladders_top_stands_still_with_no_tick_in_the_air():
    stage = Stage(TOWER, 88)
    for _ in range(50):
        stage.run(0, climb=-1)
        assert stage.hero.on_ground or stage.hero.on_ladder
    assert stage.run(0.3) == approx([64] * 18, abs=0.2) and stage.hero.on_ground


def test_a_fall_onto_a_ladders_top_with_down_held_climbs_down():
    stage = Stage(TOWER, 88, -120)
    stage.until(lambda: stage.at.y > -40, climb=1)
    assert stage.hero.on_ladder and stage.velocity.y == approx(90)


def test_a_climber_goes_on_climbing_in_the_next_room():
    stage = Stage([*[" H"] * 9, "##"], 24)
    stage.run(0.5, climb=-1)
    above = stage.game.room("above")
    above.spawn(Position(0, -144), Tilemap([[0, 2]] * 9, tile_size=16, tiles=TILES))
    stage.game.move(stage.id, "above")
    stage.game.enter("above")
    stage.game.step(30)
    assert above.get(stage.id, Platformer).on_ladder
    assert above.get(stage.id, Position).y == approx(-90, abs=2)
