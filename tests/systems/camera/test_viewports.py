"""Viewports, and cameras that are turned or clipped, as a game's state."""

import copy

import pytest

from tickwork import (
    Actor,
    Attached,
    Camera,
    Clicked,
    Fade,
    Game,
    Global,
    Input,
    Offscreen,
    Position,
    Selected,
    ShownIn,
    Sprite,
    TickworkError,
    Time,
    Velocity,
    Viewport,
    Walk,
)
from tickwork.components.graphics.viewpoint import pose
from tickwork.render.renderer import Renderer
from tickwork.testing import Script, play

RIGHT = 100, 0, 100, 100


@pytest.fixture
def game():
    return Game(size=(200, 100))


def runner(game, **options):
    """A moving entity, and a viewport that follows it."""
    player = game.world.spawn(Position(500, 300), Velocity(120, 60), Sprite.box(8, 8))
    game.world.spawn(Viewport(RIGHT, follow=player, **options))
    return player, the_view(game)


def the_view(game):
    ((_, view),) = game.world.query(Viewport)
    return view


def test_a_turned_camera_sees_the_world_turn_the_other_way(game):
    camera = game.resource(Camera)
    camera.angle = 90
    assert camera.to_screen(110, 50) == (100, 40)
    assert camera.to_world(100, 40) == (110, 50)
    assert camera.view == (0, 0, 200, 100)


def test_offscreen_goes_by_the_camera_unturned(game):
    game.resource(Camera).angle = 90
    game.world.spawn(Viewport(RIGHT, x=1000))
    kept, lost = (game.world.spawn(Position(x, 5), Offscreen("kill")) for x in (5, 1000))
    game.step(2)
    assert (game.world.alive(kept), game.world.alive(lost)) == (True, False)


def test_bounds_hold_a_turned_views_corners(game):
    camera = game.resource(Camera)
    camera.bounds, camera.angle, camera.x, camera.y = (0, 0, 900, 900), 30, -99, -99
    xs, ys = zip(*(camera.to_world(x, y) for x in (0, 200) for y in (0, 100)), strict=True)
    assert (min(xs), min(ys)) == pytest.approx((0, 0))


def test_a_clip_alone_moves_nothing(game):
    camera = game.resource(Camera)
    camera.clip, camera.zoom = (0, 0, 100, 100), 2
    assert camera.to_screen(100, 50) == (100, 50)


def test_a_viewport_and_a_clipped_camera_follow_alike(game):
    options, camera = {"lag": 0.2, "slack": (9, 3), "offset": (5, 0)}, game.resource(Camera)
    player, view = runner(game, bounds=(0, 0, 600, 900), **options)
    camera.clip, camera.bounds = (0, 0, 100, 100), view.bounds
    camera.follow(player, **options)
    assert view.to_screen(505, 300) == (150, 50)
    assert camera.to_screen(505, 300) == (50, 50)
    for tick in range(90):
        camera.zoom = view.zoom = 1 + tick // 30
        camera.angle = view.angle = tick * (tick < 60)
        game.step()
        assert camera.to_world(20, 30) == pytest.approx(view.to_world(120, 30))
    assert view.to_world(200, 0)[0] == pytest.approx(600)


def test_a_viewport_cuts_to_a_teleport_and_to_a_new_entity(game):
    player, view = runner(game, lag=5)
    at = game.world.get(player, Position)
    game.step(30)
    assert view.x < at.x - 40
    at.teleport(0, 0)
    assert view.to_screen(0, 0) == (150, 50)
    assert (view.x, view.y) == (0, 0)
    game.step(30)
    view.follow = None
    game.step()
    view.follow = player
    assert view.to_screen(*at.xy) == pytest.approx((150, 50))
    view.follow = game.world.spawn(Position(7, 8))
    game.step()
    game.world.kill(view.follow)
    game.step(3)
    assert (view.x, view.y) == (7, 8)


def test_a_viewport_goes_with_a_move_or_as_a_global(game):
    player, view = runner(game, lag=5)
    entity = game.world.first(Viewport)[0]
    game.step(30)
    game.move(entity, "cave")
    game.move(player, "cave")
    game.enter("cave")
    game.step()
    assert view.x == pytest.approx(game.world.get(player, Position).x, abs=2)
    game.world.add(entity, Global())
    game.enter("main")
    game.step()
    view.follow = game.world.spawn(Position(7, 8))
    assert view.to_screen(7, 8) == (150, 50)


def test_a_pause_holds_a_viewport_but_not_its_shake(game):
    _, view = runner(game, lag=1)
    game.step(5)
    x, game.resource(Time).scale = view.x, 0
    view.shake(9, seconds=0.05)
    game.step(5)
    assert (view.x, view._shake) == (x, None)


def test_a_pushed_room_has_its_own_viewports_and_freezes_those_below(game):
    _, below = runner(game)
    game.step()
    game.push("menu")
    game.step()
    x, (player, above) = below.x, runner(game)
    game.step(5)
    assert (below.x, above.x) == (x, game.world.get(player, Position).x)


def test_views_are_saved_and_a_shake_stays_out_of_the_checksum(game, tmp_path):
    player, view = runner(game, lag=0.3)
    game.world.add(player, ShownIn(["camera", "viewport"]))
    game.world.spawn(Fade(Camera, "angle", 50, seconds=1))
    game.world.spawn(Fade(Viewport, "zoom", 2, entity=game.world.first(Viewport)[0], seconds=1))
    game.step(20)
    calm = game.checksum()
    view.shake(20, seconds=2)
    assert game.checksum() == calm
    game.save(tmp_path / "a.save")
    other = Game(size=(200, 100))
    other.load(tmp_path / "a.save")
    for each in game, other:
        each.step(41)
    assert other.checksum() == game.checksum()
    assert other.screenshot().get_buffer().raw == game.screenshot().get_buffer().raw
    assert (other.resource(Camera).angle, the_view(other).zoom) == (50, 2)
    assert the_view(other)._shake == view._shake is not None


def test_a_rewind_takes_a_viewport_back_and_expires_the_one_that_was_kept():
    game = Game(size=(200, 100), rewind=1)
    _, kept = runner(game, lag=0.3)
    game.step(20)
    x = kept.x
    game.step(10)
    game.rewind(10)
    assert the_view(game).x == x
    with pytest.raises(TickworkError, match="Viewport"):
        kept.zoom = 2


def test_a_viewport_in_a_room_that_a_patch_adds_keeps_its_entity(game, tmp_path):
    game.step()
    game.world.spawn_many(5, Position())
    game.save(tmp_path / "a.save")
    patched = Game(size=(200, 100))
    cave = patched.room("cave")
    cave.spawn(Viewport(RIGHT, follow=cave.spawn(Position(7, 8))))
    patched.load(tmp_path / "a.save")
    patched.enter("cave")
    patched.step()
    assert (the_view(patched).x, the_view(patched).y) == (7, 8)


def test_views_are_blended_between_ticks_the_short_way_round(game):
    player, view = runner(game)
    camera, interpolation = game.resource(Camera), game.resource(Renderer).interpolation
    game.step()
    camera.angle = 350
    interpolation.note(camera)
    camera.angle = 10
    game.step()
    interpolation.blend = 0.25
    assert interpolation.pose(camera).angle % 360 == 355
    assert interpolation.pose(view).x == pytest.approx(view.x - 1.5)
    game.world.get(player, Position).teleport(0, 0)
    assert interpolation.pose(view) == pose(view)


def click(game, x, y):
    play(game, Script().click(x, y).wait(1))


def test_the_pointer_goes_through_the_foremost_view_that_it_is_over(game):
    world, keys = game.world, game.resource(Input)
    world.spawn(Viewport(RIGHT, x=1000, y=0, zoom=2, angle=90))
    world.spawn(Viewport((180, 0, 20, 20), zoom=0.5))
    hero = world.spawn(Position(), Actor("Ada"), Selected(track=False))
    for pixel, point in ((99, 9), (99, 9)), ((160, 50), (1000, 5)), ((195, 10), (10, 0)):
        click(game, *pixel)
        assert keys.pointer == point
        assert (world.get(hero, Walk).x, world.get(hero, Walk).y) == point


def test_an_actor_is_clicked_only_in_a_view_that_shows_it(game):
    world, clicks = game.world, []
    game.add_system(lambda: clicks.extend(world.events(Clicked)))
    game.resource(Camera).clip = 0, 0, 100, 100
    world.spawn(Viewport(RIGHT, x=50, y=50, angle=180, name="two"))
    parent = world.spawn(Position(60, 50), ShownIn("two"))
    door = world.spawn(Attached(parent), Sprite.box(6, 6), Actor("door"))
    for x in 60, 160, 140:
        click(game, x, 50)
    assert clicks == [Clicked(door, "left", (60, 50))]


def test_a_copy_of_a_viewport_belongs_to_no_room(game):
    _, view = runner(game)
    assert copy.deepcopy(view).view == (-50, -50, 100, 100)


@pytest.mark.parametrize(
    ("make", "named"),
    [
        (lambda: Viewport((0, 0, 9)), "Viewport.rect"),
        (lambda: Viewport((0, 0, -9, 9)), "Viewport.rect"),
        (lambda: Viewport(RIGHT, zoom=0), "Viewport.zoom"),
        (lambda: Viewport(RIGHT, angle=float("nan")), "Viewport.angle"),
        (lambda: Viewport(RIGHT, follow=Position), "entity"),
        (lambda: Viewport(RIGHT, folow=1), "follow"),
        (lambda: ShownIn([]), "ShownIn.views"),
        (lambda: ShownIn(7), "ShownIn.views"),
        (lambda: ShownIn(["map", ""]), "ShownIn.views"),
    ],
)
def test_a_mistake_is_named(make, named):
    with pytest.raises(TickworkError, match=named):
        make()
