"""What happens when somebody uses something. The words are in the assets' story.toml."""

from dataclasses import dataclass

from tickwork import (
    Actor,
    Animation,
    Audio,
    Camera,
    Choices,
    Chosen,
    Cutscene,
    Facing,
    Fade,
    Inventory,
    Lifetime,
    Light,
    Lighting,
    Position,
    Random,
    Sprite,
    Step,
    Story,
    Time,
    Topics,
    Velocity,
    World,
)
from tickwork.demos._manor_house import SPEED, Thing


@dataclass(frozen=True)
class Cue:
    """An event from a cutscene, for what its steps cannot do."""

    name: str
    entity: int = 0


def say(entry: str) -> Step:
    return Step.say(entry=entry)


def curtain(alpha: float, seconds: float = 0.25) -> Step:
    return Step.fade(Lighting, "overlay_alpha", alpha, seconds=seconds)


def go(room: str, bring: dict[int, tuple[float, float]]) -> list[Step]:
    return [curtain(1), Step.enter(room, bring=bring), curtain(0)]


def gain(who: int, item: str) -> list[Step]:
    return [Step.give(item, to=who), Step.emit(Cue("found"))]


def named(world: World, name: str) -> int | None:
    return next((entity for entity, thing in world.query(Thing) if thing.name == name), None)


def use(world: World, who: int, target: int, item: str) -> list[Step]:
    """The scene for using an item on a target, or with "" for bare hands."""
    actor, spend = world.get(who, Actor), Step.give(item, -1, to=who)
    opened = world.get(target, Sprite).frame == 1
    match world.get(target, Thing).name, item:
        case "ivy" | "otto", _ if item:
            return [spend, *gain(target, item)]
        case "library", _:
            return go("library", {who: (860, 420)})
        case "hall", _:
            return go("hall", {who: (110 if world.name == "library" else 850, 420)})
        case "cellar", _ if opened:
            return go("cellar", {who: (110, 420)})
        case "cellar", "iron_key":
            return [spend, Step.emit(Cue("open", target)), say("unlocked")]
        case "cellar", "":
            return [say("locked")]
        case "lantern", "":
            return [Step.emit(Cue("remove", target)), *gain(who, "lantern")]
        case "fire", "lantern":
            return [spend, *gain(who, "lit_lantern"), say("lit")]
        case "fire", "":
            return [say("warm")]
        case "armour", "" if actor.name == "Otto":
            change = Step.emit(Cue("remove", target)), Step.emit(Cue("dress", who))
            return [curtain(1), *change, curtain(0, 0.5), say("dressed")]
        case "armour", "":
            return [say("too_big")]
        case "ghost", "":
            return [Step.emit(Cue("ask", target)) if actor.name == "Ivy" else say("unseen")]
        case "chest", _ if not any("lit_lantern" in bag for _, bag in world.query(Inventory)):
            return [say("too_dark")]
        case "chest", "" if opened:
            return [say("empty")]
        case "chest", "":
            return bats(who, target) if actor.costume == "knight" else [say("teeth")]
        case "clock", "winder":
            return [spend, *midnight(world, who, target)]
        case "clock", "":
            return [say("stopped")]
    return [say("no_use")]


def bats(who: int, chest: int) -> list[Step]:
    return [
        Step.emit(Cue("open", chest)),
        Step.emit(Cue("bats", chest)),
        Step.fade(Time, "scale", 0.12, seconds=0.3),
        Step.wait(2.2, real_time=True),
        Step.fade(Time, "scale", 1, seconds=0.5),
        say("bats"),
        *gain(who, "winder"),
    ]


def midnight(world: World, who: int, clock: int) -> list[Step]:
    lady = named(world, "ghost")
    return [
        Step.emit(Cue("strike", clock)),
        Step.walk(who, 340, 424, speed=SPEED / 3),
        Step.fade(Light, "intensity", 1, entity=lady, seconds=2, wait=False),
        Step.fade(Sprite, "alpha", 1, entity=lady, seconds=2),
        say("midnight"),
        Step.fade(Light, "intensity", 0, entity=lady, seconds=1.5, wait=False),
        Step.fade(Sprite, "alpha", 0, entity=lady, seconds=1.5),
        Step.emit(Cue("end")),
    ]


def take_cues(world: World, audio: Audio, camera: Camera, random: Random) -> None:
    for cue in world.events(Cue):
        entity = cue.entity
        match cue.name:
            case "found":
                audio.play("found")
            case "remove":
                world.kill(entity)
            case "open":
                world.get(entity, Sprite).frame = 1
                audio.play("clank", pitch=0.5)
            case "dress":
                world.get(entity, Actor).costume = "knight"
                world.get(entity, Facing).angle = 90
                audio.play("clank")
            case "ask":
                topics = world.get(entity, Topics)
                menu = Choices(topics.visible, labels="dialogue", dimmed=topics.performed)
                menu.note, menu.anchor = "Right-click or Esc to leave", (0.9, 0.5)
                world.add(entity, menu)
            case "bats":
                at = world.get(entity, Position)
                for _ in range(40):
                    flight = Velocity.polar(random.uniform(185, 290), random.uniform(120, 640))
                    look = Sprite("bat"), Animation("loop", elapsed=random.uniform(0, 0.2))
                    world.spawn(Position(at.x, at.y - 50, z=1), flight, look, Lifetime(5))
                audio.play("flutter", pitch=1.5)
                camera.shake(8)
            case "strike":
                world.add(entity, Animation("loop"))
                world.spawn(Fade(Lighting, "ambient", 0.85, seconds=2))
                audio.play_music(None, fade=1)
                audio.play("midnight")
                camera.shake(5, seconds=2)
            case "end":
                world.spawn(Choices(["Play again", "Quit"], title="The End", cancel=False))


def converse(world: World, story: Story) -> None:
    for chosen in world.events(Chosen):
        if topics := world.try_get(chosen.entity, Topics):
            story.perform(chosen.option, topics)
            ivy = named(world, "ivy")
            gift = gain(ivy, "iron_key") if ivy and chosen.option == "cellar" else []
            world.spawn(Cutscene([say(chosen.option), *gift, Step.emit(Cue("ask", chosen.entity))]))
