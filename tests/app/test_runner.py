from functools import partial
from itertools import pairwise

import pygame
import pytest

from tickwork import (
    Camera,
    Game,
    Input,
    Offscreen,
    Position,
    Sprite,
    Time,
    Update,
    Velocity,
)
from tickwork.platform.pacer import Pacer
from tickwork.platform.window import Window
from tickwork.render.renderer import Renderer


@pytest.fixture
def play(monkeypatch):
    """Run a game on a clock that only sleeping moves. Returns the ticks that each frame ran.

    `after_frame(n)` may return the seconds that frame n is to take.
    """

    def play(game, frames, *, hertz=60, after_frame=lambda frame: 0):
        clock, ticks = [0.0], [0]

        def sleep(seconds):
            clock[0] += seconds

        def end_frame(_):
            ticks.append(0)
            sleep(after_frame(len(ticks) - 2) or 0)
            if len(ticks) > frames:
                game.quit()

        def count(_):
            ticks[-1] += 1

        pacer = partial(Pacer, now=lambda: clock[0], sleep=sleep)
        monkeypatch.setattr("tickwork.app.runner.Pacer", pacer)
        monkeypatch.setattr(Window, "refresh_rate", hertz)
        game.add_system(count)
        game.add_system(end_frame, after=Update)
        game.run()
        return ticks[:-1]

    return play


@pytest.fixture
def game():
    return Game(size=(320, 180), renderer="sdl", pixel_art=True)


def post(kind, **fields):
    pygame.event.post(pygame.event.Event(kind, **fields))


def record(game, reading):
    seen = []
    game.add_system(lambda _: seen.append(reading(game.resource(Input))))
    return seen


def red_left(picture):
    return pygame.mask.from_threshold(picture, "red", (1, 1, 1)).get_bounding_rects()[0].left


@pytest.mark.parametrize("hertz", [30, 60, 75, 144])
def test_a_second_is_sixty_ticks_on_any_display(play, game, hertz):
    assert sum(play(game, hertz + 1, hertz=hertz)[1:]) == 60


def test_after_an_hour_asleep_it_catches_up_a_little_and_goes_on(play, game):
    ticks = play(game, 10, after_frame=lambda frame: 3600 * (frame == 2))
    assert 1 < ticks.pop(3) <= 5
    assert ticks == [1] * 9


@pytest.mark.parametrize("tap", [False, True])
@pytest.mark.parametrize(("hertz", "due"), [(144, 0), (60, 1), (20, 3)])
def test_a_press_reaches_exactly_one_tick(play, game, hertz, due, tap):
    def type_space(frame):
        if frame == 1:
            post(pygame.KEYDOWN, key=pygame.K_SPACE)
            if tap:
                post(pygame.KEYUP, key=pygame.K_SPACE)

    seen = record(game, lambda keys: (keys.pressed("space"), keys.released("space")))
    ticks = play(game, 12, hertz=hertz, after_frame=type_space)
    assert ticks[2] == due
    assert [tick for tick, (pressed, _) in enumerate(seen) if pressed] == [sum(ticks[:2])]
    assert sum(released for _, released in seen) == tap


def test_losing_focus_releases_a_key(play, game):
    script = {
        0: partial(post, pygame.KEYDOWN, key=pygame.K_a),
        2: partial(post, pygame.WINDOWFOCUSLOST),
    }
    seen = record(game, lambda keys: "h" * keys.held("a") + "r" * keys.released("a"))
    play(game, 5, after_frame=lambda frame: script[frame]() if frame in script else 0)
    assert seen == ["", "h", "h", "r", ""]


def test_a_click_lands_on_the_page_and_one_on_the_border_hits_nothing(play, game):
    def click(frame):
        if frame == 0:
            game.resource(Renderer).window.native.size = 1000, 700
        if place := {1: (500, 350), 3: (5, 5)}.get(frame):
            post(pygame.MOUSEBUTTONDOWN, pos=place, button=1)
            post(pygame.MOUSEBUTTONUP, pos=place, button=1)

    seen = record(game, lambda keys: keys.pressed("mouse_left") and keys.pointer)
    play(game, 7, after_frame=click)
    assert list(filter(None, seen)) == [(160, 90)]


def film(play, frames, *bundle, follow=False):
    game, lefts = Game(size=(320, 180), renderer="sdl"), []
    entity = game.world.spawn(Sprite.box(4, 4, "red"), bundle)
    game.resource(Camera).follow(entity if follow else None)
    play(
        game,
        frames,
        hertz=144,
        after_frame=lambda _: lefts.append(red_left(game.resource(Renderer).window.surface)),
    )
    return lefts


def test_a_fast_display_shows_even_steps_between_ticks(play):
    lefts = film(play, 40, Position(10, 50), Velocity(720, 0))
    assert {after - before for before, after in pairwise(lefts)} == {5}


def test_a_followed_sprite_stays_on_one_pixel(play):
    assert set(film(play, 150, Position(10, 50), Velocity(37.3, 0), follow=True)) == {158}


def test_a_wrap_is_not_shown_on_its_way_across(play):
    lefts = film(
        play, 20, Position(290, 50), Velocity(144, 0), Offscreen("wrap", area=(20, 0, 280, 180))
    )
    assert {left // 100 for left in lefts} == {0, 2}


def test_the_close_button_and_a_tick_limit_each_end_the_run(play, game):
    assert len(play(game, 50, after_frame=lambda f: post(pygame.QUIT) if f == 2 else 0)) == 3
    game.run(ticks=4)
    assert game.resource(Time).tick == 7
    assert game.resource(Renderer).window is None


def test_quit_cuts_a_catch_up_short(play, game):
    game.add_system(lambda _: game.resource(Time).tick == 1 and game.quit())
    play(game, 50, hertz=20)
    assert game.resource(Time).tick == 2
