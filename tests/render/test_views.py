"""Turned cameras, clips and viewports, against the picture of one plain camera."""

import copy

import numpy as np
import pygame
import pytest

import tickwork as tw
from tickwork import (
    Attached,
    ClipRect,
    Emitter,
    Game,
    Light,
    Lighting,
    Overlay,
    Parallax,
    Position,
    ScreenEffect,
    Shadow,
    ShownIn,
    Sprite,
    Text,
    Tilemap,
    Viewport,
)
from tickwork.render.renderer import Renderer

RED, BACK = (255, 0, 0), (20, 40, 60)


def furnish(studio, *, lit=False):
    world, random = studio.world, np.random.default_rng(1)
    studio.add("tile", 7, (8, 8), [255])
    grid = random.integers(0, 6, (60, 60)) == 0
    world.spawn(
        Position(-140, -140), Tilemap(grid * 1, tile_size=8, sheet="tile", blocks_light=True)
    )
    for x, y in random.integers(-50, 250, (60, 2)).tolist():
        world.spawn(Position(x, y), Sprite(("holes", "glass")[x % 2], anchor=(0, 0)))
    world.spawn(Position(0, 0, z=-1), Sprite("holes", anchor=(0, 0)), Parallax(0.5, repeat_x=True))
    if lit:
        studio.game.resource(Lighting).ambient = 0.3
        world.spawn(Position(70, 40), Light("orange", 60))


def red(picture):
    return (picture[..., 0] > 200) & (picture[..., 1] < 60)


def centroid(picture):
    return np.argwhere(red(picture)).mean(axis=0) + 0.5


@pytest.mark.parametrize("lit", [False, True])
@pytest.mark.parametrize("quarters", [1, 2, -1])
def test_a_quarter_turn_of_the_camera_turns_the_picture_the_other_way(new_studio, quarters, lit):
    studio = new_studio(size=(120, 120), pixel_art=True)
    furnish(studio, lit=lit)
    upright = studio.picture()
    studio.camera.angle = 90 * quarters
    gap = np.abs(studio.picture() - np.rot90(upright, -quarters))
    assert gap.mean() < 0.5 if lit else gap.max() <= 1


@pytest.mark.parametrize("angle", [0.3, 30, 135, -100])
@pytest.mark.parametrize("clip", [None, (90, 10, 101, 130)])
def test_a_turned_sprite_is_where_the_camera_and_the_inspector_say(new_studio, angle, clip):
    studio = new_studio(snap=False)
    camera, backend = studio.camera, studio.game.resource(Renderer).backend
    camera.angle, camera.zoom, camera.clip = angle, 2, clip
    dot = studio.world.spawn(Position(*camera.to_world(160, 50)), Sprite.disc(4, "red"))
    assert centroid(studio.picture()) == pytest.approx((160, 50), abs=0.8)
    assert backend.entities_at(pygame.Rect(160, 50, 1, 1)) == [(dot, True)]
    assert backend.entities_at(pygame.Rect(130, 50, 1, 1)) == []
    assert backend.box_of(dot).center == pytest.approx((160, 50), abs=1.5)


@pytest.mark.parametrize("pixel_art", [False, True])
@pytest.mark.parametrize(("angle", "zoom"), [(45, 1), (1, 1.37), (200.5, 0.6), (63, 3)])
def test_turned_tiles_fill_the_corners_and_have_no_seams(new_studio, pixel_art, angle, zoom):
    studio, tile = new_studio(pixel_art=pixel_art, snap=False), pygame.Surface((8, 8))
    tile.fill(RED)
    studio.game.assets.add("tile", tile)
    studio.world.spawn(Position(-300.3, -300), Tilemap([[1] * 99] * 99, tile_size=8, sheet="tile"))
    studio.camera.angle, studio.camera.zoom = angle, zoom
    assert (studio.picture() == RED).all()


def test_a_turning_camera_makes_no_images(new_software_studio):
    studio = new_software_studio()
    furnish(studio)
    studio.picture()
    cache = studio.game.resource(Renderer).backend.cache
    before = np.count_nonzero(cache.slots["address"])
    for studio.camera.angle in range(1, 90, 7):
        studio.picture()
    assert np.count_nonzero(cache.slots["address"]) == before > 0


@pytest.mark.parametrize("background", [BACK, "sky"])
def test_both_blitters_turn_alike(new_software_studio, background):
    pictures = []
    for blitter in (), ("sdl",):
        studio = new_software_studio(*blitter, size=(401, 299))
        furnish(studio)
        studio.camera.angle, studio.game.background = 33, background
        pictures.append(studio.picture())
    assert np.abs(pictures[0] - pictures[1]).max() <= 2


def test_the_background_the_overlay_and_clips_do_not_turn(new_studio):
    studio = new_studio(background="sky")
    studio.world.spawn(Position(100, 75), Sprite.box(400, 400, "red"), ClipRect(50, 40, 60, 30))
    studio.world.spawn(Position(100, 75, z=1), Sprite.disc(3, "red"))
    studio.world.spawn(Position(20, 20), Sprite("holes"), Overlay())
    upright = studio.picture()
    studio.camera.angle = 25
    differs = np.abs(studio.picture() - upright).max(axis=2) > 2
    assert not differs[52:108, 42:68].any()
    differs[48:112, 38:72] = differs[95:105, 70:80] = False
    assert not differs.any()


def test_a_shadow_in_the_corner_of_a_turned_view_is_cast(new_studio):
    studio = new_studio(size=(300, 40), background="white")
    studio.world.spawn(Position(150, 120), Light("white", 90))
    studio.world.spawn(Position(150, 140), Sprite.box(6, 8, "white"), Shadow())
    studio.camera.angle = 90
    assert studio.picture()[270:].min() < 220


@pytest.mark.parametrize("lit", [False, True])
@pytest.mark.parametrize(("zoom", "angle"), [(1, 0), (2, 0), (1, 90)])
def test_a_viewport_shows_what_a_camera_there_would(studio, zoom, angle, lit):
    furnish(studio, lit=lit)
    camera, expected = studio.camera, studio.picture()
    camera.x, camera.y, camera.zoom, camera.angle = 60, 33, zoom, angle
    expected[110:190, 10:70] = studio.picture()[60:140, 45:105]
    camera.x, camera.y, camera.zoom, camera.angle = 100, 75, 1, 0
    studio.world.spawn(Viewport((110, 10, 80, 60), x=60, y=33, zoom=zoom, angle=angle))
    gap = np.abs(studio.picture() - expected)
    assert gap.mean() < 0.5 if lit else not gap.any()


def test_the_halves_of_a_split_screen_match_when_the_players_meet(studio):
    furnish(studio)
    player = studio.world.spawn(Position(30, 20), Sprite("solid"))
    studio.camera.clip, studio.camera.zoom = (0, 0, 100, 150), 2
    studio.camera.follow(player)
    studio.world.spawn(Viewport((100, 0, 100, 150), follow=player, zoom=2))
    picture = studio.picture()
    assert (picture[:100] == picture[100:]).all()
    assert picture.std() > 20


@pytest.mark.parametrize("background", [BACK, "sky"])
def test_a_viewport_has_the_background_under_it_and_the_overlay_over_it(new_studio, background):
    studio = new_studio(background=background)
    studio.world.spawn(Position(30, 30), Sprite.box(100, 20, (0, 255, 0, 128)), Overlay())
    bare = studio.picture()
    studio.world.spawn(Position(100, 75), Sprite.box(400, 400, "red"))
    expected = studio.picture()
    expected[:60, 10:50] = bare[:60, 10:50]
    studio.world.spawn(Viewport((-20, 10, 80, 40), x=9000), Position())
    studio.world.spawn(Viewport((500, 10, 80, 40), angle=5))
    studio.world.spawn(Viewport((50, 10, 0, 0), angle=5))
    assert (studio.picture() == expected).all()
    assert not studio.game.resource(Renderer).backend.entities_at(pygame.Rect(5, 45, 1, 1))


def test_each_view_has_the_rooms_effect_once(studio):
    studio.world.spawn(Position(100, 75), Sprite.box(400, 400, "red"))
    studio.world.spawn(ScreenEffect("grey", amount=0.5))
    alone = studio.picture()
    studio.world.spawn(Viewport((20, 20, 50, 50), x=100, y=75, angle=10))
    assert np.abs(studio.picture() - alone).max() <= 1 < alone[0, 0, 1]


@pytest.mark.parametrize("view", ["camera", "right"])
def test_shown_in_keeps_a_rooms_effect_to_one_view(studio, view):
    studio.camera.clip = 0, 0, 100, 150
    studio.world.spawn(Viewport((100, 0, 100, 150), name="right"))
    studio.world.spawn(ScreenEffect("flash"), ShownIn(view))
    white = (studio.picture() == 255).all(axis=2)
    assert (white[:100] == (view == "camera")).all()
    assert (white[100:] == (view == "right")).all()


def test_an_unlit_viewport_escapes_the_dark(studio):
    studio.game.resource(Lighting).ambient = 0
    studio.world.spawn(Viewport((0, 0, 20, 20), lit=False))
    studio.world.spawn(Viewport((20, 0, 20, 20)))
    picture = studio.picture()
    assert (picture[:20, :20] == BACK).all()
    assert not picture[20:].any()


def test_a_viewport_is_drawn_at_the_pictures_density(new_studio):
    studio = new_studio(snap=False)
    view = Viewport((110, 10, 80, 60), x=500, y=500, angle=40)
    studio.world.spawn(view)
    studio.world.spawn(Position(*view.to_world(130, 30)), Sprite.disc(4, "red"))
    picture = pygame.surfarray.array3d(studio.game.screenshot(scale=2))
    assert centroid(picture) == pytest.approx((260, 60), abs=0.8)


THINGS = {
    "sprite": lambda: Sprite.box(9, 9, "red"),
    "text": lambda: Text("M", colour="red"),
    "tiles": lambda: Tilemap([[1]], tile_size=8, sheet="red"),
    "particles": lambda: Emitter(burst=3, speed=0, colour="red"),
}


@pytest.mark.parametrize("thing", THINGS)
def test_shown_in_keeps_an_entity_and_its_children_to_some_views(studio, thing):
    world, art = studio.world, pygame.Surface((8, 8))
    art.fill(RED)
    studio.game.assets.add("red", art)
    world.spawn(Viewport((100, 0, 100, 150), x=50, y=75, name="map"))
    parent = world.spawn(Position(50, 20), ShownIn("map"))
    child = world.spawn(Attached(parent), THINGS[thing]())
    world.spawn(Attached(child, 0, 30), THINGS[thing](), ShownIn(["camera", "other"]))
    world.spawn(Position(50, 80), THINGS[thing](), ShownIn(["map", "camera"]))
    world.spawn(Position(50, 110), THINGS[thing]())
    studio.game.step(2)
    seen = red(studio.picture())
    rows = [[seen[x : x + 100, y - 5 : y + 22].any() for y in (20, 50, 80, 110)] for x in (0, 100)]
    assert rows == [[False, True, True, True], [True, False, True, True]]


def test_a_light_can_be_one_views_own(studio):
    studio.game.resource(Lighting).ambient = 0
    studio.world.spawn(Viewport((100, 0, 100, 150), x=50, y=75, name="two"))
    studio.world.spawn(Position(50, 75), Light("white", 30), ShownIn("two"))
    picture = studio.picture()
    assert not picture[:100].any()
    assert picture[150, 75].all()


@pytest.mark.parametrize("background", [BACK, "sky"])
def test_dirty_rectangles_match_a_full_redraw(new_software_studio, background):
    studio, random = new_software_studio(background=background), np.random.default_rng(3)
    furnish(studio)
    world, backend = studio.world, studio.game.resource(Renderer).backend
    mover, holder = world.spawn(Position(), Sprite("glass")), world.spawn(Position())
    view = world.get(world.spawn(Viewport((90, 20, 60, 50), x=110, y=40, name="map")), Viewport)
    changes = [
        *[lambda n: setattr(world.get(mover, Position), "xy", (80 + n, n))] * 4,
        lambda n: setattr(view, "rect", (70 + n, 20, 60, 50)),
        lambda n: setattr(view, "x", 9000 if n % 2 else 110),
        lambda n: setattr(view, "angle", 0 if n % 3 else n),
        lambda n: world.add(mover, ShownIn(("map", "camera")[n % 2])),
        lambda n: world.add(holder, Viewport((n, n, 30, 30), x=9000)),
        lambda n: world.has(holder, Viewport) and world.remove(holder, Viewport),
    ]
    partial = 0
    for which, n in random.integers(0, (len(changes), 60), (80, 2)).tolist():
        changes[which](n)
        picture = studio.picture()
        partial += backend.damage != [pygame.Rect(0, 0, 200, 150)]
        assert (picture == studio.redrawn()).all()
    assert partial > 20


@pytest.mark.parametrize(
    ("name", "meant"),
    [("minimpa", "minimap"), ("Camera", "camera"), ("player2", None), ("radar", None)],
)
def test_a_misspelt_view_gives_one_warning_and_a_closed_one_none(name, meant, recwarn):
    game = Game(renderer="sdl", size=(40, 40))
    for view in "minimap", "player1":
        game.world.spawn(Viewport((0, 0, 9, 9), name=view))
    game.world.spawn(Position(), Sprite.disc(3), ShownIn(name))
    game.step(3, draw=True)
    assert len(recwarn) == bool(meant)
    assert all(repr(name) in str(w.message) and repr(meant) in str(w.message) for w in recwarn)


@pytest.mark.parametrize("renderer", ["sdl", "gpu"])
def test_a_viewport_may_be_empty_or_reach_beyond_the_screen(renderer, request):
    if renderer == "gpu":
        request.getfixturevalue("opengl")
    game = Game(size=(64, 48), renderer=renderer, background="black")
    game.world.spawn(Position(1000, 1000), Sprite.box(400, 400, "red"), ScreenEffect("blur"))
    viewport = game.world.get(game.world.spawn(Viewport((0, 0, 9, 9), x=1000, y=1000)), Viewport)
    for rect in (9, 9, 0, 20), (-20, -20, 50, 50), (300, 9, 40, 40), (50, 20, 99, 99):
        viewport.rect = rect
        shown = pygame.Rect(rect).clip(0, 0, 64, 48)
        assert (pygame.surfarray.array3d(game.screenshot())[..., 0] > 99).sum() == shown.w * shown.h


@pytest.mark.parametrize("count", [1, 20])
def test_offscreen_kills_nothing_that_a_player_can_see(count):
    game = tw.Game(size=(200, 100))
    world, camera = game.world, game.resource(tw.Camera)
    second = world.spawn(tw.Position(900, 0))
    world.spawn(tw.Viewport((100, 0, 100, 100), follow=second))
    world.spawn(tw.Viewport((0, 0, 20, 20), zoom=0.001))  # a minimap of everything
    camera.angle = 90

    def bullets(x, y, **options):
        parts = tw.Velocity(60, 60), tw.Sprite.box(2, 2), tw.Offscreen("kill", **options)
        return [world.spawn(tw.Position(x, y), *copy.deepcopy(parts)) for _ in range(count)]

    seen = bullets(940, 0) + bullets(100, 140)
    unseen = bullets(960, 0) + bullets(100, 160) + bullets(900, 0, area=(0, -50, 99, 99))
    game.step(5)
    assert all(map(world.alive, seen)) and not any(map(world.alive, unseen))
    game.step(10)
    assert not any(map(world.alive, seen))
