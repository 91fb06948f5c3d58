"""Sparks, glows and blasts, which every plugin uses."""

from tickwork import (  # isort: skip
    Bundle, Camera, Emitter, Fade, Game, Hitbox, Lifetime, Light, Overlay, Position, ScreenEffect,
    Sprite, Time, Viewport, World,
)  # fmt: skip

from .run import HEIGHT, SPARKS, STAINS, WIDTH, Settings


class Bloom: ...


def halo(colour: str, scale: float, alpha: float) -> Sprite:
    return Sprite("halo", tint=colour, scale=scale, alpha=alpha, blend="add")


def embers(rate: float, radius: float) -> Emitter:
    fade = "#fff0a0", "#ff9030", "#ff402000"
    return Emitter(
        rate=rate, radius=radius, speed=(8, 30), angle=(-125, -55), life=(0.6, 2), size=(2, 1),
        colour=fade, additive=True,
    )  # fmt: skip


def sparks(x: float, y: float, colour: str, count: int, speed: float = 130) -> Bundle:
    spray = Emitter(
        burst=count, speed=(speed / 5, speed), drag=5, life=(0.2, 0.55), size=(3, 2, 1),
        colour=("white", colour, colour), additive=True,
    )  # fmt: skip
    return Position(x, y, z=SPARKS), spray, Lifetime(0)


def stain(x: float, y: float, colour: str) -> Bundle:
    fade = colour + "60", colour + "48", colour + "38", colour + "00"
    drops = Emitter(burst=5, speed=(0, 150), drag=14, life=(4, 7), size=3, colour=fade)
    return Position(x, y + 3, z=STAINS), drops, Lifetime(0)


def flash(world: World, x: float, y: float, colour: str, radius: float) -> None:
    """A light that dies away."""
    light = world.spawn(Position(x, y), Light(colour, radius, intensity=2), Lifetime(0.3))
    world.spawn(Fade(Light, "intensity", 0, entity=light, seconds=0.3))


def blast(world: World, x: float, y: float, colour: str, radius: float, *bundle: object) -> None:
    """A ring that spreads. Its hit box grows with it, for a `Harm` or a `Hazard` in the bundle."""
    seconds = 0.16 + radius / 600
    look = Sprite.disc(radius, colour, outline=2 + radius / 40, scale=0.2, blend="add")
    ring = world.spawn(Position(x, y, z=SPARKS), look, Hitbox(), Lifetime(seconds), *bundle)
    world.spawn(Fade(Sprite, "scale", 1, entity=ring, seconds=seconds, ease="out"))
    world.spawn(Fade(Sprite, "alpha", 0, entity=ring, seconds=seconds, ease="in"))
    fire = Emitter(
        burst=round(radius / 2), radius=6, speed=(radius, 5 * radius), drag=6, life=(0.25, 0.55),
        gravity=(0, -90), size=(9, 12, 7, 1), colour=("#fff0b0", colour, "#70304890", "#30203860"),
    )  # fmt: skip
    world.spawn(Position(x, y, z=SPARKS), fire, Lifetime(0))
    world.spawn(sparks(x, y, colour, round(radius / 2), 6 * radius))
    flash(world, x, y, "#fff0e0", min(2.2 * radius, 300))


def veil(world: World) -> None:
    """Empty a room for a menu, and put the fight behind it out of focus."""
    world.clear()
    shade = Sprite.box(WIDTH, HEIGHT, "#0a0618", alpha=0.5, anchor=(0, 0))
    world.spawn(ScreenEffect("blur"), Position(), shade, Overlay())


def jolt(game: Game, pixels: float, hit_stop: float = 0) -> None:
    """Make a blow felt."""
    if hit_stop:
        game.resource(Time).freeze(hit_stop)
    if game.resource(Settings).shake:
        game.resource(Camera).shake(pixels, seconds=0.3)
        for _, view in game.world.query(Viewport):
            view.shake(pixels, seconds=0.3)
