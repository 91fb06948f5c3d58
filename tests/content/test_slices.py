"""Slices and cels' text, from Aseprite's own files and from its JSON."""

import json
import os

import numpy as np
import pygame
import pytest
from aseprite_files import cel, chunk, layer, link, pack, sprite, tags, text

import tickwork as tw
from tickwork import Animation, AnimationEvent, Game, Hitbox, Physics, Position, Sprite
from tickwork.devtools.watch.asset_reload import AssetWatcher

SLICES = {
    "blade": [(1, (10, 2, 8, 4), None), (2, (6, 0, 2, 2), None), (3, (0, 0, 0, 0), None)],
    "panel": [(0, (2, 1, 6, 6), (1, 2, 3, 3))],
}
PIXELS = np.zeros((8, 12, 4), np.uint8)
PIXELS[..., 0], PIXELS[..., 1], PIXELS[..., 3] = np.arange(12), np.arange(8)[:, None], 255


def own_file(path, slices=SLICES):
    def note(words):
        return chunk(0x2020, pack("I", 3), text(words), bytes(4))

    def slice_chunk(name, keys):
        nine = keys[0][2] is not None
        body = (
            pack("I4i", n, *r) + (pack("4i", *c) if nine else b"") + bytes(8) for n, r, c in keys
        )
        return chunk(0x2022, pack("2I4x", len(keys), 2 + nine), text(name), *body)

    first = [layer(), note("a layer's"), layer(flags=0), tags(("attack", 1, 3, 0, 0))]
    first += [note("a tag's"), cel(0, PIXELS)]
    for name, keys in slices.items():
        first += slice_chunk(name, keys), note("a slice's")
    second = [link(0, 0), cel(1, PIXELS), chunk(0x2006, bytes(36)), note(" swish\n")]
    third = [cel(0, PIXELS), note("hit"), link(1, 1)]
    path.with_suffix(".ase").write_bytes(sprite(first, second, third, [link(0, 0)], size=(12, 8)))


def export(path):
    def rect(sides):
        return sides and dict(zip("xywh", sides, strict=True))

    pygame.image.save(pygame.image.frombytes(PIXELS.tobytes(), (12, 8), "RGBA"), f"{path}.png")
    swishes = [{"frame": 1, "data": " swish\n"}, {"frame": 2, "data": "swish"}]
    meta = {
        "frameTags": [{"name": "attack", "from": 1, "to": 3}],
        "layers": [
            {"name": "a", "data": "x", "cels": [{"frame": 0, "zIndex": 1}]},
            {"name": "b", "cels": [{"frame": 2, "data": "hit"}]},
            {"name": "c", "cels": swishes},
        ],
        "slices": [
            {
                "name": name,
                "keys": [{"frame": n, "bounds": rect(r), "center": rect(c)} for n, r, c in keys],
            }
            for name, keys in SLICES.items()
        ],
    }
    frames = [{"frame": rect((0, 0, 12, 8))}] * 4
    path.with_suffix(".json").write_text(json.dumps({"frames": frames, "meta": meta}), "utf-8")


@pytest.fixture(params=[own_file, export])
def game(request, tmp_path):
    request.param(tmp_path / "hero")
    return Game(size=(64, 64), assets=tmp_path, pixel_art=True)


def covered(game):
    """The box of whole pixels that hitboxes cover, found by asking about each row and column."""
    within = game.resource(Physics).within
    xs = [x for x in range(64) if within((x, 0, 1, 64), Hitbox)]
    ys = [y for y in range(64) if within((0, y, 64, 1), Hitbox)]
    return (xs[0], ys[0], len(xs), len(ys)) if xs else None


def test_a_cels_text_is_an_event(game):
    game.world.spawn(Sprite("hero"), Animation("attack", loop=False))
    seen = []
    for tick in range(1, 20):
        game.step()
        seen += [(tick, event.name) for event in game.world.events(AnimationEvent)]
    assert seen == [(1, "swish"), (6, "hit"), (6, "swish")]


@pytest.mark.parametrize("child", [False, True])
def test_a_hitbox_follows_a_slice(game, child):
    world = game.world
    hero = world.spawn(Position(30, 30), Sprite("hero", anchor=(0.5, 1)))
    if child:
        world.spawn(tw.Attached(hero), Hitbox(slice="blade"))
    else:
        world.add(hero, Hitbox(slice="blade"))
    look, seen = world.get(hero, Sprite), []
    for look.frame in range(4):
        seen.append(covered(game))
    assert seen == [None, (34, 24, 8, 4), (30, 22, 2, 2), None]
    look.frame, look.flip_x, look.scale = 1, True, 2
    assert covered(game) == (6, 18, 16, 8)
    bat = world.spawn(Position(10, 20), Hitbox(tw.Circle(1)))
    assert game.resource(Physics).overlaps(bat, Hitbox).b.tolist() == [hero + child]


def test_the_pointer_finds_a_childs_slice(game):
    hero = game.world.spawn(Position(30, 30), Sprite("hero", anchor=(0.5, 1), frame=1))
    blade = game.world.spawn(tw.Attached(hero), Hitbox(slice="blade"), tw.Actor("blade"))
    game.resource(tw.Input).point(40, 25)
    game.step()
    assert [event.entity for event in game.world.events(tw.Hovered)] == [blade]


@pytest.mark.parametrize(
    ("image", "columns", "rows"),
    [
        ("hero#panel", [2, 6, 7], [1, 2, 6]),
        ("hero", [0, 1, 2, 6, 7, 8, 9, 10, 11], [0, 1, 2, 6, 7]),
    ],
)
def test_a_nine_slice_takes_its_borders_from_the_slice(game, image, columns, rows):
    game.world.spawn(Position(), Sprite(image, anchor=(0, 0)), tw.NineSlice(60, 60))
    pixels = pygame.surfarray.array3d(game.screenshot())[:60, :60]
    for line, kept in (pixels[:, 0, 0], columns), (pixels[0, :, 1], rows):
        values, counts = np.unique(line, return_counts=True)
        assert values[counts == 1].tolist() == kept


def test_a_slice_that_is_loaded_reads_no_file(game, monkeypatch):
    assert game.assets.size("hero#panel") == (6, 6)
    monkeypatch.delattr("pathlib.Path.read_bytes")
    assert game.assets.size("hero#panel") == (6, 6)


def test_mistakes(game):
    with pytest.raises(tw.TickworkError, match="did you mean 'panel'"):
        game.assets.size("hero#pannel")
    for parts, words in ((Sprite("hero"),), "did you mean 'blade'"), ((), "needs a Sprite"):
        wrong = game.world.spawn(Position(), Hitbox(slice="blad"), *parts)
        with pytest.raises(tw.TickworkError, match=f"entity {wrong}: .*{words}"):
            covered(game)
        game.world.kill(wrong)


def test_a_reload_keeps_what_the_game_added_and_the_slices_in_use(tmp_path):
    own_file(tmp_path / "hero")
    game, said = Game(assets=tmp_path), []
    game.assets.add_animation("hero", "jab", tw.Frames([1]))
    game.assets.add_events("hero", "jab", {0: "poke"})
    parts = Sprite("hero", anchor=(0, 0)), Animation("jab"), Hitbox(slice="blade")
    game.world.spawn(Position(), *parts)
    watcher = AssetWatcher(game, said.append)
    for stamp, slices in enumerate([{"blade": [(0, (1, 2, 3, 4), None)]}, {}]):
        own_file(tmp_path / "hero", slices)
        os.utime(tmp_path / "hero.ase", (stamp, stamp))
        for _ in range(3):
            watcher.look()
    game.step()
    assert covered(game) == (1, 2, 3, 4) and "no slice 'blade'" in said[1]
    assert game.world.events(AnimationEvent) == [AnimationEvent(1, "poke")]
