import pygame
import pytest

from tickwork import Preferences
from tickwork.input.bindings import Bindings
from tickwork.input.controls import Controls
from tickwork.input.input import Input
from tickwork.platform.devices import Devices
from tickwork.platform.window import Window


class Desk:
    """A 320x180 game in a 1000x700 window, with events going through SDL's queue."""

    def __init__(self):
        self.window = Window("Test", (320, 180), pixel_art=True, fullscreen=False)
        self.window.native.size = 1000, 700
        self.controls = Controls()
        self.bindings = Bindings(Preferences)
        self.keys = Input(self.controls, lambda x, y: (x, y), 60, self.bindings)
        self.devices = Devices(self.controls, self.window)
        pygame.event.clear()

    def post(self, kind, **fields):
        pygame.event.post(pygame.event.Event(kind, fields))

    def tick(self):
        for event in pygame.event.get():
            self.devices.handle(event)
        self.devices.keyboard.prepare()
        self.bindings.follow(self.controls.layout)
        self.controls.advance()
        return self.controls.pressed


@pytest.fixture
def desk():
    desk = Desk()
    yield desk
    desk.devices.close()
    desk.window.close()
