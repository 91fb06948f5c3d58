"""What reaches a back end, and changing from one to another."""

import numpy as np
import pygame
import pytest

from tickwork import Canvas, Draw, Light, Lighting, Overlay, Position, Sprite, Text, Tilemap
from tickwork.render.commands import Circle
from tickwork.render.renderer import Renderer
from tickwork.render.scene import Source
from tickwork.render.software.backend import SoftwareBackend


@pytest.fixture
def renderer(blitter):
    """The spy draws in software, and is compared to the last level."""
    return blitter


class Spy(SoftwareBackend):
    tile_chunk = 32

    def prepare(self, frame):
        self.frame, self.commands = frame, []
        super().prepare(frame)

    def paint(self, command):
        self.commands.append(command)
        super().paint(command)


def spy_on(studio):
    renderer = studio.game.resource(Renderer)
    renderer.use(Spy)
    return renderer.backend


def test_a_frame_holds_sprites_as_the_game_gave_them(studio):
    def ring(canvas: Canvas):
        canvas.circle((5, 6), 4, "red")

    spy, world = spy_on(studio), studio.world
    hero = world.spawn(Position(10.25, 20.5, angle=0.1), Sprite("solid", scale=1.01, tint="red"))
    world.spawn(Position(3, 4), Light("white", 50))
    score = world.spawn(Position(), Text("0"), Overlay())
    studio.game.resource(Lighting).ambient = 0.2
    studio.game.add_system(ring, after=Draw)
    studio.camera.zoom, studio.camera.clip = 2, (10, 10, 50, 40)
    studio.picture()
    room, overlay = spy.frame.passes
    (p,), (s,), ids = room.batches[0].pick()
    assert (p.tolist(), ids.tolist()) == ((10.25, 20.5, 0, 0.1), [hero])
    assert (s["scale"], s["tint"].tolist()) == (1.01, [255, 0, 0])
    assert (room.view.zoom, room.clip, room.lights.ambient) == (2, (10, 10, 60, 50), (51, 51, 51))
    assert room.lights.centres.tolist() == [[3], [4]]
    assert (overlay.view.zoom, overlay.clip, overlay.plain) == (1, None, True)
    assert overlay.batches[0].pick()[2].tolist() == [score]
    assert spy.commands == [Circle((5, 6), 4, (255, 0, 0, 255), 0)]


def test_batches_state_the_order_in_which_they_are_painted(studio):
    spy, world = spy_on(studio), studio.world
    low = world.spawn(Position(10, 12), Sprite("solid"))
    high = world.spawn(Position(10, 9), Sprite("solid"), Text("a"))
    top = world.spawn(Position(10, 0, z=1), Sprite("solid"))
    ground = world.spawn(Position(0, 99), Tilemap([[1]], tile_size=6, sheet="sheet"))
    studio.picture()
    rows = [
        (*key, entity, batch.numbered)
        for batch in spy.frame.passes[0].batches
        for *key, entity in zip(*batch.order(y_sort=True), batch.pick()[2], strict=True)
    ]
    order = [(ground, False), (high, False), (high, True), (low, False), (top, False)]
    assert [row[3:] for row in sorted(rows)] == order


def test_a_tile_map_is_the_same_batch_until_what_it_shows_changes(new_studio):
    chunked, plain = new_studio(), new_studio()
    grid = np.random.default_rng(0).integers(0, 4, (200, 200))
    spy, batches = spy_on(chunked), []
    for studio in chunked, plain:
        studio.world.spawn(Tilemap(grid, tile_size=10, sheet="sheet"))
    for change in (
        lambda studio, tilemap: None,
        lambda studio, tilemap: setattr(studio.camera, "x", 150),
        lambda studio, tilemap: tilemap.set(150, 150, 0),
        lambda studio, tilemap: tilemap.set(9, 9, (tilemap.get(9, 9) + 1) % 4),
        lambda studio, tilemap: setattr(tilemap, "tint", "red"),
        lambda studio, tilemap: setattr(studio.camera, "x", 900),
    ):
        for studio in chunked, plain:
            change(studio, studio.world.first(Tilemap)[1])
        assert (chunked.picture() == plain.picture()).all()
        batches += spy.frame.passes[0].batches
    assert [batches.index(batch) for batch in batches] == [0, 0, 0, 3, 4, 5]


def test_another_back_end_takes_over_in_mid_game(studio):
    label = studio.world.spawn(Position(50, 50), Sprite("holes"), Text("one"))
    studio.picture()
    studio.world.get(label, Text).text = "two"
    before = studio.picture()
    spy = spy_on(studio)
    assert (studio.picture() == before).all()
    assert spy.frame.size == studio.game.size


def test_the_framebuffer_follows_the_size_of_the_frame(studio):
    spy = spy_on(studio)
    studio.picture()
    spy.prepare(spy.frame._replace(size=(300, 20), passes=[]))
    spy.draw()
    assert pygame.surfarray.array3d(spy.read()).shape == (300, 20, 3)
    assert (pygame.surfarray.array3d(spy.read()) == studio.game.background).all()
    assert (studio.picture() == studio.expected()).all()


def test_a_source_is_made_once_when_a_room_first_wants_it(studio):
    class Dusk(Source):
        def add(self, layer, out):
            out.wash = (9, 8, 7), 1.0

    made, scene = [], studio.game.resource(Renderer).scene
    scene.add_source(
        lambda scene: made.append(scene) or Dusk(), when=lambda room: room.table.select(Light).count
    )
    assert (studio.picture() == studio.game.background).all()
    studio.world.spawn(Position(), Light())
    for _ in range(2):
        assert (studio.picture() == (9, 8, 7)).all()
    assert made == [scene]
