"""Which renderer a game gets without a window. tests/platform/test_desktop.py has the rest."""

import pytest

from tickwork import Game, Position, Sprite, TickworkError
from tickwork.app.renderers import RendererChoice
from tickwork.kernels import Kernels
from tickwork.render.software.blitters import CompiledBlitter


def test_the_environment_chooses_for_a_game_that_does_not(monkeypatch, opengl):
    assert Game().renderer == Game(renderer="auto").renderer != "gpu"
    monkeypatch.setenv("TICKWORK_RENDERER", "GPU")
    assert (Game().renderer, Game(renderer="sdl").renderer) == ("gpu", "sdl")
    monkeypatch.setenv("TICKWORK_RENDERER", "vulkan")
    with pytest.raises(TickworkError, match="TICKWORK_RENDERER"):
        Game()


def test_the_simulation_is_compiled_whichever_renderer_draws(monkeypatch):
    pytest.importorskip("numba")
    monkeypatch.setattr(RendererChoice, "choose", RendererChoice.choose.real)
    monkeypatch.delattr(CompiledBlitter, "paint")
    game = Game(size=(8, 8), renderer="sdl")
    game.world.spawn(Position(4, 4), Sprite.box(8, 8, "red"))
    assert game.screenshot().get_at((4, 4))[:3] == (255, 0, 0)
    assert game.resource(Kernels).compiled and game.renderer == "sdl"


def test_numba_can_be_switched_off(monkeypatch):
    monkeypatch.setenv("TICKWORK_NUMBA", "0")
    (game := Game(size=(8, 8))).step(draw=True)
    assert (game.renderer, game.resource(Kernels).compiled) == ("sdl", None)
    with pytest.raises(TickworkError, match="TICKWORK_NUMBA"):
        Game(renderer="compiled")
