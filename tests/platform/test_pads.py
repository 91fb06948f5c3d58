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


@pytest.fixture
def sdl(desk):
    libraries = list(Path(pygame.__file__).parents[1].glob("pygame_ce.libs/libSDL2-2*"))
    if not libraries or pygame.joystick.get_count():
        pytest.skip("needs the SDL of pygame's Linux wheel, and no real pad")
    sdl = ctypes.CDLL(str(libraries[0]))
    sdl.SDL_SetHint(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1")
    sdl.SDL_JoystickFromInstanceID.restype = ctypes.c_void_p
    return sdl


def test_hot_plugging_one_of_sdls_virtual_pads(desk, sdl):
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


def test_a_stick_held_through_a_change_of_focus_is_read_again(desk):
    desk.post(pygame.CONTROLLERAXISMOTION, instance_id=70, axis=0, value=32767)
    desk.post(pygame.CONTROLLERBUTTONDOWN, instance_id=70, button=0)
    desk.tick()
    desk.post(pygame.WINDOWFOCUSLOST)
    desk.post(pygame.CONTROLLERBUTTONUP, instance_id=70, button=0)
    desk.tick()
    assert desk.controls.values == {}
    desk.post(pygame.WINDOWFOCUSGAINED)
    assert desk.tick() == set()
    assert desk.controls.values == {"pad1_stick_right": 1}


RUMBLE = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_uint16, ctypes.c_uint16)


class VirtualPad(ctypes.Structure):
    """SDL_VirtualJoystickDesc."""

    _fields_ = (
        ("version_type_axes_buttons_hats_vendor_product", ctypes.c_uint16 * 8),
        ("masks", ctypes.c_uint32 * 2),
        ("before", ctypes.c_void_p * 4),
        ("rumble", RUMBLE),
        ("after", ctypes.c_void_p * 3),
    )


def test_a_pad_after_a_throttle_is_the_first_and_has_its_makers_labels_and_rumbles(desk, sdl):
    motors = []
    dual_shock = VirtualPad((1, 1, 6, 15, 0, 0x054C, 0x09CC))
    dual_shock.rumble = RUMBLE(lambda _, *both: motors.append(both) or 0)
    sdl.SDL_JoystickAttachVirtual(9, 3, 0, 0)
    index = sdl.SDL_JoystickAttachVirtualEx(ctypes.byref(dual_shock))
    desk.tick()
    desk.keys.rumble()  # the player is still at the keyboard
    desk.devices.respond()
    opened = sdl.SDL_JoystickFromInstanceID(sdl.SDL_JoystickGetDeviceInstanceID(index))
    sdl.SDL_JoystickSetVirtualButton(ctypes.c_void_p(opened), pygame.CONTROLLER_BUTTON_A, 1)
    assert desk.tick() == {"pad1_a"}
    assert desk.keys.label("pad_a") == "Cross"
    for strength, pad in (0.5, None), (1, 2), (0, 1):
        desk.keys.rumble(strength, 1, pad=pad)
        desk.devices.respond()
    assert motors == [(32767, 32767), (0, 0)]
    for each in index, 0:
        sdl.SDL_JoystickDetachVirtual(each)
