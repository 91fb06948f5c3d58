"""Text in packed fields is freed when nothing has it, and no result shows when."""

import copy
import gc
import itertools
import pickle
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pygame
import pytest

from tickwork import (
    Body,
    Emitter,
    Game,
    Hitbox,
    Packed,
    Physics,
    Polygon,
    Position,
    Sprite,
    TickworkError,
)

serial = itertools.count()


class Label(Packed):
    text: str = "a default that nothing else spells"
    other: str = ""


def churn(world, count=600):
    """Enough passing texts that every unused code is given to another."""
    entity = world.spawn(Label())
    label = world.get(entity, Label)
    for _ in range(count):
        label.text = f"passing {next(serial)}"
    world.kill(entity)


def growth(play):
    """The bytes that a second round of play leaves behind."""
    tracemalloc.start()
    try:
        play()
        gc.collect()
        before = tracemalloc.get_traced_memory()[0]
        play()
        gc.collect()
        return tracemalloc.get_traced_memory()[0] - before
    finally:
        tracemalloc.stop()


def test_a_field_that_is_written_20_000_times_leaves_nothing(world):
    assert growth(lambda: churn(world, 20_000)) < 40_000


def test_components_that_are_never_spawned_leave_nothing():
    assert growth(lambda: [Label(f"loose {next(serial)}").text for _ in range(10_000)]) < 200_000


@pytest.mark.parametrize("draw", [False, True])
def test_dead_polygon_sprites_leave_nothing(game, draw):
    def play():
        for _ in range(5):
            corners = ([(0, 0), (5, 0), (next(serial) % 4000 / 100, 5)] for _ in range(100))
            ids = [game.world.spawn(Position(9, 9), Sprite.polygon(c), Hitbox()) for c in corners]
            game.step(draw=draw)
            assert len(game.resource(Physics).at((12, 9.1))) == 100
            game.world.kill(ids)
            game.step(2, draw=draw)

    play()
    assert growth(play) < 25_000


def test_every_kind_of_holder_keeps_its_text(game, world):
    def fresh():
        return f"kept {next(serial)}"

    words = [fresh() for _ in range(9)]
    loose, written = Label(words[0], words[1]), Label()
    written.other = words[2]
    spawned, (crowd, _) = world.spawn(Label(words[3])), world.spawn_many(2, Label(words[4]))
    gone = world.spawn(Label(words[5]))
    copied = copy.copy(world.get(gone, Label))
    world.kill(gone)
    world.get(spawned, Label).other = words[6]
    thawed = pickle.loads(pickle.dumps(Label(words[7])))
    dropped = Game()
    orphan = dropped.world.get(dropped.world.spawn(Label(words[8])), Label)
    del dropped
    gc.collect()
    game.step()
    churn(world)
    live = world.get(spawned, Label)
    assert words == [
        *(loose.text, loose.other, written.other, live.text, world.get(crowd, Label).text),
        *(copied.text, live.other, thawed.text, orphan.text),
    ]
    assert Label().text == "a default that nothing else spells"


def test_texts_that_were_freed_come_back_with_a_snapshot(game, world):
    words = [f"saved {next(serial)}" for _ in range(500)]
    for word in words:
        world.spawn(Position(), Label(word, word.upper()))
    snapshot = world.snapshot(Position)
    world.clear()
    churn(world)
    world.restore(snapshot)
    churn(world)
    found = [(label.text, label.other) for _, _, label in world.query(Position, Label)]
    assert found == [(word, word.upper()) for word in words]


@pytest.mark.parametrize("renderer", [None, "sdl"])
def test_a_code_that_is_used_again_is_drawn_as_its_new_figure(renderer):
    game = Game(size=(8, 8), renderer=renderer)
    sprite = game.world.get(game.world.spawn(Position(4, 4), Sprite.box(8, 8)), Sprite)
    for shade in range(12):
        for passing in range(65 + shade % 2):
            sprite.image = Sprite.box(8, 8, (shade, passing, 7)).image
            if passing % 8 == 0 or passing > 60:
                assert game.screenshot().get_at((4, 4)) == pygame.Color(shade, passing, 7)


def test_a_code_that_is_used_again_has_its_new_outline(game, world):
    physics = game.resource(Physics)
    body = world.spawn(Position(0, 99), Body(Polygon([(0, 0), (7.25, 0), (0, 7)]), mass=0))
    hitbox = world.get(entity := world.spawn(Position(), Hitbox()), Hitbox)
    for x in range(10, 3000, 10):
        hitbox.shape = Polygon([(x, 0), (x + 8, 0), (x, 8)])
        assert (physics.at((x + 1, 1)), physics.at((1, 100))) == ([entity], [body])


def test_a_particle_keeps_its_figure_after_its_emitter_has_gone(game, world):
    image = Sprite.box(8, 8, (1, 200, 3)).image
    emitter = Emitter(rate=0, burst=1, speed=0, life=9, size=8, colour="white", image=image)
    entity = world.spawn(Position(9, 9), emitter)
    del emitter
    game.step()
    live = world.get(entity, Emitter)
    for passing in range(300):
        live.image = f"passing {passing}"
    world.kill(entity)
    churn(world)
    assert game.screenshot().get_at((9, 9))[:3] == (1, 200, 3)


def test_games_in_two_threads_keep_their_own_texts():
    def play(name):
        world = Game().world
        labels = [world.get(world.spawn(Label()), Label) for _ in range(50)]
        for turn in range(200):
            for at, label in enumerate(labels):
                assert not turn or label.text == f"{name} {at} {turn - 1}"
                label.text = f"{name} {at} {turn}"
        return labels[0].text

    with ThreadPoolExecutor(2) as threads:
        assert list(threads.map(play, "ab")) == ["a 0 199", "b 0 199"]


@pytest.mark.parametrize("give", [Game, Label, Sprite, lambda text: Game().room(text)])
def test_a_lone_surrogate_is_refused(give):
    with pytest.raises(TickworkError, match="Unicode") as caught:
        give("a\ud800")
    assert "ud800" in str(caught.value)
