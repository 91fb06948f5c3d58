import ctypes
from pathlib import Path

import pygame
import pytest


def test_pads_take_the_lowest_free_number_and_unplugging_releases(desk):
    for instance in range(70, 75):
        desk.post(pygame.CONTROLLERBUTTONDOWN, instance_id=instance, button=0)
    assert desk.tick() == {"pad1_a", "pad2_a", "pad3_a", "pad4_a"}
    desk.post(pygame.CONTROLLERDEVICEREMOVED, instance_id=71)
    desk.post(pygame.CONTROLLERBUTTONDOWN, instance_id=74, button=pygame.CONTROLLER_BUTTON_START)
    assert desk.tick() == {"pad2_start"}
    assert desk.controls.released == {"pad2_a"}


def test_a_stick_trembling_at_half_way_is_pressed_once(desk):
    presses = 0
    for value in (-16500, -16200, -16500, -16200, -32768):
        desk.post(pygame.CONTROLLERAXISMOTION, instance_id=70, axis=3, value=value)
        presses += len(desk.tick())
    assert presses == 1
    assert desk.keys.axis("pad_right_stick_up", "pad_right_stick_down") == -1


def test_an_unmapped_joystick_has_a_stick_a_hat_and_buttons(desk):
    desk.post(pygame.JOYAXISMOTION, instance_id=70, axis=0, value=1.0)
    desk.post(pygame.JOYAXISMOTION, instance_id=70, axis=2, value=-1.0)
    desk.post(pygame.JOYHATMOTION, instance_id=70, hat=0, value=(-1, 1))
    desk.post(pygame.JOYBUTTONDOWN, instance_id=70, button=1)
    desk.post(pygame.JOYBUTTONDOWN, instance_id=70, button=30)
    assert desk.tick() == {"pad1_stick_right", "pad1_left", "pad1_up", "pad1_b"}


def test_a_pad_that_is_gone_before_it_is_opened_is_ignored(desk):
    desk.post(pygame.JOYDEVICEADDED, device_index=99)
    desk.post(pygame.CONTROLLERBUTTONDOWN, instance_id=70, button=0)
    assert desk.tick() == {"pad1_a"}


def test_hot_plugging_one_of_sdls_virtual_pads(desk):
    libraries = list(Path(pygame.__file__).parents[1].glob("pygame_ce.libs/libSDL2-2*"))
    if not libraries or pygame.joystick.get_count():
        pytest.skip("needs the SDL of pygame's Linux wheel, and no real pad")
    sdl = ctypes.CDLL(str(libraries[0]))
    sdl.SDL_SetHint(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1")
    sdl.SDL_JoystickFromInstanceID.restype = ctypes.c_void_p
    game_controller, axes, buttons, hats = 1, 6, 15, 0
    index = sdl.SDL_JoystickAttachVirtual(game_controller, axes, buttons, hats)
    desk.tick()
    opened = sdl.SDL_JoystickFromInstanceID(sdl.SDL_JoystickGetDeviceInstanceID(index))
    assert opened
    # As a plain joystick's button, this one would be "back".
    sdl.SDL_JoystickSetVirtualButton(ctypes.c_void_p(opened), pygame.CONTROLLER_BUTTON_START, 1)
    desk.tick()
    assert desk.keys.pressed("pad1_start") and not desk.keys.held("pad_back")
    sdl.SDL_JoystickDetachVirtual(index)
    desk.tick()
    assert desk.keys.released("pad1_start")
    assert desk.controls.values == {}
