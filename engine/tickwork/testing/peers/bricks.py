"""The README's game, played by a bot, against a hand-written pygame loop.

The peer bounces its ball with pymunk, so that the two can be held to the very same game.
"""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pygame
import pymunk

from tickwork import Body, Game, Offscreen, Physics, Position, Sprite, Velocity, World
from tickwork.testing.peers import stage
from tickwork.testing.peers.race import Race, Side, State
from tickwork.testing.peers.workload import Renderer, Target

_SIZE = 640, 360
_BALL, _PADDLE, _BRICK = 1, 2, 3


# fmt: off
class Paddle: ...
class Ball: ...
class Brick: ...
# fmt: on


def _chase(paddle: float, ball: float) -> float:
    """The bot's speed. It keeps clear of the walls, and off centre so that the ball wanders."""
    goal = min(max(ball + 12, 41), 599)
    return min(max(20 * (goal - paddle), -400), 400)


def _ours(count: int, renderer: Renderer, *, draw: bool = True) -> Side:
    def lay_bricks(world: World) -> None:
        for column in range(count):
            look = Sprite.box(36, 14, "tomato")
            world.spawn(Brick(), Position(40 + 40 * column, 60), look, Body(mass=0))

    def rally(world: World, physics: Physics) -> None:
        for hit in physics.contacts(Ball, Brick):
            world.kill(hit.b)
        for hit in physics.contacts(Ball, Paddle):
            aim = world.get(hit.a, Position).x - world.get(hit.b, Position).x
            world.add(hit.a, Velocity.polar(-90 + 1.5 * aim, 300))
            if world.count(Brick) == 0:
                lay_bricks(world)
        if not world.count(Ball):
            body = Body(elasticity=1, friction=0), Velocity.polar(80, 300)
            world.spawn(Ball(), Position(320, 120), Sprite.disc(5, "gold"), body, Offscreen("kill"))

    def steer(world: World) -> None:
        _, _, ball = world.single(Ball, Position)
        for _, _, at, velocity in world.query(Paddle, Position, Velocity):
            velocity.x = _chase(at.x, ball.x)

    game = Game(size=_SIZE, renderer=renderer)
    game.resource(Physics).enclose(bottom=False)
    look = Sprite.box(80, 10, "white")
    game.world.spawn(
        Paddle(), Position(320, 340), Velocity(), look, Body(mass=0), Offscreen("stop")
    )
    lay_bricks(game.world)
    game.add_system(rally, steer)
    return Side(
        lambda: game.step(draw=draw),
        lambda: {"positions": stage.positions(game), "picture": stage.pixels(game.screenshot())},
    )


class _Loop:
    def __init__(self, count: int) -> None:
        self.count, self.screen = count, stage.screen(_SIZE)
        self.space = space = stage.space((0, 0, *_SIZE), floor=False)
        self.things: dict[pymunk.Body, tuple[pygame.Surface, float, float]] = {}
        self.hits: list[pymunk.Shape] = []
        self.paddle = self._box(_PADDLE, pymunk.Body.KINEMATIC, (320, 340), (80, 10), "white")
        self._lay_bricks()
        self.ball = pymunk.Body(1, pymunk.moment_for_circle(1, 0, 5))
        circle = pymunk.Circle(self.ball, 5)
        circle.elasticity, circle.collision_type = 1, _BALL
        self._serve()
        space.add(self.ball, circle)
        self.things[self.ball] = _disc(), 4.5, 4.5
        for kind in (_PADDLE, _BRICK):
            space.on_collision(_BALL, kind, begin=self._hit)

    def _hit(self, arbiter: pymunk.Arbiter, space: pymunk.Space, data: Any) -> None:
        if arbiter.shapes[1] not in self.hits:
            self.hits.append(arbiter.shapes[1])

    def _box(
        self, kind: int, motion: int, at: tuple[int, int], size: tuple[int, int], colour: str
    ) -> pymunk.Body:
        body, image = pymunk.Body(body_type=motion), stage.screen(size)
        body.position = at
        shape = pymunk.Poly.create_box(body, size)
        shape.elasticity, shape.collision_type = 1, kind
        self.space.add(body, shape)
        image.fill(colour)
        self.things[body] = image, size[0] / 2 - 0.5, size[1] / 2 - 0.5
        return body

    def _lay_bricks(self) -> None:
        self.bricks: dict[pymunk.Body, tuple[pygame.Surface, tuple[int, int]]] = {}
        for x in range(40, 40 + 40 * self.count, 40):
            body = self._box(_BRICK, pymunk.Body.STATIC, (x, 60), (36, 14), "tomato")
            self.bricks[body] = self.things[body][0], (x - 18, 53)

    def _serve(self) -> None:
        self.ball.position = 320, 120
        self.ball.velocity = pymunk.Vec2d(300, 0).rotated_degrees(80)

    def _sprite(self, body: pymunk.Body) -> tuple[pygame.Surface, tuple[float, float]]:
        (image, dx, dy), (x, y) = self.things[body], body.position
        return image, (x - dx, y - dy)

    def play(self) -> None:
        ball, paddle = self.ball, self.paddle
        for shape in self.hits:
            if shape.collision_type == _BRICK:
                assert shape.body is not None
                del self.things[shape.body], self.bricks[shape.body]
                self.space.remove(shape, shape.body)
                continue
            aim = ball.position.x - paddle.position.x
            ball.velocity = pymunk.Vec2d(300, 0).rotated_degrees(-90 + 1.5 * aim)
            if not self.bricks:
                self._lay_bricks()
        self.hits.clear()
        if ball.position.y > _SIZE[1] + 5:
            self._serve()
        paddle.velocity = _chase(paddle.position.x, ball.position.x), 0
        for _ in range(2):
            self.space.step(stage.DT / 2)

    def tick(self) -> None:
        self.play()
        self._draw()

    def _draw(self) -> None:
        self.screen.fill("black")
        self.screen.fblits([*self.bricks.values(), *map(self._sprite, (self.ball, self.paddle))])

    def state(self) -> State:
        self._draw()
        places = np.array([body.position for body in self.things])
        return {"positions": places, "picture": stage.pixels(self.screen)}


def _disc() -> pygame.Surface:
    image = pygame.Surface((10, 10), pygame.SRCALPHA, 32)
    image.fill("gold")
    x, y = np.indices((10, 10)) - 4.5
    pygame.surfarray.pixels_alpha(image)[...] = (5.5 - np.hypot(x, y)).clip(0, 1) * 255 + 0.5
    return image


def _theirs(count: int, *, draw: bool = True) -> Side:
    loop = _Loop(count)
    return Side(loop.tick if draw else loop.play, loop.state)


_BRICKS = Race(
    name="bricks",
    scene="the README's game with {count} bricks and a bot, drawn; the peer also uses pymunk",
    peer="pygame",
    count=15,
    renderer="compiled",
    target=Target(2, "cost"),
    ours=_ours,
    theirs=_theirs,
    ticks=1000,
    tolerances={"positions": 0.01, "picture": 2},  # straight alpha rounds differently
)
_UNDRAWN = replace(
    _BRICKS,
    name="bricks-undrawn",
    scene="the README's game with {count} bricks and a bot, undrawn, as in a test or in training",
    peer="pymunk",
    renderer="sdl",  # so small a game loads no compiled loop until it is drawn
    target=Target(None, "cost"),
    ours=partial(_ours, draw=False),
    theirs=partial(_theirs, draw=False),
)
WORKLOADS = _BRICKS, replace(_BRICKS, name="bricks-sdl", renderer="sdl"), _UNDRAWN
