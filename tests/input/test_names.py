import re
from pathlib import Path

import pygame

from tickwork.input.names import KEYS, NAMES, controls_named


def test_the_names_are_those_that_the_manual_lists():
    page = (Path(__file__).parents[2] / "docs" / "input.md").read_text(encoding="utf-8")
    table = page[page.index("| Kind | Names |") : page.index("## Actions")]
    listed = set(re.findall(r"`([^`]+)`", table))
    assert listed <= set(NAMES)
    in_a_range = r".|physical_\w+|f\d+|keypad_\d|(left|right)_(shift|ctrl|alt|meta)"
    others = {re.sub(r"^pad\d", "pad", name) for name in NAMES} - listed
    assert not [name for name in others if not re.fullmatch(in_a_range, name)]


def test_each_key_is_the_one_that_pygame_has_under_that_name():
    pygame.display.init()
    try:
        theirs = {name: pygame.key.name(code) for code, name in KEYS.items()}
    finally:
        pygame.display.quit()
    differing = {name for name, other in theirs.items() if controls_named(other) != (name,)}
    keypad = {name for name in theirs if name.startswith("keypad_")}
    assert differing - keypad <= {"num_lock", "scroll_lock", "print_screen", "pause", "menu"}


def test_spellings_and_groups():
    assert controls_named("Left Shift") == ("left_shift",)
    assert controls_named("shift") == ("left_shift", "right_shift")
    assert controls_named("pad_a") == ("pad1_a", "pad2_a", "pad3_a", "pad4_a")
    assert controls_named("pad2_stick_up") == ("pad2_stick_up",)
    assert controls_named("pad5_a") is None
