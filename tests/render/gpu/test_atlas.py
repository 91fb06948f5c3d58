"""Art of any size and amount, and the memory that it takes."""

import numpy as np
import pygame
import pytest

from tickwork import (
    Canvas,
    Draw,
    Erase,
    Light,
    Lighting,
    Position,
    Sprite,
    Text,
    TickworkError,
    Tilemap,
)
from tickwork.render.gpu import atlas


@pytest.mark.parametrize("size", [(5000, 40), (40, 5000), (512, 513), (1023, 1024), (1, 1)])
def test_art_larger_than_the_largest_texture(new_studio, opengl, monkeypatch, size):
    monkeypatch.setattr(opengl, "largest", 2048)
    studio = new_studio(size=(60, 60))
    studio.add("vast", 6, size, [128, 255])
    studio.world.spawn(Position(0, 0), Sprite("vast", anchor=(0, 0)))
    for at in 0, 511, 2048, 5000:
        studio.camera.x, studio.camera.y = min(at, size[0]), min(at, size[1])
        assert np.abs(studio.picture() - studio.expected()).max() <= 2


def test_no_seam_shows_between_the_pieces_of_enlarged_art(new_studio):
    studio, ramp = new_studio(snap=False), pygame.Surface((1200, 8))
    pygame.surfarray.pixels3d(ramp)[503:519] = np.arange(0, 256, 16)[:, None, None]
    studio.game.assets.add("ramp", ramp)
    studio.world.spawn(Position(0, 75), Sprite("ramp", anchor=(0, 0.5)))
    studio.camera.x, studio.camera.zoom = 511, 16
    assert np.abs(studio.picture()[:, 75, 0] - (np.arange(200) + 20.5)).max() <= 1.5


def test_neighbours_in_the_atlas_do_not_bleed(new_studio):
    studio = new_studio(snap=False, background=(0, 0, 0))
    for n, colour in enumerate(["green", "red", "green"]):
        (image := pygame.Surface((4, 4))).fill(colour)
        studio.game.assets.add(f"{n}", image)
        studio.world.spawn(Position(30.3 + 70 * n, 75.6, angle=20), Sprite(f"{n}", scale=9))
    assert studio.picture()[66:134].max(axis=(0, 1)).tolist() == [255, 0, 0]


@pytest.mark.parametrize("size", [(1024, 1024), (2501, 301)])
def test_art_that_is_shrunk_far_is_its_average_wherever_it_stands(new_studio, size):
    studio, art = new_studio(snap=False), pygame.Surface(size)
    x, y = np.indices(size)
    noise = np.random.default_rng(0).integers(0, 2, size)
    pygame.surfarray.pixels3d(art)[...] = np.dstack([noise, x / size[0], y / size[1]]) * 255
    studio.game.assets.add("noise", art)
    entity = studio.world.spawn(Position(), Sprite("noise", anchor=(0, 0)))
    for shrink, shift in (14, 0), (20, 3), (50, 0), (50, 7), (100, 30):
        studio.world.get(entity, Sprite).scale = 1 / shrink
        studio.world.get(entity, Position).x = -shift / shrink
        across, down = (size[0] - shift) // shrink, size[1] // shrink
        part = pygame.surfarray.array3d(art)[shift : shift + across * shrink, : down * shrink]
        means = part.reshape(across, shrink, down, shrink, 3).mean(axis=(1, 3))
        error = np.abs(studio.picture()[:across, :down] - means)
        assert error[..., 0].mean() < 3 and error[..., 1:].max() < 3


def test_art_is_uploaded_when_it_loads_and_not_when_it_comes_into_view(studio, uploads):
    studio.add("boss", 1, (300, 300), [255])
    entity = studio.world.spawn(Position(50, 50), Sprite("sheet"))
    studio.picture()
    uploads.clear()
    studio.world.get(entity, Sprite).frame = 2
    studio.world.spawn(Position(250, 50), Sprite("boss"))
    assert (studio.picture() == studio.expected()).all()
    assert sum(uploads) < 100


def test_replacing_an_image_uploads_only_what_is_seen(studio, uploads):
    studio.add("boss", 1, (300, 300), [255])
    studio.world.spawn(Position(50, 50), Sprite("solid"))
    studio.picture()
    uploads.clear()
    studio.add("solid", 2, (8, 8), [255])
    assert (studio.picture() == studio.expected()).all()
    assert sum(uploads) < 10_000


def posters(studio, count):
    """Each is nine pieces, and takes over half of a page."""
    for n in range(count):
        poster = pygame.Surface((1534, 1300))
        poster.fill((40 * n, 0, 0))
        studio.game.assets.add(f"poster {n}", poster)
    return [Sprite(f"poster {n}", scale=0.02) for n in range(count)]


def test_the_atlas_grows_and_keeps_what_it_had(studio, draw_calls):
    for n, poster in enumerate(posters(studio, 4)):
        studio.world.spawn(Position(20 + 40 * n, 20), poster)
        assert studio.picture()[20 : 21 + 40 * n : 40, 20, 0].tolist() == [0, 40, 80, 120][: n + 1]
    assert draw_calls(studio) == 1


def test_a_full_atlas_makes_way_or_says_so(new_studio, opengl, monkeypatch, gpu_memory):
    monkeypatch.setattr(opengl, "most_layers", 1)
    studio = new_studio()
    looks, entity = posters(studio, 3), studio.world.spawn(Position(20, 20))
    studio.world.spawn(Position(100, 100), Sprite("holes"))
    small = studio.picture()[80:]
    for n in 0, 1, 2, 0:
        studio.world.add(entity, looks[n])
        assert studio.picture()[20, 20].tolist() == [40 * n, 0, 0]
        assert (studio.picture()[80:] == small).all()
    assert gpu_memory() < 1.1 * atlas.PAGE**2
    studio.world.spawn(Position(60, 20), looks[1])
    with pytest.raises(TickworkError, match=r"art on screen.*16 MB"):
        studio.picture()
    studio.world.kill(entity)
    assert studio.picture()[60, 20].tolist() == [40, 0, 0]


@pytest.mark.parametrize("erases", [True, False])
def test_changing_text_and_surfaces_reuse_their_space(new_studio, gpu_memory, erases):
    studio, scrap = new_studio(size=(1000, 100)), pygame.Surface((1000, 100))
    entity = studio.world.spawn(Position(0, 0), Text(size=300))

    def paint(canvas: Canvas):
        canvas.image(scrap, (0, 0))
        canvas.text(studio.world.get(entity, Text).text, (0, 0), size=100)

    studio.game.add_system(paint, after=Draw)
    if not erases:
        studio.game.remove_system(Erase)
    for count in range(60):  # more than a page's worth
        studio.world.get(entity, Text).text = f"{count:05}"
        scrap.fill((count, 0, 0))
        assert studio.picture()[999, 99, 0] == count
        if count == 5:
            before = gpu_memory()
    assert gpu_memory() == before


def test_room_changes_take_no_more_memory(new_studio, gpu_memory):
    studio = new_studio(size=(40, 30))
    game, sizes = studio.game, []
    for visit in range(12):
        room = game.room(name := f"room {visit}")
        room.spawn(Tilemap(np.ones((9, 9), int), tile_size=6, sheet="sheet", blocks_light=True))
        room.spawn(Position(9, 9), Text(name, size=400), Light())
        room.spawn(Position(9, 9), Sprite.polygon([(0, 0), (9, visit), (0, 20)]))
        game.resource(Lighting, room=name).ambient = 0.5
        game.enter(name)
        game.step(2, draw=True)
        if visit in (2, 11):
            sizes.append(gpu_memory())
    assert sizes[0] == sizes[1]


@pytest.mark.parametrize("how", ["dropped", "switched"])
def test_a_game_gives_its_memory_back(new_studio, gpu_memory, how):
    studio = new_studio(background="sky")
    studio.world.spawn(Position(9, 9), Sprite("holes"))
    studio.picture()
    assert gpu_memory() > atlas.PAGE**2
    if how == "dropped":
        del studio
    else:
        studio.game.renderer = "sdl"
    assert gpu_memory() <= 200 * 150  # ModernGL holds the last target until another is drawn on
