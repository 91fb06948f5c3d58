import pygame
import pytest

from tickwork import (
    AxisLock,
    Body,
    Camera,
    Game,
    Offscreen,
    Overlay,
    Position,
    Sprite,
    Time,
    Velocity,
)

BOX = Sprite.box(20, 10)
RULES = ["kill", "wrap", "bounce", "stop"]


def launch(game, rule, start, velocity, *rest, **options):
    bundle = Position(*start), Velocity(*velocity), Offscreen(rule, **options), rest
    return game.world.spawn(bundle)


def state(game, entity):
    position, velocity = game.world.get(entity, Position), game.world.get(entity, Velocity)
    return pytest.approx((position.x, position.y, velocity.x, velocity.y))


@pytest.mark.parametrize("solid", [(), (Body(),)])
@pytest.mark.parametrize(
    ("velocity", "place"),
    [((600, 0), (190, 50)), ((-600, 0), (10, 50)), ((0, 600), (100, 95)), ((-600, -600), (10, 5))],
)
def test_stop_leaves_the_box_against_the_edge(game, velocity, place, solid):
    entity = launch(game, "stop", (100, 50), velocity, BOX, solid)
    game.step(20)
    assert state(game, entity) == (*place, 0, 0)


@pytest.mark.parametrize("solid", [(), (Body(),)])
def test_bounce_turns_only_the_axis_that_met_the_edge(game, solid):
    entity = launch(game, "bounce", (187.5, 50), (60, 60), BOX, solid)
    game.step(3)
    assert state(game, entity) == (190, 53, -60, 60)
    game.step(2)
    assert state(game, entity) == (188, 55, -60, 60)


@pytest.mark.parametrize(
    ("velocity", "ticks"), [((60, 0), 110), ((-60, 0), 111), ((0, 60), 55), ((0, -60), 56)]
)
def test_kill_waits_until_the_box_is_wholly_outside(game, velocity, ticks):
    entity = launch(game, "kill", (100.5, 50.5), velocity, BOX)
    game.step(ticks - 1)
    assert game.world.alive(entity)
    game.step()
    assert not game.world.alive(entity)


@pytest.mark.parametrize(
    ("start", "speed", "last", "first"), [(208.5, 60, 209.5, -9.5), (-8.5, -60, -9.5, 209.5)]
)
def test_wrap_happens_out_of_sight_and_loses_no_distance(game, start, speed, last, first):
    entity = launch(game, "wrap", (start, 50), (speed, 0), BOX)
    game.step()
    assert state(game, entity) == (last, 50, speed, 0)
    game.step()
    assert state(game, entity) == (first, 50, speed, 0)


@pytest.mark.parametrize("rule", RULES)
def test_something_outside_and_heading_in_is_left_alone(game, rule):
    from_left = launch(game, rule, (-100, 50), (600, 0), BOX)
    from_below = launch(game, rule, (100, 200), (0, -600), BOX)
    game.step(15)
    assert state(game, from_left) == (50, 50, 600, 0)
    assert state(game, from_below) == (100, 50, 0, -600)


@pytest.mark.parametrize("crowd", [0, 600])
@pytest.mark.parametrize(
    ("look", "angle"),
    [
        ({"anchor": (0, 0)}, 0),
        ({"anchor": (0, 1), "flip_x": True, "flip_y": True}, 0),
        ({"anchor": (-0.5, 0.2), "scale": 2}, 0),
        ({"anchor": (0, 0)}, 90),
        ({"anchor": (0, 0), "flip_x": True}, 210),
    ],
)
def test_the_box_is_the_one_that_is_drawn(game, look, angle, crowd):
    game.world.spawn_many(
        crowd, Position(100, 50), Sprite.box(2, 2, visible=False), Offscreen("stop")
    )
    turned = Position(100, 50, angle=angle)
    entity = launch(game, "stop", (0, 0), (180, 180), Sprite.box(20, 10, **look), turned)
    game.step(45)
    game.world.remove(entity, Offscreen)
    position = game.world.get(entity, Position)
    position.x, position.y = position.x - 30, position.y - 30
    picture = game.screenshot()
    picture.set_colorkey("black")
    corner = picture.get_bounding_rect().bottomright
    assert corner == pytest.approx((170, 70), abs=1 if angle % 90 else 0)


def test_the_edges_are_the_view_or_an_area_or_for_an_overlay_the_screen(game):
    camera = game.resource(Camera)
    camera.x, camera.y, camera.zoom = 1000, 500, 2
    in_view = launch(game, "stop", (1000, 500), (600, 600), BOX)
    point = launch(game, "stop", (1000, 500), (600, 600))
    in_area = launch(game, "stop", (40, 40), (600, 600), BOX, area=(20, 20, 50, 40))
    overlay = launch(game, "stop", (100, 50), (600, 600), BOX, Overlay())
    overlay_point = launch(game, "stop", (100, 50), (600, 600), Overlay())
    game.step(20)
    assert state(game, in_view) == (1040, 520, 0, 0)
    assert state(game, point) == (1050, 525, 0, 0)
    assert state(game, in_area) == (60, 55, 0, 0)
    assert state(game, overlay) == (190, 95, 0, 0)
    assert state(game, overlay_point) == (200, 100, 0, 0)


def test_stop_holds_what_the_game_moves_without_a_velocity(game):
    entity = game.world.spawn(Position(500, -40), BOX, Offscreen("stop"))
    game.step()
    assert game.world.get(entity, Position) == Position(190, 5)


@pytest.mark.parametrize("rule", ["wrap", "bounce", "stop"])
def test_no_rule_moves_a_locked_axis(game, rule):
    entity = launch(game, rule, (100, 120), (60, 60), BOX, AxisLock(y=True))
    game.step(3)
    assert state(game, entity) == (103, 120, 60, 60)


@pytest.mark.parametrize("crowd", [1, 600])
def test_a_replaced_image_is_judged_by_its_new_size(game, crowd):
    game.assets.add("ship", pygame.Surface((2, 2)))
    ids = game.world.spawn_many(crowd, Position(180, 50), Sprite("ship"), Offscreen("stop"))
    game.step()
    game.assets.add("ship", pygame.Surface((80, 2)))
    game.step()
    assert game.world.get(ids[0], Position).x == 160


@pytest.mark.parametrize("angle", [0, 45, 100, 225])
@pytest.mark.parametrize("way", [(1, 0), (-1, 0), (0, 1), (0, -1)])
def test_turned_figures_are_judged_by_their_own_edges(game, angle, way):
    dart = [(18, 0), (-12, 11), (-6, 0), (-12, -7)]
    looks = Sprite.disc(10), Sprite.polygon(dart, scale=2, flip_y=True), Sprite.polygon(dart[:3])
    outlines = [], [(2 * x, -2 * y) for x, y in dart], dart[:3]
    way = pygame.Vector2(way)
    entities = [
        game.world.spawn(Position(100, 50, angle=angle), Velocity(*way * 3000), look, rule)
        for look, rule in zip(looks, [Offscreen("stop")] * 3, strict=True)
    ]
    game.step(3)
    for entity, points in zip(entities, outlines, strict=True):
        reach = max((pygame.Vector2(p).rotate(angle).dot(way) for p in points), default=10)
        place = (100, 50) + way * ((100 if way.x else 50) - reach)
        assert state(game, entity) == (*place, 0, 0)


def test_a_turned_disc_wraps_as_soon_as_it_is_out_of_sight(game):
    entity = launch(game, "wrap", (229.5, 50), (60, 0), Sprite.disc(30))
    game.world.get(entity, Position).angle = 45
    game.step()
    assert state(game, entity) == (-29.5, 50, 60, 0)


@pytest.mark.parametrize("scale", [4, 100])
@pytest.mark.parametrize("rule", ["bounce", "wrap", "stop"])
@pytest.mark.parametrize("solid", [False, True])
def test_fast_time_changes_only_the_pace(scale, rule, solid):
    places = []
    for each in 1, scale:
        game = Game(size=(200, 100))
        game.resource(Time).scale = each
        ball = Position(50, 50), Velocity(317, -211), Sprite.box(8, 8), Offscreen(rule)
        entity = game.world.spawn(ball, *[Body()] * solid)
        game.step(200 // each)
        places.append((*game.world.get(entity, Position).xy, *game.world.get(entity, Velocity).xy))
    assert places[1] == pytest.approx(places[0])
