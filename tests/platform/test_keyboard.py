import pygame
import pytest

from tickwork.platform import sdl

PLACES = "qwertyuiop[]asdfghjkl;'zxcvbnm,./"
LAYOUTS = {
    "us": PLACES,
    "french": "azertyuiop^$qsdfghjklmùwxcvbn,;:!",
    "german": "qwertzuiopü+asdfghjklöäyxcvbnm,.-",
    "dvorak": "',.pyfgcrl/=aoeuidhtns-;qjkxbmwvz",
    "hebrew": "/'קראטוןםפ][שדגכעיחלךף,זסבהנמצתץ.",
    "greek": ";ςερτυθιοπ[]ασδφγηξκλ´'ζχψωβνμ,./",  # noqa: RUF001
}


@pytest.fixture
def switch(desk, monkeypatch):
    """Changes the layout, and gives a function that sends the key in a US key's place."""
    us = sdl.key_at
    scancodes = {chr(us(code)): code for code in range(4, 57)}

    def switch(name):
        codes = {scancodes[p]: ord(key) for p, key in zip(PLACES, LAYOUTS[name], strict=True)}
        monkeypatch.setattr(sdl, "key_at", lambda code: codes.get(code) or us(code))
        desk.post(pygame.KEYMAPCHANGED)
        return lambda place, kind=pygame.KEYDOWN: desk.post(
            kind, key=codes[scancodes[place]], scancode=scancodes[place]
        )

    return switch


@pytest.mark.parametrize(
    ("layout", "place", "name", "control", "label"),
    [
        ("hebrew", "w", "w", "w", "W"),
        ("greek", "q", "q", "q", "Q"),
        ("french", "w", "w", "z", "Z"),
        ("french", "m", "m", "comma", ","),
        ("dvorak", "w", "w", "comma", ","),
        ("german", ";", "semicolon", "semicolon", "Ö"),
    ],
)
def test_a_key_has_a_name_a_place_and_a_label(desk, switch, layout, place, name, control, label):
    switch(layout)(place)
    assert desk.tick() == {control}
    assert desk.keys.pressed(f"physical_{name}")
    assert desk.keys.label(f"physical_{name}") == desk.keys.label(control) == label


@pytest.mark.parametrize("layout", LAYOUTS)
def test_no_two_keys_are_one_control(desk, switch, layout):
    send = switch(layout)
    for place in PLACES:
        send(place)
    assert len(desk.tick()) == len(PLACES)


def test_a_key_held_through_a_change_of_layout_is_released(desk, switch):
    switch("french")("w")
    switch("us")("w", pygame.KEYUP)
    desk.tick()
    assert desk.controls.released == {"z"}


def test_the_menu_key_of_x11(desk):
    desk.post(pygame.KEYDOWN, key=0x40000065, scancode=0x65)
    assert desk.tick() == {"menu"}


def test_a_name_typed_within_one_tick_arrives_whole(desk):
    for letter in (name := "Zoë O'Neil-quick"):
        desk.post(pygame.KEYDOWN, key=ord(letter.lower()))
        desk.post(pygame.TEXTINPUT, text=letter)
        desk.post(pygame.KEYUP, key=ord(letter.lower()))
    desk.tick()
    assert desk.keys.typed == name


def test_the_clipboard_is_read_only_while_the_game_takes_text(desk):
    def paste():
        desk.post(pygame.KEYDOWN, key=pygame.K_LCTRL)
        desk.post(pygame.KEYDOWN, key=pygame.K_v)
        desk.post(pygame.KEYUP, key=pygame.K_v)
        desk.tick()
        return desk.keys.keystrokes[0].text

    desk.keys.set_clipboard("sécret")
    desk.devices.respond()
    assert pygame.scrap.get_text() == "sécret"
    assert paste() == ""
    desk.devices.respond()
    assert paste() == "sécret"


def test_an_input_method_is_told_where_the_text_is(desk, monkeypatch):
    monkeypatch.setattr(pygame.key, "set_text_input_rect", (rects := []).append)
    desk.keys.typing_at((10, 20, 30, 5))
    desk.devices.respond()
    assert rects == [(20 + 30, 80 + 60, 90, 15)]
    desk.post(pygame.TEXTEDITING, text="にほ", start=2, length=0)
    desk.tick()
    assert [(each.key, each.text) for each in desk.keys.keystrokes] == [("compose", "にほ")]
    assert desk.keys.typed == ""
