"""The manor's rooms, and who and what is in them."""

from dataclasses import dataclass

from tickwork import (
    Actor,
    Animation,
    Attached,
    Bundle,
    Facing,
    Frames,
    Game,
    Inventory,
    Light,
    Lighting,
    Position,
    Selected,
    Shadow,
    Sound,
    Sprite,
    Topics,
    World,
)
from tickwork.assets import ART

WIDTH, HEIGHT = 960, 540
FEET = (0.5, 0.98)
SPEED = 230


class Lamp:
    """The lantern in somebody's hand. It shows while their inventory has one."""


@dataclass
class Thing:
    """Something to click on, and how far from it to stand."""

    name: str
    reach: tuple[float, float] = (0, 36)


def selection() -> Selected:
    # A room fits the screen, and only its floor can be walked on.
    return Selected(steer=False, track=False)


def thing(name: str, title: str, image: str, x: float, y: float, reach: float = 0) -> Bundle:
    return (
        Thing(name, (reach, max(8, 416 - y))),
        Actor(title),
        Position(x, y),
        Sprite(image, anchor=FEET),
    )


def person(world: World, name: str, x: float, y: float) -> int:
    figure = thing(name, name.title(), name, x, y, 70)
    who = world.spawn(figure, Facing(90), Animation("stand"), Inventory(), Shadow(alpha=0.45))
    glow = Light("#ffcf8a", 380, intensity=0, offset=(0, -30))
    world.spawn(Lamp(), Attached(who), Sprite("lantern", anchor=(0.5, 1.1), visible=False), glow)
    return who


def ghost(x: float, y: float, *, seen: bool) -> Bundle:
    glow = Light("#7ff5e6", 240, intensity=float(seen), offset=(0, -110))
    look = Sprite("ghost", anchor=(0.5, 1.1), alpha=float(seen)), Animation("loop"), glow
    return Thing("ghost", (110, 10)), Actor("Lady Wren"), Position(x, y), look


def room(game: Game, name: str, ambient: float, colour: str) -> World:
    world, lighting = game.room(name), game.resource(Lighting, room=name)
    lighting.ambient, lighting.ambient_colour = ambient, colour
    lighting.overlay_alpha = 1  # every room waits in black, and fades in when it is entered
    world.spawn(Actor(""), Position(0, 0, z=-2), Sprite(name, anchor=(0, 0)))
    return world


def furnish(game: Game) -> None:
    for name in "ivy", "otto":
        runs = {"stand": Frames([0]), "walk": Frames(range(1, 7), seconds=0.075)}
        if name == "otto":
            runs |= {"knight_stand": Frames([7]), "knight_walk": Frames(range(8, 14), seconds=0.09)}
        game.assets.add_sheet(
            name, ART / f"manor/{name}.png", cell=(80, 150), animations=runs, directions=4
        )
    for name, cell, seconds in (
        ("clock", (96, 280), 0.15),
        ("ghost", (120, 180), 0.16),
        ("fire", (110, 96), 0.09),
        ("bat", (56, 40), 0.025),
    ):
        runs = {"loop": Frames(range(8), seconds=seconds)}
        game.assets.add_sheet(name, ART / f"manor/{name}.png", cell=cell, animations=runs)
    for name, cell in ("door", (120, 212)), ("chest", (110, 100)):
        game.assets.add_sheet(name, ART / f"manor/{name}.png", cell=cell)

    hall = room(game, "hall", 0.7, "#c4c0ff")
    hall.spawn(Position(480, 170), Light("#c8d6ff", 340, intensity=1.2))
    for x in 168, 792:
        hall.spawn(Position(x, 170), Light("#ffc27a", 300, intensity=1.1))
    hall.spawn(thing("library", "library door", "door", 84, 370))
    hall.spawn(thing("cellar", "cellar door", "door", 876, 370))
    hall.spawn(thing("clock", "great clock", "clock", 256, 384, 64))
    hall.spawn(thing("armour", "suit of armour", "armour", 722, 396), Shadow(alpha=0.45))
    hall.spawn(thing("lantern", "cold lantern", "lantern", 610, 347, -52))
    hall.spawn(ghost(480, 400, seen=False))
    hall.add(person(hall, "ivy", 420, 420), selection())
    person(hall, "otto", 530, 424)

    library = room(game, "library", 0.55, "#d8b4ff")
    blaze = Light("#ffa858", 480, intensity=1.4, offset=(0, -30)), Sound("crackle", loop=True)
    library.spawn(thing("fire", "fire", "fire", 450, 374, 80), Animation("loop"), blaze)
    library.spawn(thing("hall", "hall door", "door", 876, 370))
    library.spawn(ghost(250, 430, seen=True), Topics(["who"]))

    cellar = room(game, "cellar", 0.14, "#8088ff")
    cellar.spawn(thing("hall", "stairs", "door", 84, 370), Light("#8fa0ff", 170, offset=(0, -90)))
    cellar.spawn(thing("chest", "chest", "chest", 760, 420, -96), Shadow())
    for world in hall, library, cellar:
        for _, door, sprite in world.query(Thing, Sprite):
            sprite.frame = int(door.name in ("hall", "library"))
