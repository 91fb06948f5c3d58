"""The bricks demo as a pygame and pymunk loop, for a player who never misses.

It draws the same random numbers in the same order as the demo, so a change there belongs here too.
"""

import functools
import math
import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pygame
import pymunk

from tickwork.assets import ART
from tickwork.testing.peers import stage
from tickwork.testing.peers.stage import DT

Blit = tuple[pygame.Surface, tuple[float, float]]
_BALL, _PADDLE, _BRICK = 1, 2, 3
_FRAMES_A_TICK = DT / 0.04 + 1e-9


@dataclass(slots=True)
class _Mover:
    x: float
    y: float
    vx: float
    vy: float
    frames: list[pygame.Surface]
    age: int = 0


def _cut(name: str, width: int, tint: str) -> list[pygame.Surface]:
    sheet = stage.load(f"bricks/{name}.png")
    sheet.fill(tint, special_flags=pygame.BLEND_RGB_MULT)
    cells = [(x, 0, width, sheet.height) for x in range(0, sheet.width, width)]
    return [sheet.subsurface(cell).copy().premul_alpha() for cell in cells]


def _centred(image: pygame.Surface, x: float, y: float) -> Blit:
    return image, (x - image.width / 2 + 0.5, y - image.height / 2 + 0.5)


class BricksLoop:
    """Images and rendered text are cached, and each tick draws the whole screen."""

    def __init__(self, walls: Sequence[str], colours: Sequence[str], controls: str) -> None:
        pygame.font.init()
        self.screen = stage.screen((800, 600))
        self.pointer = self.score = self.level = self.streak = self.speed = self.flash = 0
        self.ball = pymunk.Body(1, pymunk.moment_for_circle(1, 0, 7))
        self._walls, self._colours, self._controls, self._notice = walls, colours, controls, ""
        self._backdrop = pygame.image.load(ART / "bricks/backdrop.png").convert(self.screen)
        self._cut, self._words = functools.cache(_cut), functools.lru_cache(64)(self._render)
        font = pygame.font.get_default_font()
        self._fonts = {size: pygame.font.Font(font, size) for size in (13, 16, 20, 34)}
        self._random, self._space = random.Random(0), stage.space((20, 52, 780, 600), floor=False)
        self._paddle = self._box(_PADDLE, pymunk.Body.KINEMATIC, (400, 548), (104, 16))
        self._paddle.sensor = True
        self._circle = pymunk.Circle(self.ball, 7)
        self._circle.elasticity, self._circle.collision_type = 1, _BALL
        self._bricks: dict[pymunk.Shape, tuple[int, int, int, str]] = {}
        self._brick_blits: dict[pymunk.Shape, Blit] = {}
        self._sparks: list[_Mover] = []
        self._points: list[_Mover] = []
        self._hits: set[pymunk.Shape] = set()
        self._held = False
        self._space.on_collision(_BALL, _PADDLE, begin=self._hit)
        self._space.on_collision(_BALL, _BRICK, pre_solve=self._touch)

    def tick(self) -> None:
        """Play and draw one tick."""
        paddle, ball = self._paddle.body, self.ball
        assert paddle is not None
        paddle.position = (x := min(max(self.pointer, 74), 726)), 548
        if self._held:
            self._launch(-90 + self._random.uniform(-30, 30))
            self._space.add(ball, self._circle)
            self._held, self._notice = False, ""
        if self._hits:
            for brick in sorted(self._hits & self._bricks.keys(), key=self._bricks.__getitem__):
                self._smash(brick)
            if self._paddle in self._hits:
                self._launch(-90 + 60 * ((ball.position.x - x) / 59) + self._random.uniform(-3, 3))
                self.flash = self.streak = 0
            self._hits.clear()
        if self.level:
            vx, vy = ball.velocity
            slope = max(math.atan2(abs(vy), abs(vx)), math.radians(20))
            vx = math.copysign(self.speed * math.cos(slope), vx)
            ball.velocity = vx, math.copysign(self.speed * math.sin(slope), vy)
            self._sparks.append(_Mover(*ball.position, 0, 0, self._cut("spark", 14, "#ffb95e")))
        if not self._bricks:
            self._next_level(x)
        for _ in range(2):
            self._space.step(DT / 2)
        self.flash += 1
        self._sparks, self._points = _moved(self._sparks, 20), _moved(self._points, 36)
        self.draw()

    def draw(self, *, words: bool = True) -> None:
        """Paint the screen."""
        paddle_x = min(max(self.pointer, 74), 726)
        paddle = self._cut("paddle", 124, "white")[min(int(self.flash * _FRAMES_A_TICK), 3)]
        blits = [*self._brick_blits.values(), _centred(paddle, paddle_x, 548)]
        for spark in sorted(self._sparks, key=lambda spark: int(spark.y + 0.5)):
            image = spark.frames[min(int(spark.age * _FRAMES_A_TICK), 7)]
            blits.append((image, (spark.x - 6.5, spark.y - 6.5)))
        blits.append(_centred(self._cut("ball", 32, "white")[0], *self.ball.position))
        sprites = len(blits)
        score = self._words(f"SCORE {self.score:,}    BEST {self.score:,}", 20, "#ffd35c")
        level = self._words(f"LEVEL {self.level}    LIVES 3", 20, "#5fe0ff")
        controls = self._words(self._controls, 13, "#9c94d6")
        blits += [(score, (22, 18)), (level, (778 - level.width, 18))]
        for points in sorted(self._points, key=lambda points: int(points.y + 0.5)):
            blits.append(_centred(points.frames[0], points.x, points.y))
        if self._notice:
            notice = self._words(self._notice, 34, "white")
            blits.append((notice, (400.5 - notice.width / 2, 360)))
        blits.append((controls, (400.5 - controls.width / 2, 580)))
        self.screen.blit(self._backdrop, (0, 0))
        self.screen.fblits(blits if words else blits[:sprites], pygame.BLEND_PREMULTIPLIED)

    def _render(self, text: str, size: int, colour: str) -> pygame.Surface:
        return self._fonts[size].render(text, True, colour).copy().premul_alpha()

    def _hit(self, arbiter: pymunk.Arbiter, space: pymunk.Space, data: Any) -> None:
        self._hits.add(arbiter.shapes[1])

    def _touch(self, arbiter: pymunk.Arbiter, space: pymunk.Space, data: Any) -> None:
        """A corner that the next brick hides is no hit, so a row of bricks is one flat wall."""
        (y, x, _, _), normal = self._bricks[arbiter.shapes[1]], -arbiter.normal
        beside = (y, x + math.copysign(56, normal.x)), (y + math.copysign(24, normal.y), x)
        corner = min(abs(normal.x), abs(normal.y)) > 1e-6
        hidden = corner and any(brick[:2] in beside for brick in self._bricks.values())
        arbiter.process_collision = not hidden
        if not hidden and arbiter.is_first_contact:
            self._hit(arbiter, space, data)

    def _launch(self, degrees: float) -> None:
        self.ball.velocity = pymunk.Vec2d(self.speed, 0).rotated_degrees(degrees)

    def _box(
        self, kind: int, motion: int, at: tuple[int, int], size: tuple[int, int]
    ) -> pymunk.Shape:
        body = pymunk.Body(body_type=motion)
        body.position = at
        shape = pymunk.Poly.create_box(body, size)
        shape.elasticity, shape.collision_type = 1, kind
        self._space.add(body, shape)
        return shape

    def _set_brick(self, brick: pymunk.Shape, y: int, x: int, armour: int, colour: str) -> None:
        self._bricks[brick] = y, x, armour, colour
        self._brick_blits[brick] = _centred(self._cut("brick", 56, colour)[armour], x, y)

    def _smash(self, brick: pymunk.Shape) -> None:
        (y, x, armour, colour), uniform = self._bricks[brick], self._random.uniform
        self.speed = min(self.speed + 3, 680)
        for _ in range(4 if armour else 14):
            angle, speed = math.radians(uniform(0, 360)), uniform(40, 220)
            burst = speed * math.cos(angle), speed * math.sin(angle)
            frames = self._cut("spark", 14, colour)
            self._sparks.append(_Mover(x + uniform(-22, 22), y, *burst, frames))
        if armour:
            self._set_brick(brick, y, x, armour - 1, colour)
            return
        assert brick.body is not None
        self._space.remove(brick, brick.body)
        del self._bricks[brick], self._brick_blits[brick]
        self.streak += 1
        self.score += 10 * self.streak
        words = self._words(f"+{10 * self.streak}", 16, "white")
        self._points.append(_Mover(x, y, 0, -40, [words]))

    def _next_level(self, paddle_x: float) -> None:
        for row, half in enumerate(self._walls[self.level % len(self._walls)].split()):
            for column, hits in enumerate(half + half[-2::-1]):
                if hits != ".":
                    x, y = 64 + 56 * column, 124 + 24 * row
                    brick = self._box(_BRICK, pymunk.Body.STATIC, (x, y), (56, 24))
                    colour = self._colours[row % len(self._colours)]
                    self._set_brick(brick, y, x, int(hits) - 1, colour)
        if self.level:
            self._space.remove(self._circle, self.ball)
        self.level += 1
        self.speed, self.streak = min(320 + 30 * self.level, 560), 0
        self.ball.position, self._held, self._notice = (paddle_x, 532), True, f"LEVEL {self.level}"


def _moved(movers: list[_Mover], life: int) -> list[_Mover]:
    """Advance by a tick, and keep those that are no more than `life` ticks old."""
    for mover in movers:
        mover.x += mover.vx * DT
        mover.y += mover.vy * DT
        mover.age += 1
    return [mover for mover in movers if mover.age <= life]
