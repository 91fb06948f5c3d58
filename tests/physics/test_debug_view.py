import pygame

import tickwork as tw
from tickwork import Body, Box, Position
from tickwork.physics import debug_view
from tickwork.platform.window import Window


def play(monkeypatch, presses):
    """The checksum, the screenshot and what the window last showed whole."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    game, shown = tw.Game(size=(320, 240), renderer="sdl", tick_rate=60), []
    monkeypatch.setattr(Window, "_update", lambda w, rects: rects or shown.append(w.surface.copy()))
    world, physics, camera = game.world, game.resource(tw.Physics), game.resource(tw.Camera)
    physics.gravity = (0, 900)
    physics.enclose((0, 0, 150, 100))
    camera.x, camera.y, camera.zoom = 80, 45, 2
    world.spawn(Position(20, 95), Body(Box(10, 10)))
    world.spawn(Position(50, 20), Body(Box(10, 10), mass=0))
    world.spawn(Position(80, 20), Body(Box(10, 10), mass=0, sensor=True))
    world.spawn(tw.Slider(world.spawn(Position(100, 50), Body(Box(10, 10))), (0, 0)))
    world.spawn(tw.Hinge(world.spawn(Position(120, 20), Body(tw.Circle(8))), (120, 20), motor=9))
    world.spawn(Position(20, 60), tw.Hitbox(Box(10, 6)))
    world.spawn(Position(50, 60), tw.Sprite.disc(5, alpha=0), tw.Hitbox())
    game.step(60)

    def press(time: tw.Time):
        if time.tick in presses:
            pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_F2, scancode=0))

    game.add_system(press)
    game.run(ticks=20)
    return game, shown[-1]


def test_f2_shows_each_kind_through_the_camera_and_changes_nothing(monkeypatch):
    (on, shown), (off, hidden) = play(monkeypatch, {60}), play(monkeypatch, {60, 70})
    places = {
        debug_view.ASLEEP: (40, 210),
        debug_view.IMMOVABLE: (100, 60),
        debug_view.SENSOR: (160, 60),
        debug_view.AWAKE: (224, 70),
        debug_view.WALL: (300, 150),
        debug_view.JOINT: (60, 130),
    }
    hitboxes = [(debug_view.HITBOX, place) for place in ((50, 150), (90, 150))]
    for colour, (x, y) in [*places.items(), *hitboxes]:
        near = [shown.get_at((x + dx, y + dy)) for dx in (-1, 0, 1) for dy in (-1, 0, 1)]
        assert pygame.Color(colour) in near, colour
    assert pygame.Color(debug_view.CONTACT) in [shown.get_at((x, 230)) for x in range(25, 55)]
    pictures = hidden, on.screenshot(), off.screenshot()
    assert len({pygame.image.tobytes(each, "RGB") for each in pictures}) == 1
    assert on.checksum() == off.checksum()
