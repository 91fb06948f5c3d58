"""What only the GPU does: sub-pixel places, few draw calls, and the same demos as software."""

import importlib

import every_feature
import numpy as np
import pygame
import pytest
from random_scene import RandomScene

from tickwork import (
    Canvas,
    Draw,
    Frames,
    Light,
    Lighting,
    Parallax,
    Position,
    Sprite,
    Text,
    Tile,
    Tilemap,
)
from tickwork.render.renderer import Renderer

DEMOS = "bricks", "cards", "dungeon", "horde", "manor", "pile", "platformer", "playground", "swarm"


def assert_alike(*pictures):
    difference = np.abs(np.subtract(*map(pygame.surfarray.array3d, pictures), dtype=int))
    assert difference.mean() < 2
    assert (difference.max(axis=2) > 32).mean() < 0.02


@pytest.mark.parametrize("name", DEMOS)
def test_on_whole_pixels_a_demo_matches_software(opengl, name):
    build = importlib.import_module(f"tickwork.demos.{name}").build
    game = build(count=2000) if name == "swarm" else build()
    game.step(90)
    software, checksum = game.screenshot(), game.checksum()
    game.renderer = "gpu"
    game.resource(Renderer).backend.snap = True
    assert_alike(game.screenshot(), software)
    assert game.checksum() == checksum


def test_every_feature_matches_software_through_rooms_and_a_load(opengl, tmp_path):
    both = every_feature.build(), every_feature.build()
    both[1].renderer = "gpu"
    both[1].resource(Renderer).backend.snap = True

    def each(*steps):
        for game in both:
            for step in steps:
                step(game)
            game.step(5, draw=True)
        assert_alike(*(game.screenshot() for game in both))
        assert both[0].checksum() == both[1].checksum()

    each(lambda game: game.save(tmp_path / game.renderer))
    for name in every_feature.KINDS:
        each(lambda game, name=name: every_feature.KINDS[name](game.world, 40))
        each(lambda game: every_feature.CHANGES["push"](game, 0))
        each(lambda game: game.load(tmp_path / game.renderer))


def centroid(picture):
    weights = picture[..., 0]
    return (np.indices(weights.shape) + 0.5).reshape(2, -1) @ weights.ravel() / weights.sum()


@pytest.mark.parametrize("angle", [0, 25])
@pytest.mark.parametrize("look", ["image", "box", "speck", "disc", "polygon"])
@pytest.mark.parametrize("moving", ["sprite", "camera"])
def test_motion_is_finer_than_a_pixel(new_studio, look, angle, moving):
    studio = new_studio(size=(40, 40), snap=False, background=(0, 0, 0))
    (white := pygame.Surface((12, 12))).fill("white")
    studio.game.assets.add("white", white)
    sprite = {
        "image": Sprite("white"),
        "box": Sprite.box(12, 10),
        "speck": Sprite.box(2, 2),
        "disc": Sprite.disc(6),
        "polygon": Sprite.polygon([(-6, -6), (6, -6), (6, 6), (-6, 6)]),
    }[look]
    far = 1e7  # where single precision has no fractions
    entity = studio.world.spawn(Position(far, far, angle=angle), sprite)
    position, camera = studio.world.get(entity, Position), studio.camera
    camera.x = camera.y = far
    for shift in 0, 0.1, 0.25, 0.5, 0.8:
        if moving == "sprite":
            position.x, position.y = far + shift, far - shift / 2
        else:
            camera.x, camera.y = far - shift, far + shift / 2
        assert centroid(studio.picture()) == pytest.approx((20 + shift, 20 - shift / 2), abs=0.05)


def test_pixel_art_keeps_to_its_grid(studio):
    studio.world.spawn(Position(50.3, 40.7), Sprite("holes"))
    assert (studio.picture() == studio.expected()).all()


def test_art_at_rest_and_text_anywhere_are_sharp(new_studio):
    studio = new_studio(snap=False)
    studio.world.spawn(Position(50, 40), Sprite("glass"))  # its sides are odd
    studio.world.spawn(Position(90.3, 70.6), Text("Sharp", align="centre"))
    assert np.abs(studio.picture() - studio.expected()).max() <= 2


def test_shrunk_art_is_averaged(new_studio):
    studio, board = new_studio(snap=False), pygame.Surface((240, 240))
    pygame.surfarray.pixels3d(board)[np.indices((240, 240)).sum(axis=0) % 2 == 0] = 255
    studio.game.assets.add("board", board)
    for scale in 0.5, 1 / 3, 0.2:
        entity = studio.world.spawn(Position(100.2, 75.1), Sprite("board", scale=scale))
        assert np.abs(studio.picture()[80:120, 55:95] - 128).max() < 20
        studio.world.kill(entity)


@pytest.mark.parametrize("zoom", [1, 1.52, 0.61])
@pytest.mark.parametrize("floor", ["boxes", "triangles", "tiles", "strips"])
def test_nothing_shows_between_things_that_stand_edge_to_edge(new_studio, floor, zoom):
    studio = new_studio(size=(60, 50), snap=False, background=(0, 0, 0))
    (white := pygame.Surface((20, 20))).fill("white")
    studio.game.assets.add("white", white)
    looks = {
        "boxes": [Sprite.box(20, 20)],
        "triangles": [Sprite.polygon([(0, 0), (20, 20), c]) for c in ((20, 0), (0, 20))],
    }
    for x, y in np.ndindex(8, 8):
        for look in looks.get(floor, ()):
            studio.world.spawn(Position(20 * x, 20 * y), look)
    if floor == "tiles":
        studio.world.spawn(Tilemap(np.ones((8, 8), int), tile_size=20, sheet="white", alpha=0.5))
    if floor == "strips":
        endless = Parallax(0.5, 0.5, repeat_x=True, repeat_y=True)
        studio.world.spawn(Position(), Sprite.box(3, 40, alpha=0.5), endless)
    for at in 70, 70.25, 70.5, 70.9:
        studio.camera.x, studio.camera.y, studio.camera.zoom = at, at, zoom
        picture = studio.picture()
        # Where several corners meet, a pixel's centre may be at the very edge of them all.
        assert picture.max() - picture.min() <= (0 if floor != "triangles" else 2)


def test_draw_calls_do_not_grow_with_sprites_images_lights_or_canvas_calls(studio, draw_calls):
    count = 0

    def paint(canvas: Canvas):
        for n in range(count):
            canvas.text(str(n), (n, 9))
            canvas.line((n, 0), (9, n), "red")
            canvas.image("solid", (n, 30))

    studio.game.add_system(paint, after=Draw)
    studio.game.resource(Lighting).ambient, calls = 0.5, []
    for count in 1, 60:
        for n in range(count):
            studio.add(name := f"{count} {n}", n, (3 + n % 9, 600 if n == 7 else 5), [255])
            studio.world.spawn(Position(n, n, z=n % 3, angle=n), Sprite(name), Text(name))
            studio.world.spawn(Position(n, 50), Sprite.disc(1 + n % 5), Light("red", 9))
        calls.append(draw_calls(studio))
    assert calls == [4, 4]  # the sprites, the lights, their map, and the canvas


def test_a_tile_map_is_uploaded_only_when_it_changes(studio, uploads):
    ripple = {"ripple": Frames([1, 2], seconds=0.5)}
    sheet = studio.art["sheet"][0].get_parent()
    studio.game.assets.add_sheet("water", sheet, cell=(6, 6), animations=ripple)
    grid, tiles = np.ones((500, 500), int), {2: Tile(animation="ripple")}
    grid[55, 55] = 2
    entity = studio.world.spawn(Tilemap(grid, tile_size=6, sheet="water", tiles=tiles))
    studio.camera.x = studio.camera.y = 330

    def shown(cell, frame):
        """The bytes that it took to show a cell as a frame."""
        uploads.clear()
        x, y = map(round, studio.camera.to_screen(6 * cell, 6 * cell))
        art = studio.art["sheet"][frame]
        solid = pygame.surfarray.array_alpha(art) > 0
        seen = studio.picture()[x : x + 6, y : y + 6]
        assert (seen[solid] == pygame.surfarray.array3d(art)[solid]).all()
        return sum(uploads)

    assert shown(55, 1) > 10_000
    for _ in range(5):
        studio.camera.x += 3
        studio.game.step()
        assert shown(55, 1) < 100
    studio.game.step(30)
    shown(55, 2)
    studio.world.get(entity, Tilemap).set(56, 56, 3)
    shown(56, 2)
    assert shown(55, 2) < 100


def test_a_tile_map_that_moves_stays_on_the_gpu(new_studio, uploads):
    both = [new_studio(name, pixel_art=True) for name in ("sdl", "gpu")]
    grid = np.random.default_rng(0).integers(0, 4, (30, 30))
    for studio in both:
        studio.world.spawn(Tilemap(grid, tile_size=6, sheet="sheet"), Parallax(0.5, 0.25))
        studio.picture()
    uploads.clear()
    for shift in 3, 7.25, -9:
        for studio in both:
            studio.camera.x, studio.camera.y = 100 + shift, 75 + shift
        assert np.array_equal(both[1].picture(), both[0].picture())
    assert sum(uploads) < 300
    fresh = new_studio("sdl", pixel_art=True)
    fresh.world.spawn(Position(-4.5, -6.75), Tilemap(grid, tile_size=6, sheet="sheet"))
    fresh.camera.x, fresh.camera.y = 91, 66
    assert np.array_equal(both[1].picture(), fresh.picture())


def test_two_games_keep_their_own_pictures(new_studio):
    both = [RandomScene(new_studio(size=(90 + n, 70), pixel_art=True), n) for n in (20, 21)]
    for scene in both:
        scene.populate(20)
    for _ in range(6):
        for scene in both:
            scene.frame()
        for scene in both:
            assert np.abs(scene.studio.picture() - scene.expected()).max() <= 5


def test_a_game_can_change_its_renderer_in_play(studio):
    scene = RandomScene(studio, 22)
    scene.populate(30)
    for name in ["sdl", "gpu"] * 8:
        scene.frame()
        scene.equip()
        studio.game.renderer = name
        assert studio.game.renderer == name
        assert np.abs(studio.picture() - scene.expected()).max() <= 5


def test_lights_and_walls_match_software(new_studio):
    pictures = []
    for name in "sdl", "gpu":
        studio = new_studio(name, size=(900, 820), background=(200, 200, 200))
        studio.game.resource(Lighting).ambient, studio.camera.zoom = 0.1, 1.5
        random = np.random.default_rng(3)
        for size in (40, 24), 70:
            walls = Tilemap(random.random((9, 12)) < 0.1, tile_size=size, blocks_light=True)
            studio.world.spawn(Position(200, 210), walls)
        for x, y, radius in random.uniform((100, 100, 40), (800, 700, 200), (6, 3)):
            studio.world.spawn(Position(x, y), Light(random.integers(0, 256, 3).tolist(), radius))
        pictures.append(studio.picture())
    difference = np.abs(np.subtract(*pictures))
    assert pictures[0].std() > 20
    assert difference.mean() < 1
    assert (difference > 32).mean() < 0.005


def test_the_inspector_finds_what_it_finds_in_software(new_studio, backend_of):
    both = [RandomScene(new_studio(name, pixel_art=True), 23) for name in ("sdl", "gpu")]
    for scene in both:
        scene.populate(25)
        tiles = Tilemap([[1, 2], [0, 3]], tile_size=30, sheet="sheet")
        scene.entities.append(scene.world.spawn(Position(40, 40), tiles))
        scene.studio.camera.x += 10
        scene.studio.picture()
    software, gpu = (backend_of(scene.studio) for scene in both)
    boxes = [(software.box_of(entity), gpu.box_of(entity)) for entity in both[0].entities]
    assert sum(bool(box) for box, _ in boxes) > 10
    for expected, box in boxes:
        assert box == expected or np.abs(np.subtract(box, expected)).max() <= 1
        if expected:
            probe = pygame.Rect(expected.center, (1, 1)).inflate(2, 2)
            assert gpu.entities_at(probe) == software.entities_at(probe)
