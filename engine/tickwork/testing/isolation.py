"""Giving a scripted game a temporary data folder instead of the player's."""

from tickwork.app.game import Game
from tickwork.app.loop import Loop, Observer
from tickwork.state.player_folder import PlayerFolder
from tickwork.state.saves import Saves


def isolate_player_data(game: Game) -> None:
    """Give a game a temporary folder by default, until a player takes over in a window."""
    folder = game.resource(Saves)._default
    if not folder.scripted:
        folder.scripted = True
        game.resource(Loop).observers.insert(0, _RestoreOnWindow(folder))  # before anything is read


class _RestoreOnWindow(Observer):
    def __init__(self, folder: PlayerFolder) -> None:
        self._folder = folder

    def opened(self) -> None:
        self._folder.scripted = False
