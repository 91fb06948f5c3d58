"""The window of `tickwork view`, which is an ordinary game."""

from pathlib import Path

from tickwork.app.game import Game
from tickwork.clock.time import Time
from tickwork.components import Animation, Overlay, Position, Text
from tickwork.content.file_kinds import MAPS, kind_of
from tickwork.devtools.preview import scenes
from tickwork.devtools.watch import asset_reload
from tickwork.input.input import Input
from tickwork.render.camera import Camera

SIZE = 960, 600
_SPEED = 600
"""Screen pixels a second."""
_ZOOMS = 1 / 16, 32
_HELP = "Drag or arrows: pan    Wheel, + or -: zoom    0: fit    Space: replay    Esc: quit"


def build(path: Path, level: str | None = None) -> Game:
    """A game that shows a file."""
    game = Game(path.name, size=SIZE, background="#3a3f4b", pixel_art=True)
    if kind_of(path) in MAPS:
        area = scenes.spawn_map(game, path, level, markers=True)
    else:
        area = scenes.spawn_animations(game, path, scenes.spawn_frames(game, path))
    game.world.spawn(Position(8, SIZE[1] - 22), Text(_HELP, size=13, align="left"), Overlay())
    grip: tuple[float, float] | None = None

    def fit(camera: Camera) -> None:
        camera.x, camera.y = area.center
        camera.zoom = _ZOOMS[1] / 4
        while camera.zoom > _ZOOMS[0] and (
            area.width * camera.zoom > SIZE[0] or area.height * camera.zoom > SIZE[1]
        ):
            camera.zoom /= 2

    def steer(keys: Input, camera: Camera, time: Time) -> None:
        nonlocal grip
        camera.x += keys.axis("left", "right") * _SPEED * time.dt / camera.zoom
        camera.y += keys.axis("up", "down") * _SPEED * time.dt / camera.zoom
        wheel = keys.pressed("wheel_up") - keys.pressed("wheel_down")
        # The point of the world that stays under the pointer.
        grip = (grip or keys.pointer) if wheel or keys.held("mouse_left") else None
        steps = wheel + keys.pressed("=", "+") - keys.pressed("-")
        camera.zoom = min(max(camera.zoom * 2.0**steps, _ZOOMS[0]), _ZOOMS[1])
        if grip:
            x, y = camera.to_world(*keys.screen_pointer)
            camera.x, camera.y = camera.x + grip[0] - x, camera.y + grip[1] - y
        if keys.pressed("0"):
            fit(camera)
        if keys.pressed("space"):
            for _, playing in game.world.query(Animation):
                playing.restart()
        if keys.pressed("escape"):
            game.quit()

    fit(game.resource(Camera))
    game.add_system(steer)
    asset_reload.watch(game)
    return game
