import pygame

from tickwork.input.names import KEYS, controls_named


def test_pygames_own_name_for_each_key_works():
    pygame.display.init()
    try:
        names = {code: pygame.key.name(code) for code in KEYS}
    finally:
        pygame.display.quit()
    # To pygame, "enter" is the one on the keypad.
    wrong = {name for code, name in names.items() if controls_named(name) != (KEYS[code],)}
    assert wrong == {"enter"}


def test_spellings_and_groups():
    assert controls_named("Left Shift") == controls_named("lshift") == ("left_shift",)
    assert controls_named("shift") == ("left_shift", "right_shift")
    assert controls_named("pad_a") == ("pad1_a", "pad2_a", "pad3_a", "pad4_a")
    assert controls_named("pad2_left_stick_up") == ("pad2_stick_up",)
    assert controls_named("pad5_a") is None
