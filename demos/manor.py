"""A point-and-click adventure: start the clock, so that a ghost can go to bed."""

from dataclasses import dataclass

from tickwork import (
    Actor,
    Animation,
    Arrived,
    Attached,
    Audio,
    Canvas,
    Choices,
    Chosen,
    Clicked,
    Cutscene,
    Draw,
    Effect,
    Facing,
    Game,
    Global,
    Hovered,
    Input,
    Inventory,
    Lifetime,
    Light,
    Overlay,
    Position,
    SaveError,
    SaveFailed,
    Saves,
    Selected,
    Sprite,
    Story,
    Text,
    TextBox,
    Unhovered,
    Walk,
    World,
    ui,
)
from tickwork.assets import ART
from tickwork.demos._manor_house import HEIGHT, SPEED, WIDTH, Lamp, Thing, furnish, selection
from tickwork.demos._manor_plot import converse, curtain, go, named, say, take_cues, use

CONTROLS = (
    "Click: walk, talk, take     Item, then a thing: use     Right-click an item: look     "
    "Tab: Ivy or Otto     F5: save     F9: load"
)
ROOMS = ("hall", "library", "cellar")
SLOT = "manor"


class Notice: ...


@dataclass
class Pocket:
    """An item's picture along the foot of the screen."""

    item: str


@dataclass
class Hand:
    """The item that the next click will use."""

    item: str = ""


@dataclass
class Errand:
    """What somebody will do when their walk ends."""

    target: int
    item: str


def free(world: World) -> bool:
    return not any(world.count(kind) for kind in (Cutscene, TextBox, Choices))


def switch(game: Game, world: World, hand: Hand) -> None:
    who, _ = world.single(Selected)
    other = "otto" if world.get(who, Thing).name == "ivy" else "ivy"
    world.remove(who, Selected)
    for kind in Walk, Errand:
        if world.has(who, kind):
            world.remove(who, kind)
    hand.item = ""
    for room in map(game.room, ROOMS):
        if entity := named(room, other):
            room.add(entity, selection())
            if room is not world:
                world.spawn(Cutscene(go(room.name, {})))


def command(game: Game, world: World, keys: Input, hand: Hand, story: Story) -> None:
    who, _ = world.single(Selected)
    if keys.pressed("tab"):
        return switch(game, world, hand)
    for click in world.events(Clicked):
        pocket, thing = world.try_get(click.entity, Pocket), world.try_get(click.entity, Thing)
        item, hand.item = hand.item, ""
        if click.button != "left":
            if pocket:
                world.spawn(TextBox(story.item(pocket.item).text))
        elif pocket:
            hand.item = "" if item == pocket.item else pocket.item
        elif not thing or click.entity == who:
            x, y = click.point
            world.add(who, Walk(min(max(x, 50), WIDTH - 50), min(max(y, 412), 490), speed=SPEED))
            if world.has(who, Errand):
                world.remove(who, Errand)
        elif world.has(click.entity, Inventory) and not item:
            return switch(game, world, hand)
        else:
            at, (dx, dy) = world.get(click.entity, Position), thing.reach
            x = at.x + dx if at.x + dx < WIDTH - 50 else at.x - dx
            world.add(who, Walk(x, at.y + dy, speed=SPEED), Errand(click.entity, item))


def arrive(world: World) -> None:
    for event in world.events(Arrived):
        who = event.entity
        if (errand := world.try_get(who, Errand)) and not world.has(who, Walk):
            world.remove(who, Errand)
            if not world.alive(errand.target):  # it was clicked again just as it was taken
                continue
            gap = world.get(errand.target, Position).x - world.get(who, Position).x
            world.get(who, Facing).angle = 270 if gap == 0 else 0 if gap > 0 else 180
            world.spawn(Cutscene(use(world, who, errand.target, errand.item)))


def pose(world: World) -> None:
    for who, _, animation in world.query(Inventory, Animation):
        animation.name = "walk" if world.has(who, Walk) else "stand"
    for _, _, held, sprite, light in world.query(Lamp, Attached, Sprite, Light):
        bag, angle = world.get(held.parent, Inventory), world.get(held.parent, Facing).angle
        lit = "lit_lantern" in bag
        sprite.image, sprite.visible = "lit_lantern" if lit else "lantern", lit or "lantern" in bag
        light.intensity = 1.5 * lit
        held.x, held.y = -24 if 90 < angle < 270 else 24, -1 if 225 < angle < 315 else 1


def highlight(world: World) -> None:
    for left in world.events(Unhovered):
        if world.alive(left.entity) and world.has(left.entity, Effect):
            world.remove(left.entity, Effect)
    for came in world.events(Hovered):
        if world.alive(came.entity) and world.has(came.entity, Thing):
            world.add(came.entity, Effect("flash", amount=0.2))


def show_pockets(world: World, hand: Hand) -> None:
    items = [item for _, _, bag in world.query(Selected, Inventory) for item in bag]
    for _, pocket, at, sprite in world.query(Pocket, Position, Sprite):
        sprite.visible = pocket.item in items and not world.count(TextBox)
        sprite.scale = 1.3 if pocket.item == hand.item else 1
        if sprite.visible:
            at.teleport(120 + 54 * items.index(pocket.item), HEIGHT - 34)


def keep(world: World, keys: Input, saves: Saves) -> None:
    if world.events(SaveFailed):
        words = "The game could not be saved"
    elif keys.pressed("f5", "f9"):
        try:
            (saves.save if keys.pressed("f5") else saves.load)(SLOT)
            words = "Your saved game"  # the notice is saved too, so it shows again after a load
        except SaveError:
            words = "No game to load"
    else:
        return
    world.kill([entity for entity, _ in world.query(Notice)])
    label = Text(words, size=20, colour="#f2c661", align="right")
    world.spawn(Notice(), Global(), Overlay(), Position(WIDTH - 14, 32), label, Lifetime(1.5))


def finish(game: Game, world: World) -> None:
    for chosen in world.events(Chosen):
        if chosen.option == "Play again":
            game.restart()
        elif chosen.option == "Quit":
            game.quit()


def caption(world: World, canvas: Canvas, keys: Input, hand: Hand, story: Story) -> None:
    for _, _, actor in world.query(Selected, Actor):
        canvas.rect((12, HEIGHT - 50, 72, 32), "#f2c661", radius=16)
        canvas.text(actor.name, (48, HEIGHT - 44), "#14112b", size=20, align="centre")
    words = "".join(actor.name for _, actor in world.query(Actor) if actor.hovered)
    if hand.item:
        words = f"Use the {story.item(hand.item).title} on: {words or '...'}"
    if words:
        (x, y), half = keys.screen_pointer, 5 * len(words) + 12
        x, y = min(max(x, half), WIDTH - half), max(y - 44, 28)
        canvas.rect((x - half, y, 2 * half, 28), "#14112be0", radius=14)
        canvas.text(words, (x, y + 5), "#f4efe2", size=17, align="centre")


def build(seed: int = 0) -> Game:
    game = Game("Manor", size=(WIDTH, HEIGHT), assets=ART / "manor", icon="lit_lantern", seed=seed)
    game.add_resource(Hand())
    game.add_resource(ui.Theme(size=20))
    furnish(game)
    game.enter("hall")
    world, always = game.world, (Global(), Overlay())
    world.spawn(always, Position(WIDTH / 2, 12), Sprite.box(WIDTH, 24, "#0c0820"))
    world.spawn(
        always,
        Position(WIDTH / 2, 5, z=1),
        Text(CONTROLS, size=13, align="centre", colour="#b9b0dc"),
    )
    for name, item in game.resource(Story).items.items():
        world.spawn(
            always, Pocket(name), Actor(item.title), Sprite(item.image or name, visible=False)
        )
    world.spawn(Cutscene([curtain(0, 0.6), say("opening")]))
    game.resource(Audio).play_music("waltz", fade=2)
    game.add_system(take_cues, converse, arrive)
    game.add_system(command, when=free)
    game.add_system(pose, highlight, show_pockets, keep, finish)
    game.add_system(caption, after=Draw, when=free)
    return game


if __name__ == "__main__":
    build().run()
