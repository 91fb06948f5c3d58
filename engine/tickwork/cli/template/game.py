"""Bounce from star to star, as high as you can. Each star holds you only once."""

from dataclasses import dataclass

from tickwork import (  # isort: skip
    Animation, Audio, Bundle, Camera, Children, Circle, Emitter, Frames, Game, Hitbox, Input,
    Lifetime, Offscreen, Overlay, Parallax, Physics, Position, Random, Sprite, Text, Time, Velocity,
    World, ui,
)  # fmt: skip

# Distances are pixels and times are seconds. y runs down, so up is negative.
WIDTH, HEIGHT, GROUND = 640, 480, 420
SKY = (0, HEIGHT - 1_000_000, WIDTH, 1_000_000)  # left, top, width and height
GRAVITY, BOUNCE, SPEED = 1000, 600, 380
GAP = 85  # from one star up to the next
TUNE = (0, 2, 4, 7, 9, 12, 9, 7, 4, 2)  # semitones, one for each star caught


# Components are data on an entity. An empty class is a tag.
class Bunny: ...


class Star: ...


class Hint: ...


# A resource is something that the game has one of.
@dataclass
class Climb:
    stars: int = 0  # caught since the bunny left the ground
    top: float = GROUND - 60  # the y of the highest star so far


@dataclass
class Record:
    best: int = 0


# A bundle is the components that make one kind of thing.
def bunny() -> Bundle:
    look = Sprite("bunny", frame=4), Animation("hop"), Hitbox(Circle(18))
    return Bunny(), Position(WIDTH / 2, GROUND, z=2), Velocity(), look


def star(x: float, y: float, drift: float = 0) -> Bundle:
    look = Sprite("star"), Animation("twinkle"), Hitbox(Circle(18))
    return Star(), Position(x, y), Velocity(drift, 0), Offscreen("bounce", area=SKY), look


def sparks(at: Position) -> Bundle:
    burst = Emitter(burst=30, speed=(60, 260), drag=3, size=(7, 0), colour=("white", "gold"))
    return Position(at.x, at.y, z=1), burst, Lifetime(0)


# Systems are the rules. Each runs 60 times a second, and is given what its annotations ask for.
def steer(world: World, keys: Input, time: Time) -> None:
    for _, _, at, velocity, sprite in world.query(Bunny, Position, Velocity, Sprite):
        velocity.x += (SPEED * keys.axis("left", "right") - velocity.x) * 10 * time.dt
        velocity.y += GRAVITY * time.dt
        at.x = min(max(at.x, 30), WIDTH - 30)
        at.angle = velocity.x / 25
        sprite.flip_x = velocity.x < 0


def bounce(world: World, entity: int) -> None:
    world.get(entity, Velocity).y = -BOUNCE
    world.get(entity, Animation).restart()


def catch(world: World, physics: Physics, climb: Climb, audio: Audio) -> None:
    for catcher, caught in physics.overlaps(Bunny, Star).pairs():
        bounce(world, catcher)
        world.spawn(sparks(world.get(caught, Position)))
        world.kill(caught)
        audio.play("chime", pitch=2 ** (TUNE[climb.stars % len(TUNE)] / 12))
        climb.stars += 1


def land(world: World, climb: Climb, audio: Audio) -> None:
    for entity, _, at, velocity in world.query(Bunny, Position, Velocity):
        if at.y >= GROUND and velocity.y > 0:
            at.y = GROUND
            bounce(world, entity)
            audio.play("boing")
            if climb.stars:  # that was a fall, so start again under a new sky
                world.kill([old for old, _ in world.query(Star)])
                climb.stars, climb.top = 0, Climb().top


def scatter(world: World, climb: Climb, camera: Camera, random: Random) -> None:
    """Keep the sky above full. The higher a star is, the faster it may drift."""
    while climb.top > camera.y - HEIGHT:
        climb.top -= GAP
        drift = random.uniform(-1, 1) * (GROUND - climb.top) / 30
        world.spawn(star(random.uniform(110, WIDTH - 110), climb.top, drift))


def show_score(world: World, climb: Climb, record: Record, keys: Input) -> None:
    record.best = max(record.best, climb.stars)
    _, _, score = world.single(Overlay, Text)
    score.text = f"Stars {climb.stars}\nBest {record.best}"
    _, _, hint = world.single(Hint, Text)
    hint.text = f"Steer with {keys.label('left')} and {keys.label('right')}"


# Each menu is in a room of its own, which is pushed over the game and freezes it.
def menu(heading: str, *buttons: str) -> Bundle:
    title = ui.Label(heading, scale=2, align="centre")
    column = ui.Column(anchor="centre", width=280)
    return column, ui.Panel(), Children(title, *map(ui.Button, buttons))


def pause(game: Game, keys: Input) -> None:
    if keys.pressed("escape", "pad_start"):
        game.push("pause")


def resume(game: Game, keys: Input) -> None:
    if keys.pressed("escape", "pad_start", "pad_b"):
        game.pop()


def choose(game: Game, world: World, time: Time) -> None:
    for press in world.events(ui.Pressed):
        match press.name:
            case "Play" | "Resume":
                game.pop()
            case "Options":
                game.push("options")
            case "Back to title":
                game.restart(seed=time.tick)  # goes back to what build() made
            case "Quit":
                game.quit()


def build(seed: int | None = None) -> Game:
    """Put the game together. The same seed gives the same stars."""
    game = Game(
        "Star Hop", size=(WIDTH, HEIGHT), assets="assets", background="sky", icon="star", seed=seed
    )
    hop = Frames(range(6), seconds=[0.05, 0.05, 0.2, 0.2, 0.2, 1], loop=False)
    twinkle = Frames(range(8))
    game.assets.add_sheet("bunny", "bunny.png", cell=(64, 80), animations={"hop": hop})
    game.assets.add_sheet("star", "star.png", cell=(56, 56), animations={"twinkle": twinkle})

    keys = game.resource(Input)
    keys.bind("left", "left", "physical_a", "pad_left", "pad_stick_left")
    keys.bind("right", "right", "physical_d", "pad_right", "pad_stick_right")

    world, camera = game.world, game.resource(Camera)
    world.spawn(Position(0, HEIGHT, z=-2), Sprite("hills", anchor=(0, 1)), Parallax(1, 0.25))
    world.spawn(Position(0, HEIGHT, z=-1), Sprite("meadow", anchor=(0, 1)))
    world.spawn(Position(WIDTH / 2, 454), Text(align="centre"), Hint())
    world.spawn(Position(20, 16), Text(size=22, colour="#ffe9a8"), Overlay())
    camera.follow(world.spawn(bunny()), lag=0.12)
    camera.bounds = SKY

    game.add_resource(Climb())
    game.add_resource(Record(), persist=True)  # kept from one run to the next
    game.add_system(steer, catch, land, scatter, show_score, pause)

    game.add_resource(ui.Theme(paper="#14112b"))  # the look of every menu
    game.room("title").spawn(menu(game.title, "Play", "Options", "Quit"))
    game.room("pause").spawn(menu("Paused", "Resume", "Options", "Back to title"))
    game.room("options").spawn(ui.options())
    game.add_system(choose, room=("title", "pause"))
    game.add_system(resume, room="pause")
    game.push("title")
    return game


if __name__ == "__main__":
    build().run()
