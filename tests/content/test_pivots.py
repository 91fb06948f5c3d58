"""A frame's pivot must do all that the same `Sprite.anchor` does."""

import json
import os

import numpy as np
import pygame
import pytest
from aseprite_files import cel, chunk, layer, pack, sprite, text

import tickwork as tw
from tickwork import Game, Hitbox, Physics, Position, Sprite, ui
from tickwork.devtools.watch.asset_reload import AssetWatcher

PIVOTS = (0.25, 1.0), (-0.5, 0.0), (0.5, 0.5)
PIXELS = np.random.default_rng(1).integers(0, 256, (8, 16, 4), np.uint8) | np.uint8([0, 0, 0, 255])


@pytest.fixture
def art(tmp_path):
    """Two atlases with the same frames: "pivoted" and "plain"."""
    pygame.image.save(pygame.image.frombytes(PIXELS.tobytes(), (16, 8), "RGBA"), tmp_path / "a.png")
    plain = [{"frame": {"x": 0, "y": 0, "w": width, "h": 8}} for width in (8, 16, 4)]
    pivoted = [
        entry | {key: {"x": x, "y": y}}
        for entry, key, (x, y) in zip(plain, ("pivot", "anchor", "pivot"), PIVOTS, strict=True)
    ]
    blade = {"name": "blade", "keys": [{"frame": 0, "bounds": {"x": 1, "y": 1, "w": 2, "h": 2}}]}
    for name, frames in ("plain", plain), ("pivoted", pivoted):
        root = {"frames": frames, "meta": {"image": "a.png", "slices": [blade], "scale": "0.5"}}
        (tmp_path / f"{name}.json").write_text(json.dumps(root), encoding="utf-8")
    return tmp_path


def by_pivot(frame, **options):
    return Sprite("pivoted", frame=frame, **options)


def by_anchor(frame, **options):
    return Sprite("plain", frame=frame, anchor=PIVOTS[frame], **options)


def drawn(game):
    return pygame.image.tobytes(game.screenshot(), "RGB")


@pytest.mark.parametrize("renderer", ["sdl", "compiled", "gpu"])
def test_the_very_first_picture_has_the_pivot_on_the_position(art, renderer, request):
    if renderer == "gpu":
        request.getfixturevalue("opengl")
    elif renderer == "compiled":
        pytest.importorskip("numba")
    game = Game(size=(64, 64), assets=art, renderer=renderer, background="black", pixel_art=True)
    hero = game.world.spawn(Position(30, 30), by_pivot(0))
    look = game.world.get(hero, Sprite)

    def box():
        xs, ys = pygame.surfarray.array3d(game.screenshot()).any(axis=2).nonzero()
        return xs.min(), ys.min(), np.ptp(xs) + 1, np.ptp(ys) + 1

    assert box() == (28, 22, 8, 8)  # at its size in the sheet, whatever meta.scale says
    look.frame = 1
    assert box() == (38, 30, 16, 8)
    look.flip_x = True
    assert box() == (6, 30, 16, 8)
    assert look.anchor == (0.5, 0.5)
    look.anchor, look.flip_x = (0, 0), False
    assert box() == (30, 30, 16, 8)


def test_shadows_children_effects_and_widgets_follow(art):
    def picture(look):
        game = Game(size=(128, 96), assets=art, background="grey")
        spawn = game.world.spawn
        spawn(Position(10, 10), tw.Light(radius=200))
        spawn(Position(40, 40, angle=30), look(0), tw.Shadow())
        spawn(Position(60, 20), look(1), tw.Effect("outline"))
        spawn(Position(80, 70), look(0, flip_x=True), tw.Children((Position(9, 0), look(1))))
        spawn(Position(20, 80), look(0), tw.NineSlice(20, 20))
        spawn(
            ui.Column(anchor="top_right"),
            ui.Panel(),
            tw.Children((ui.Button(""), tw.Children(look(1)))),
        )
        game.step()
        return drawn(game)

    assert picture(by_pivot) == picture(by_anchor)


@pytest.mark.parametrize("shape", [None, "blade"])
def test_hitboxes_and_the_pointer_follow(art, shape):
    def found(look):
        game = Game(size=(64, 64), assets=art)
        game.world.spawn(Position(30, 30), look(1), Hitbox(slice=shape))
        game.world.spawn(Position(30, 10), look(1), tw.Actor("a"))
        game.resource(tw.Input).point(50, 14)
        game.step()
        within = game.resource(Physics).within
        columns = [x for x in range(64) if within((x, 0, 1, 64), Hitbox)]
        return columns, len(game.world.events(tw.Hovered))

    assert found(by_pivot) == found(by_anchor)
    assert found(by_pivot) == (list(range(39, 41) if shape else range(38, 54)), 1)


def test_a_body_stands_on_its_pivot(art):
    game = Game(size=(64, 64), assets=art)
    game.resource(Physics).gravity = 0, 500
    game.world.spawn(Position(30, 60), tw.Body(tw.Box(60, 20), mass=0))
    hero = game.world.spawn(Position(30, 45), by_pivot(0), tw.Body())
    game.step(60)
    assert game.world.get(hero, Position).y == pytest.approx(50, abs=0.5)


@pytest.mark.parametrize("renderer", ["sdl", "compiled"])
@pytest.mark.parametrize("count", [1, 20])
def test_offscreen_goes_by_the_pivot(art, renderer, count):
    if renderer == "compiled":
        pytest.importorskip("numba")
    game = Game(size=(200, 200), assets=art, renderer=renderer)
    for _ in range(count):
        game.world.spawn(Position(150, 100), tw.Velocity(60, 0), by_pivot(1), tw.Offscreen("stop"))
    game.step(60, draw=True)
    assert {at.x for _, at in game.world.query(Position)} == {200 - 24}


@pytest.mark.parametrize("numba", ["0", "1"])
@pytest.mark.parametrize("count", [6, 40])
def test_turned_flipped_and_stretched_sprites_meet_edges_by_pivots(art, monkeypatch, numba, count):
    monkeypatch.setenv("TICKWORK_NUMBA", numba)
    if numba == "1":
        pytest.importorskip("numba")

    def places(look):
        game = Game(size=(200, 150), assets=art, renderer="compiled" if numba == "1" else "sdl")
        dice = np.random.default_rng(2)
        for n in range(count):
            pose = {"flip_x": n % 5 < 2, "flip_y": n % 7 < 3, "stretch": (1 + (n % 6 > 3), 1)}
            game.world.spawn(
                Position(*dice.uniform(40, 110, 2), angle=dice.choice([0, 0, 40])),
                tw.Velocity(*dice.uniform(-300, 300, 2)),
                look(n % 3, scale=1 + n % 2, **pose),
                tw.Offscreen(("bounce", "wrap", "stop", "kill")[n % 4]),
            )
        game.step(60)
        return [(entity, at.x, at.y) for entity, at in game.world.query(Position)]

    assert places(by_pivot) == places(by_anchor)


def test_watch_picks_up_pivots_as_they_come_and_go(art):
    def started(name):
        game = Game(size=(64, 64), assets=art)
        game.world.spawn(Position(30, 30), Sprite(name))
        game.step(draw=True)
        return game

    (path := art / "hero.json").write_bytes((art / "plain.json").read_bytes())
    watcher = AssetWatcher(game := started("hero"), lambda _: None)
    for stamp, name in enumerate(["pivoted", "plain"]):
        before = drawn(game)
        path.write_bytes((art / f"{name}.json").read_bytes())
        os.utime(path, (stamp, stamp))
        for _ in range(3):
            watcher.look()
        game.step(draw=True)
        assert before != drawn(game) == drawn(started(name))


def own_file(path):
    def slice_chunk(name, bounds, pivot):
        return chunk(0x2022, pack("2I4x", 1, 2), text(name), pack("I6i", 0, *bounds, *pivot))

    slices = slice_chunk("all", (0, 0, 16, 8), (4, 8)), slice_chunk("hand", (2, 1, 4, 4), (1, 0))
    (path / "hero.ase").write_bytes(sprite([layer(), cel(0, PIXELS), *slices], size=(16, 8)))


def export(path):
    def entry(name, bounds, pivot):
        key = {"frame": 0, "bounds": dict(zip("xywh", bounds, strict=True))}
        return {"name": name, "keys": [key | {"pivot": {"x": pivot[0], "y": pivot[1]}}]}

    slices = [entry("all", (0, 0, 16, 8), (4, 8)), entry("hand", (2, 1, 4, 4), (1, 0))]
    frames = [{"frame": {"x": 0, "y": 0, "w": 16, "h": 8}}]
    root = {"frames": frames, "meta": {"image": "a.png", "slices": slices}}
    (path / "hero.json").write_text(json.dumps(root), encoding="utf-8")


@pytest.mark.parametrize("write", [own_file, export])
@pytest.mark.parametrize(("image", "anchor"), [("hero", (0.25, 1)), ("hero#hand", (0.25, 0))])
def test_a_slices_pivot_is_in_pixels_from_its_corner(art, write, image, anchor):
    write(art)
    game = Game(size=(64, 64), assets=art)
    look = game.world.get(game.world.spawn(Position(30, 30), Sprite(image)), Sprite)
    before, look.anchor = drawn(game), anchor
    assert drawn(game) == before
