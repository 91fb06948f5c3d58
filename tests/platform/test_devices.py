import pygame


def test_a_repeating_key_is_pressed_once(desk):
    for expected in ({"space"}, set()):
        desk.post(pygame.KEYDOWN, key=pygame.K_SPACE)
        assert desk.tick() == expected


def test_losing_focus_releases_everything(desk):
    desk.post(pygame.KEYDOWN, key=pygame.K_LEFT)
    desk.post(pygame.MOUSEBUTTONDOWN, button=1, pos=(500, 350))
    desk.tick()
    desk.post(pygame.WINDOWFOCUSLOST)
    desk.tick()
    assert desk.keys.released("left") and desk.keys.released("mouse_left")
    assert desk.controls.values == {"pointer_x": 160, "pointer_y": 90}


def test_the_border_takes_releases_but_not_clicks(desk):
    desk.post(pygame.MOUSEBUTTONDOWN, button=1, pos=(500, 350))
    desk.post(pygame.MOUSEMOTION, pos=(800, 350))
    assert desk.tick() == {"mouse_left"}
    assert desk.keys.screen_pointer == (160, 90)
    desk.post(pygame.MOUSEBUTTONUP, button=1, pos=(5, 5))
    desk.post(pygame.MOUSEBUTTONDOWN, button=3, pos=(5, 5))
    assert desk.tick() == set()
    assert desk.keys.released("mouse_left")
    assert desk.keys.screen_pointer == (0, 0)


def test_each_notch_of_the_wheel_is_one_press(desk):
    desk.post(pygame.MOUSEWHEEL, x=0, y=-2)
    desk.post(pygame.MOUSEBUTTONDOWN, button=pygame.BUTTON_WHEELDOWN, pos=(500, 350))
    assert [set(desk.tick()) for _ in range(3)] == [{"wheel_down"}, {"wheel_down"}, set()]


def test_a_cyrillic_key_goes_by_its_place_and_alt_enter_is_not_enter(desk):
    desk.post(pygame.KEYDOWN, key=0x446, scancode=pygame.KSCAN_W)
    desk.post(pygame.KEYDOWN, key=pygame.K_UNKNOWN, scancode=0)
    desk.post(pygame.KEYDOWN, key=pygame.K_RETURN, mod=pygame.KMOD_LALT)
    assert desk.tick() == {"w"}


def test_resync_holds_the_key_that_loaded_without_pressing_it_again(desk):
    desk.post(pygame.KEYDOWN, key=pygame.K_F9)
    desk.post(pygame.MOUSEMOTION, pos=(500, 350))
    desk.tick()
    desk.controls.restore({"left": 1, "pointer_x": 7})
    desk.devices.resync()
    assert desk.tick() == set()
    assert desk.keys.released("left")
    assert desk.controls.values == {"f9": 1, "pointer_x": 160, "pointer_y": 90}


def test_a_drag_beyond_the_picture_leaves_the_pointer_at_its_edge(desk):
    desk.post(pygame.MOUSEBUTTONDOWN, button=1, pos=(500, 350))
    desk.tick()
    desk.post(pygame.MOUSEMOTION, pos=(1500, 350))
    desk.tick()
    assert desk.keys.screen_pointer == (959 / 3, 90) and desk.keys.held("mouse_left")
