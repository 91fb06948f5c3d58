"""Ambient light, lights, walls and the colour overlay, against the sums in the manual."""

import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

import tickwork as tw
from tickwork import Light, Lighting, Position, Sprite, Tile, Tilemap


def dark(new_studio, background=(255, 255, 255)):
    studio = new_studio(background=background)
    studio.game.resource(Lighting).ambient = 0
    return studio


@pytest.mark.parametrize("zoom", [0.5, 1, 12])
def test_each_light_takes_its_share_of_the_darkness(studio, zoom):
    studio.game.background, studio.camera.zoom = "sky", zoom
    plain, lighting = studio.picture(), studio.game.resource(Lighting)
    lighting.ambient, lighting.ambient_colour = 0.4, (100, 150, 250)
    x, y = (np.indices((200, 150)) + 0.5 - [[[100]], [[75]]]) / zoom + [[[100]], [[75]]]
    darkness = 1 - np.array([100, 150, 250]) / 255 * 0.4
    for at, colour, radius, intensity in [
        ((80, 61), (255, 160, 40), 70, 1),
        ((130, 91), (0, 200, 255), 50, 0.5),
        ((-10, 75), (255, 255, 255), 60, 3),
    ]:
        light = Light(colour, radius, intensity=intensity, offset=(4, -2))
        studio.world.spawn(Position(at[0] - 4, at[1] + 2), light)
        strength = np.maximum(1 - ((x - at[0]) ** 2 + (y - at[1]) ** 2) / radius**2, 0) ** 2
        strength = 1 - (1 - strength) ** intensity if intensity > 1 else strength * intensity
        darkness = darkness * (1 - strength[..., None] * colour / 255)
    error = studio.picture() - plain * (1 - darkness)
    assert np.abs(error).max() < 6
    assert np.abs(error).mean() < 1


def test_a_faint_light_has_no_bands(new_studio):
    studio = dark(new_studio)
    studio.world.spawn(Position(0, 75), Light((12, 12, 12), 500))
    levels = studio.picture()[:, 43:107, 0].mean(axis=1)
    assert levels[0] - levels[-1] > 3
    assert np.abs(np.diff(levels)).max() < 0.4  # a band would be a step of nearly 1


def test_the_overlay_colour_is_laid_over_the_light(studio):
    studio.game.background = "sky"
    plain, lighting = studio.picture(), studio.game.resource(Lighting)
    lighting.ambient, lighting.overlay_colour, lighting.overlay_alpha = 0.5, (200, 0, 100), 0.25
    assert np.abs(studio.picture() - (plain * 0.375 + (50, 0, 25))).max() < 2.5
    lighting.overlay_alpha = 1
    assert (studio.picture() == (200, 0, 100)).all()


def test_overlays_pushed_rooms_and_what_is_outside_the_clip_are_untouched(new_studio):
    studio = dark(new_studio, (90, 90, 90))
    game, studio.camera.clip = studio.game, (0, 0, 150, 150)
    studio.world.spawn(tw.ScreenEffect("grey"))
    studio.world.spawn(Position(10, 10), Sprite.box(8, 8, "red"))
    studio.world.spawn(Position(30, 10), Sprite.box(8, 8, "red"), tw.Overlay())
    game.room("menu").spawn(Position(50, 10), Sprite.box(8, 8, "red"))
    game.push("menu")
    seen = studio.picture()[[10, 30, 50, 149, 150], 10].tolist()
    assert seen == [[0, 0, 0], [255, 0, 0], [255, 0, 0], [0, 0, 0], [90, 90, 90]]
    game.resource(Lighting).ambient = 0.5  # now the menu's
    assert studio.picture()[[30, 50], 10, 0].tolist() == [128, 128]


@pytest.mark.usefixtures("exact_turns")
def test_every_frame_equals_a_full_redraw_on_either_blitter(blitter, new_software_studio):
    def frames(studio, take):
        world, lighting = studio.world, studio.game.resource(Lighting)
        world.spawn(Position(60, 60), tw.Velocity(90, 30), Light("orange", 80))
        world.spawn(Position(130, 40), Light("cyan", 90))
        world.spawn(Position(90, 70), Sprite("holes"), tw.Shadow())
        rippled = world.spawn(Position(40, 90), Sprite("holes"), tw.Effect("ripple"))
        world.spawn(Position(100, 90), Tilemap([[1]], tile_size=9, blocks_light=True))
        blur = world.get(world.spawn(tw.ScreenEffect("blur", amount=0)), tw.ScreenEffect)
        changes = [("ambient", 1), ("ambient", 0.3), ("amount", 1), ("ambient", 1)]
        for name, value in [
            *changes,
            ("amount", 0),
            ("overlay_alpha", 0.5),
            ("overlay_alpha", 0),
        ]:
            setattr(blur if name == "amount" else lighting, name, value)
            for _ in range(2):
                studio.game.step(3, draw=True)
                yield take(studio)
        world.remove(rippled, tw.Effect)
        yield take(studio)

    kept = frames(new_software_studio(), lambda studio: studio.picture())
    fresh = frames(new_software_studio("sdl"), lambda studio: studio.redrawn())
    for one, other in zip(kept, fresh, strict=True):
        assert np.abs(one - other).max() <= 2 * (blitter != "sdl")  # a shadow is resampled


@pytest.mark.parametrize("light", [(40, 75), (100, 20), (170, 130), (89.5, 70)])
def test_a_wall_is_lit_and_what_is_behind_it_is_not(new_studio, light):
    studio = dark(new_studio)
    wall = Tilemap([[1, 1], [1, 1], [1, 1]], tile_size=10)
    entity = studio.world.spawn(Position(90, 60), wall)
    studio.world.spawn(Position(*light), Light("white", 300))
    unblocked = studio.picture()[..., 0]
    studio.world.get(entity, Tilemap).blocks_light = True
    blocked = studio.picture()[..., 0]
    # The slab test, from the light to each pixel.
    reach = np.indices((200, 150)) + 0.501 - np.reshape(light, (2, 1, 1))
    ends = [(np.subtract(c, light)[:, None, None] / reach) for c in ((90, 60), (110, 90))]
    enters, leaves = np.minimum(*ends).max(axis=0), np.maximum(*ends).min(axis=0)
    behind = (enters > 0) & (enters < leaves) & (leaves < 1)
    round_about = np.lib.stride_tricks.sliding_window_view(np.pad(behind, 7, "edge"), (15, 15))
    deep, clear = round_about.all(axis=(2, 3)), ~round_about.any(axis=(2, 3))
    assert deep.sum() > 500
    assert blocked[deep].max() == 0
    assert np.abs(blocked - unblocked)[clear].max() <= 3


@pytest.mark.parametrize("clip", [None, (3, 5, 7, 140), (21, 17, 48, 13), (150, 99, 90, 90)])
def test_lights_of_any_size_at_any_edge_are_the_same_on_either_blitter(new_software_studio, clip):
    pictures = []
    for studio in (
        new_software_studio(background="sky"),
        new_software_studio("sdl", background="sky"),
    ):
        studio.game.resource(Lighting).ambient, studio.camera.clip = 0.1, clip
        random = np.random.default_rng(1)
        for radius in [*range(40), 600]:
            at, colour = random.uniform(-20, 220, 2), random.integers(0, 200, 3).tolist()
            studio.world.spawn(Position(*at), Light(colour, radius))
        pictures.append(studio.picture())
    assert np.array_equal(*pictures)


def test_only_solid_tiles_block_and_a_change_shows_at_once(new_studio):
    studio = dark(new_studio)
    tiles = {2: Tile(solid=False), 3: Tile(one_way=True)}
    wall = Tilemap([[1]], tile_size=30, tiles=tiles, blocks_light=True)
    wall = studio.world.get(studio.world.spawn(Position(80, 60), wall), Tilemap)
    lamp = studio.world.spawn(Position(40, 75), Light("white", 200))
    for number, passes in [(1, False), (0, True), (2, True), (3, True), (4, False)]:
        wall.set(0, 0, number)
        assert (studio.picture()[130, 75, 0] > 100) == passes
    studio.world.get(lamp, Position).x = 95  # a torch on the wall
    assert studio.picture()[130, 75, 0] > 100


def test_a_still_light_follows_its_colour_and_a_map_that_moves(new_studio):
    def scene(colour, wall_x):
        studio = dark(new_studio)
        lamp = studio.world.spawn(Position(40, 75), Light(colour, 120))
        wall = Position(wall_x, 60), Tilemap([[1], [1]], tile_size=16, blocks_light=True)
        return studio, lamp, studio.world.spawn(wall)

    studio, lamp, wall = scene("white", 70)
    for colour, wall_x in ("white", 70), ("red", 70), ("red", 100):
        studio.world.get(lamp, Light).colour = colour
        studio.world.get(wall, Position).x = wall_x
        assert np.array_equal(studio.picture(), scene(colour, wall_x)[0].picture())


def test_lighting_is_each_rooms_own_and_is_saved(tmp_path):
    game, other = tw.Game(), tw.Game()
    game.room("cellar")
    before, lighting = game.checksum(), game.resource(Lighting, room="cellar")
    wanted = {"ambient": 0.25, "ambient_colour": (1, 2, 3), "overlay_colour": (4, 5, 6)}
    wanted |= {"overlay_alpha": 0.5}
    for name, value in wanted.items():
        setattr(lighting, name, value)
    game.save(tmp_path / "save")
    other.load(tmp_path / "save")
    assert vars(other.resource(Lighting, room="cellar")) == wanted
    assert other.resource(Lighting).ambient == 1
    assert other.checksum() == game.checksum() != before


def test_mistakes_are_named(new_studio):
    studio = dark(new_studio)
    lighting = studio.game.resource(Lighting)
    for name, value, words in [("ambient", 2, "at most 1"), ("ambiant", 1, "'ambient'")]:
        with pytest.raises(tw.TickworkError, match=words):
            setattr(lighting, name, value)
    lamp = studio.world.spawn(Position(), Light())
    studio.world.get(lamp, Light)._radius = np.nan  # unchecked, as a save may hold it
    with pytest.raises(tw.TickworkError, match=f"entity {lamp} .* radius nan"):
        studio.picture()
    studio.world.get(lamp, Light).radius = 1e6
    assert studio.picture().min() > 250


def test_an_unlit_game_loads_none_of_it():
    code = """
import pkgutil, sys, tickwork as tw
game = tw.Game(renderer="sdl")
game.world.spawn(tw.Position(), tw.Sprite.box(4, 4))
game.step(draw=True)
loaded = set(sys.modules)
every = {each.name for each in pkgutil.walk_packages(tw.render.__path__, "tickwork.render.")}
for word in ".lights", "light_map", "shadows", "effects", "tiles", "terrain":
    names = {name for name in every if word in name}  # none, if it has been renamed
    assert names and not names & loaded, (word, names & loaded)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("layout", ["pointy_hex", "flat_hex", "isometric"])
@pytest.mark.parametrize("lamp", [(2, 2), (3, 3)])  # the second is in a wall
def test_walls_of_any_shape_block_light(new_studio, layout, lamp):
    studio, grid = dark(new_studio), np.zeros((6, 6), int)
    grid[3, 3] = grid[3, 4] = grid[1, 3] = grid[2, 0] = grid[4, 1] = 1
    entity = studio.world.spawn(Position(7, 3), Tilemap(grid, tile_size=(30, 24), layout=layout))
    walls = studio.world.get(entity, Tilemap)
    start = np.add(walls.centre(*lamp), (8.3, 3.7))
    studio.world.spawn(Position(*start), Light("white", 400))
    unblocked = studio.picture()[..., 0]
    walls.blocks_light = True
    blocked = studio.picture()[..., 0]
    behind = _behind_walls(layout, lamp, walls, start)
    about = np.lib.stride_tricks.sliding_window_view(np.pad(behind, 1, "edge"), (3, 3))
    deep, clear = about.all(axis=(2, 3)), ~about.any(axis=(2, 3))
    assert deep.sum() > 30 and clear.sum() > 100
    # The walk is too coarse for slivers of light and shade.
    assert np.mean(blocked[::6, ::6][deep] > 3) < 0.03
    assert np.mean(np.abs(blocked - unblocked)[::6, ::6][clear] > 3) < 0.03


_BEHIND = {}


def _behind_walls(layout, lamp, walls, start):
    """For every sixth pixel, whether a walk to it from a light comes out of another wall."""
    if (layout, lamp) not in _BEHIND:
        cells = [walls.cell(x - 6, y - 2) for x in range(0, 200, 2) for y in range(0, 150, 2)]
        solid = np.reshape([each != lamp and walls.get(*each) for each in cells], (100, 75)) > 0
        ends, start = np.mgrid[:200:6, :150:6][..., None] + 0.5, start.reshape(2, 1, 1, 1)
        met = solid[tuple(((start + (ends - start) * np.linspace(0, 1, 200)) // 2).astype(int))]
        _BEHIND[layout, lamp] = (met[..., :-1] > met[..., 1:]).any(axis=2)
    return _BEHIND[layout, lamp]


def test_the_walls_of_maps_that_are_gone_are_not_kept():
    game = tw.Game(size=(200, 150), renderer="sdl")
    game.resource(Lighting).ambient = 0
    game.world.spawn(Position(40, 75), Light("white", 120))
    tracemalloc.start()
    try:
        for floor in range(12):
            walls = Tilemap(np.eye(300, dtype=int), tile_size=16, blocks_light=True)
            entity = game.world.spawn(Position(), walls)
            game.screenshot()
            game.world.kill(entity)
            game.step()
            if floor == 3:
                before = tracemalloc.get_traced_memory()[0]
        assert tracemalloc.get_traced_memory()[0] - before < 1_500_000  # each takes 450,000
    finally:
        tracemalloc.stop()
