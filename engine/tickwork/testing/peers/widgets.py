"""Widgets: a still screen against sprites and texts, and a long list against a short one."""

from functools import partial

import numpy as np

from tickwork import Children, Game, Input, Overlay, Position, Sprite, Text, ui
from tickwork.testing.peers import stage
from tickwork.testing.peers.race import Race, Side, State
from tickwork.testing.peers.sprites import sprite_game
from tickwork.testing.peers.workload import Renderer, Target

_COLUMNS, _WIDTH, _HEIGHT, _GAP, _EDGE = 10, 120, 30, 4, 13
_SHORT = 20


def _game(count: int, renderer: Renderer) -> Game:
    game = sprite_game(2 * count + _SHORT, renderer)
    game.add_resource(ui.Theme(size=16, gap=_GAP))
    return game


def _still(count: int, renderer: Renderer, *, widgets: bool) -> Side:
    game, cells = _game(count, renderer), [divmod(n, _COLUMNS) for n in range(count)]
    places = [
        (_EDGE + x * (_WIDTH + _GAP) + _WIDTH // 2, _EDGE + y * (_HEIGHT + _GAP) + _HEIGHT // 2)
        for y, x in cells
    ]
    if widgets:
        buttons = (ui.Button(f"Item {n}", width=_WIDTH, height=_HEIGHT) for n in range(count))
        game.world.spawn(ui.Grid(_COLUMNS, focus=True), Children(*buttons))
    for n, place in enumerate(() if widgets else places):
        game.world.spawn(Position(*place), Overlay(), Sprite.box(_WIDTH, _HEIGHT, "navy"))
        game.world.spawn(Position(*place), Overlay(), Text(f"Item {n}", anchor=(0.5, 0.5)))
    game.resource(Input).point(*places[-1])

    def state() -> State:
        pixels = stage.pixels(game.screenshot())
        boxes = (pixels[x - 50 : x + 50, y - 10 : y + 10] for x, y in places)
        shown = [(box != stage.BACKGROUND).any(axis=2).all() and np.ptp(box) > 100 for box in boxes]
        return {"each has a box and words": np.array(shown)}

    return Side(lambda: game.step(draw=True), state)


def _scrolling(count: int, renderer: Renderer) -> Side:
    """A list that goes down by a row in every tick, and back up from its end."""
    game = _game(count, renderer)
    rows = Children(*(ui.Button(f"Row {n}") for n in range(count)))
    game.world.spawn(
        ui.Scroll(anchor="centre", width=400, height=400, focus=True), ui.Panel(), rows
    )
    _, scroll = game.world.single(ui.Scroll)
    step, moves = [33], list[bool]()

    def turn() -> None:
        before = scroll.position
        scroll.position += step[0]
        game.step(draw=True)
        if scroll.position <= 0 or scroll.position != before + step[0]:
            step[0] *= -1
        moves.append(scroll.position != before)

    return Side(turn, lambda: {"it scrolled": np.array([np.mean(moves) > 0.8])})


def _races(suffix: str, renderer: Renderer) -> tuple[Race, Race]:
    still = Race(
        name=f"widgets{suffix}",
        scene="a still screen of {count} buttons",
        peer="as many sprites, and as many texts",
        count=200,
        renderer=renderer,
        target=Target(1, "cost"),
        ours=partial(_still, widgets=True),
        theirs=partial(_still, renderer=renderer, widgets=False),
    )
    scrolling = Race(
        name=f"long-list{suffix}",
        scene="a list of {count} buttons, scrolled by a row in every tick",
        peer=f"a list of {_SHORT}",
        count=1000,
        renderer=renderer,
        target=Target(2, "cost"),
        ours=_scrolling,
        theirs=lambda _: _scrolling(_SHORT, renderer),
    )
    return still, scrolling


WORKLOADS = *_races("", "compiled"), *_races("-sdl", "sdl")
