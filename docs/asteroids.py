"""Asteroids, as the tutorial builds it."""

from dataclasses import dataclass

import numpy as np
from pygame import Vector2

from tickwork import (
    Audio, Bundle, Camera, Emitter, Game, Hitbox, Input, Lifetime, Lighting, Offscreen, Overlay,
    Physics, Position, Random, Saves, Sprite, Text, Time, Timer, Velocity, World,
)

WIDTH, HEIGHT = 960, 640
ICE, STONE, FIRE = "#6ef3ff", "#c9b8ff", "#ffc45e"
HULL = (18, 0), (-13, 12), (-7, 0), (-13, -12)


class Ship: ...


def ship() -> Bundle:
    place = Position(WIDTH / 2, HEIGHT / 2, angle=-90), Velocity(), Offscreen("wrap")
    flame = Emitter(offset=(-10, 0), angle=(168, 192), speed=(120, 240), inherit=1,
                    life=(0.1, 0.3), size=(6, 1), colour=("white", FIRE, "red"), additive=True)
    return Ship(), place, flame, Sprite.polygon(HULL, ICE, outline=2), Hitbox()


def fly(world: World, keys: Input, time: Time) -> None:
    for _, _, position, velocity, flame in world.query(Ship, Position, Velocity, Emitter):
        thrust = Vector2(420 * keys.held("up"), 0).rotate(position.angle)
        velocity.xy += (thrust - 0.5 * velocity.xy) * time.dt
        velocity.spin = 250 * keys.axis("left", "right")
        flame.rate = 160 * keys.held("up")


def add_ship(game: Game) -> None:
    keys = game.resource(Input)
    keys.bind("left", "left", "a", "pad_left")
    keys.bind("right", "right", "d", "pad_right")
    keys.bind("up", "up", "w", "pad_b")
    game.world.spawn(ship())
    game.add_system(fly)


RADIUS = {3: 54, 2: 30, 1: 15}


@dataclass
class Rock:
    size: int


@dataclass
class Score:
    points: int = 0
    lives: int = 3
    wave: int = 0


def rock(size: int, x: float, y: float, random: Random, wave: int = 0) -> Bundle:
    reaches = [RADIUS[size] * random.uniform(0.7, 1.1) for _ in range(12)]
    corners = [Vector2(reach, 0).rotate(30 * n) for n, reach in enumerate(reaches)]
    speed = random.uniform(0.7, 1.2) * (190 - 38 * size + 6 * wave)
    drift = Velocity.polar(random.uniform(0, 360), speed, spin=random.uniform(-60, 60))
    look = Sprite.polygon(corners, STONE, outline=2)
    return Rock(size), Position(x, y), drift, look, Hitbox(), Offscreen("wrap")


def label(text: str, y: float, size: int, colour: str = "white") -> Bundle:
    return Overlay(), Position(WIDTH / 2, y), Text(text, size=size, colour=colour, align="centre")


def next_wave(world: World, score: Score, random: Random) -> None:
    if not world.count(Rock):
        score.wave += 1
        world.spawn(label(f"WAVE {score.wave}", 150, 48, STONE), Lifetime(2))
        for _ in range(3 + score.wave):
            world.spawn(rock(3, 0, random.uniform(0, HEIGHT), random, score.wave))


def add_rocks(game: Game) -> None:
    game.add_resource(Score())
    game.add_system(next_wave, room="main")


class Bullet: ...
class Reload(Timer): ...


def bullet(gun: Position, drift: Velocity) -> Bundle:
    ahead = Vector2(1, 0).rotate(gun.angle)
    nose, speed = gun.xy + 18 * ahead, drift.xy + 620 * ahead
    place = Position(nose.x, nose.y, angle=gun.angle), Velocity(speed.x, speed.y)
    return Bullet(), place, Sprite.box(12, 3, FIRE), Hitbox(), Lifetime(0.9), Offscreen("wrap")


def sparks(at: Position, colour: str, count: int) -> Bundle:
    burst = Emitter(burst=count, speed=(30, 280), drag=2, size=(5, 1), additive=True,
                    colour=("white", colour, colour, "black"))
    return at, burst, Lifetime(0)


def fire(world: World, keys: Input, audio: Audio) -> None:
    for entity, reload in world.query(Reload):
        if reload.ready:
            world.remove(entity, Reload)
    for entity, _, position, velocity in world.query(Ship, Position, Velocity, without=Reload):
        if keys.held("fire") or keys.pressed("fire"):
            world.spawn(bullet(position, velocity))
            world.add(entity, Reload(0.18))
            audio.play("pew", volume=0.4)


def split(world: World, physics: Physics, score: Score, random: Random, audio: Audio) -> None:
    for shot, target in physics.overlaps(Bullet, Rock).pairs():
        size, at = world.get(target, Rock).size, world.get(target, Position)
        world.kill([shot, target])
        world.spawn(sparks(at, STONE, 25 * size))
        audio.play("boom", pitch=3 / size)
        score.points += {3: 20, 2: 50, 1: 100}[size]
        for _ in range(2 if size > 1 else 0):
            world.spawn(rock(size - 1, at.x, at.y, random, score.wave))


def add_shooting(game: Game) -> None:
    t = np.arange(22_050) / 44_100  # half a second of samples
    rumble = np.random.default_rng(0).uniform(-0.5, 0.5, 630).repeat(35)
    game.assets.add_sound("pew", 0.5 * np.sin(9000 * t - 16_000 * t**2) * np.exp(-22 * t))
    game.assets.add_sound("boom", rumble * np.exp(-10 * t))
    game.resource(Input).bind("fire", "space", "pad_a")
    game.add_system(fire, split)


class Wreck(Timer): ...
class Shield(Timer): ...


def crash(world: World, physics: Physics, score: Score, camera: Camera, audio: Audio) -> None:
    for entity, _ in physics.overlaps(Ship, Rock, without=Shield).pairs():
        world.spawn(sparks(world.get(entity, Position), ICE, 220))
        world.kill(entity)
        world.spawn(Wreck(1.5))
        camera.shake(12, seconds=0.6)
        audio.play("boom", pitch=0.5)
        score.lives -= 1


def respawn(game: Game, world: World, score: Score) -> None:
    for entity, wreck in world.query(Wreck):
        if wreck.ready:
            world.kill(entity)
            if score.lives:
                world.spawn(ship(), Shield(3))
            else:
                game.push("over")


def blink(world: World) -> None:
    for entity, shield, sprite in world.query(Shield, Sprite):
        sprite.alpha = 1 if shield.elapsed % 0.25 < 0.125 else 0.2
        if shield.ready:
            world.remove(entity, Shield)


def start(game: Game, keys: Input, time: Time) -> None:
    if keys.pressed("enter", "pad_start"):
        game.restart(seed=time.tick)
        game.enter("main")


def add_lives(game: Game) -> None:
    game.room("over").spawn(label("GAME OVER", 220, 96, FIRE))
    game.room("over").spawn(label("Press Enter to play again", 350, 24))
    game.add_system(crash, respawn, blink)
    game.add_system(start, room="over")


class Board: ...


@dataclass
class Best:
    points: int = 0


def keep_score(world: World, score: Score, best: Best) -> None:
    best.points = max(best.points, score.points)
    for _, _, text in world.query(Board, Text):
        text.text = f"SCORE {score.points:06}      SHIPS {score.lives}      BEST {best.points:06}"


def add_score(game: Game) -> None:
    game.add_resource(Best(), persist=True)
    game.world.spawn(Board(), label("", 14, 24, STONE))
    game.add_system(keep_score)


def show_best(game: Game, best: Best) -> None:
    game.room("title").spawn(label(f"BEST {best.points:06}", 14, 24, STONE))


def pause(game: Game, world: World, keys: Input) -> None:
    if keys.pressed("p", "escape", "pad_start"):
        if world.name == "pause":
            game.pop()
        else:
            game.push("pause")


def quick_save(world: World, keys: Input, saves: Saves) -> None:
    if keys.pressed("f5") and world.name == "main":
        saves.save("quick")
    if keys.pressed("f9") and "quick" in saves:
        saves.load("quick")


def add_menus(game: Game) -> None:
    title, random = game.room("title"), game.resource(Random)
    for size in (1, 2, 3) * 3:
        title.spawn(rock(size, random.uniform(0, WIDTH), random.uniform(0, HEIGHT), random))
    title.spawn(label("ASTEROIDS", 190, 120, ICE))
    title.spawn(label("Press Enter", 350, 32, FIRE))
    title.spawn(label("Arrows fly     Space fires     P pauses     F5 saves     F9 loads", 580, 18))
    game.room("pause").spawn(label("PAUSED", 270, 72))
    game.resource(Lighting, room="pause").overlay_alpha = 0.6
    game.on_start(show_best)
    game.add_system(start, room="title")
    game.add_system(pause, room=("main", "pause"))
    game.add_system(quick_save)
    game.enter("title")


def build() -> Game:
    game = Game("Asteroids", size=(WIDTH, HEIGHT), background="#070714")
    game.add_plugin(add_ship)
    game.add_plugin(add_rocks)
    game.add_plugin(add_shooting)
    game.add_plugin(add_lives)
    game.add_plugin(add_score)
    game.add_plugin(add_menus)
    return game


if __name__ == "__main__":
    build().run()
