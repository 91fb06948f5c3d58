import pygame
import pytest

from tickwork import Camera, Children, Game, Group, Position, Text, ui
from tickwork.content.frame_table import FrameTable
from tickwork.render.renderer import Renderer

KINDS = {"text": lambda: Text("Strike"), "label": lambda: Children(ui.Label("Strike"))}


def game_at(kind, how, scale):
    game = Game(size=(160, 90), renderer="sdl")
    game.world.spawn(Position(80, 45), Group(), KINDS[kind]())
    resize(game, how, scale)
    return game


def resize(game, how, scale):
    if how == "zoom":
        game.resource(Camera).zoom = scale
    else:
        game.world.get(1, Group).scale = scale
    game.step(draw=True)


def shown(game):
    return pygame.image.tobytes(game.resource(Renderer).backend.read(), "RGB")


@pytest.mark.parametrize("how", ["zoom", "group"])
@pytest.mark.parametrize("kind", KINDS)
def test_what_swells_is_rendered_a_few_times_and_is_exact_once_it_stops(kind, how, monkeypatch):
    game, made, enter = game_at(kind, how, 1), [], FrameTable.enter
    exact = shown(game_at(kind, how, 1.9))
    monkeypatch.setattr(FrameTable, "enter", lambda *given: made.append(1) or enter(*given))
    for step in range(1, 31):
        resize(game, how, round(1 + 0.03 * step, 2))
    assert len(made) == 2 and shown(game) != exact
    assert pygame.image.tobytes(game.screenshot(), "RGB") == exact
    game.step(10, draw=True)
    assert shown(game) == exact
