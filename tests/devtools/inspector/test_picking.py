import pygame

import tickwork as tw
from tickwork import Body, Box, Overlay, Position, Sprite


def picked(user, game, *points):
    """The entity that is shown after a click at each point of the screen."""
    found = []

    def script():
        yield from user.tap("f3")
        for x, y in points:
            yield from user.click(x, 140 + y)
            titles = [each for each in (yield from user.read()) if each.startswith("Entity ")]
            found.append(int(titles[0].split()[1]) if titles else None)

    user.play(game.run, script())
    return found


def test_each_kind_is_found_where_a_zoomed_camera_shows_it(user, game):
    spawn, camera = game.world.spawn, game.resource(tw.Camera)
    camera.x, camera.y, camera.zoom = 1000, 1000, 2
    box = Sprite.box(10, 10, "red")
    expected = {
        (200, 180): spawn(Position(1020, 1000), box),
        (30, 30): spawn(Position(30, 30), box, Overlay()),
        (100, 100): spawn(Position(130, 140), box, tw.Parallax(0, 0)),
        (250, 312): spawn(Position(200, 300), tw.Text("a                    b"), Overlay()),
        (75, 260): spawn(Position(950, 1040), Body(Box(20, 20), mass=0)),
        (282, 61): spawn(Position(1060, 940)),
        (300, 200): None,
    }
    assert picked(user, game, *expected) == list(expected.values())


def test_each_kind_is_found_through_a_turned_viewport(user, game):
    spawn = game.world.spawn
    spawn(tw.Viewport((160, 0, 160, 360), x=1000, y=1000, zoom=2, angle=90))
    spawn(Position(300, 300), Sprite.box(60, 60, "red"))  # which the viewport covers
    expected = {
        (240, 80): spawn(Position(1050, 1000), Sprite.box(10, 10, "red")),
        (205, 180): spawn(Position(1000, 980), Body(Box(20, 20), mass=0)),
        (240, 281): spawn(Position(950, 1000)),
        (280, 280): None,
    }
    assert picked(user, game, *expected) == list(expected.values())


def test_clear_pixels_are_seen_through_and_more_clicks_go_deeper(user, game):
    ring = pygame.Surface((100, 100), pygame.SRCALPHA)
    pygame.draw.circle(ring, "white", (50, 50), 50, 5)
    game.assets.add("ring", ring)
    spawn = game.world.spawn
    top = spawn(Position(100, 100, z=2), Sprite("ring"))
    middle = spawn(Position(100, 100, z=1), Sprite.box(60, 60, "red"))
    bottom = spawn(Position(100, 100), Sprite.box(200, 200, "blue"))
    clicks = (120, 100), (120, 100), (120, 100), (148, 100)
    assert picked(user, game, *clicks) == [middle, bottom, middle, top]


def test_a_pushed_room_comes_before_the_one_beneath_and_particles_are_passed_over(user, game):
    below = game.world.spawn(Position(100, 100, z=9), Sprite.box(200, 200, "blue"))
    menu = game.room("menu")
    above = menu.spawn(Position(100, 100), Sprite.box(60, 60, "red"))
    menu.spawn(Position(120, 85, z=5), tw.Emitter(burst=5, speed=0, size=40, life=9))
    game.push("menu")
    assert picked(user, game, (120, 100), (20, 20)) == [above, below]
