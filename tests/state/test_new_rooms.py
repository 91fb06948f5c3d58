"""A room that a patch adds works in an older save as it does in a new game."""

from dataclasses import dataclass

import pytest

import tickwork as tw
from tickwork import ui
from tickwork.testing import Script, play, record


@dataclass
class Lever:
    door: int


def build(*, patched):
    game = tw.Game(size=(64, 64), renderer="sdl")
    game.world.spawn(tw.Position(), tw.Actor("someone"), tw.Selected())
    if patched:
        room = game.room("well")
        game.resource(tw.Physics, room="well").gravity = 0, 900
        post = room.spawn(tw.Position(200, 0), tw.Body(tw.Circle(2), mass=0))
        bucket = room.spawn(tw.Position(230, 0), tw.Body(tw.Circle(2)))
        room.spawn(tw.Rope(bucket, post))
        room.spawn(tw.Position(), tw.Attached(bucket, 3, 0))
        lamp = room.spawn(tw.Position(), tw.Lifetime(9))
        room.spawn(tw.Fade(tw.Position, "x", 50, entity=lamp, seconds=0.2))
        walker = room.spawn(tw.Position(9, 9), tw.Actor("someone"))
        steps = [
            tw.Step.fade(tw.Position, "y", 30, entity=lamp, seconds=0.1),
            tw.Step.walk(walker, 12, 9),
            tw.Step.enter("well", bring={walker: (40, 40)}),
        ]
        room.spawn(tw.Cutscene(steps), Lever(lamp))
        game.resource(tw.Camera, room="well").follow(bucket)
    return game


def outcome(game):
    game.enter("well")
    game.step(40)
    places = [tuple(position.xy) for _, position in game.world.query(tw.Position)]
    return places, game.world.count(tw.Rope), game.resource(tw.Camera).x


@pytest.mark.parametrize("spawned", [0, 3, 30])
@pytest.mark.parametrize("killed", [0, 2])
def test_the_engines_references_hold(path, spawned, killed):
    old = build(patched=False)
    old.step()
    old.world.kill(old.world.spawn_many(spawned, tw.Position())[:killed])
    old.step()
    old.save(path)
    game = build(patched=True)
    game.load(path)
    assert game.world.count(tw.Position) == old.world.count(tw.Position)
    assert outcome(game) == outcome(build(patched=True))
    assert game.world.spawn() > max(entity for entity, _ in game.world.query(tw.Position))


def test_ids_that_the_save_no_longer_uses_stay_as_build_gave_them(path):
    old = build(patched=False)
    old.step()
    old.world.kill(old.world.spawn_many(100, tw.Position()))
    old.step()
    old.save(path)
    game = build(patched=True)
    game.load(path)
    assert game.room("well").has(game.room("well").single(Lever)[1].door, tw.Lifetime)


def test_the_saves_actor_stays_selected_and_its_snapshots_keep_their_ids(path):
    old = build(patched=False)
    old.step()
    gone = old.world.spawn(tw.Velocity())
    old.add_resource(Lever(old.world.snapshot(tw.Velocity)))
    old.world.kill(gone)
    old.step()
    old.save(path)
    game = build(patched=False)
    game.room("attic").spawn(tw.Position(), tw.Actor("someone"), tw.Selected())
    game.load(path)
    game.step()
    game.world.restore(game.resource(Lever).door)
    assert game.world.name == "main" and game.world.has(1, tw.Selected) and game.world.alive(gone)


@dataclass
class Wiring:
    by_id: dict
    doors: set
    pairs: list
    count: int


class Target(tw.Packed):
    door: int = 0
    range: int = 0


@dataclass
class Doors:
    seen: list


class Door: ...


def crowded(path):
    """Saves a game that uses the first 50 ids."""
    old = tw.Game()
    old.world.spawn_many(50, tw.Position())
    old.step()
    old.save(path)


def wired():
    game = tw.Game()
    game.add_resource(doors := Doors([]))
    room = game.room("well")
    room.on_add(Door, lambda entity, _: doors.seen.append(entity))
    door = room.spawn(Door(), tw.Position(), tw.Children(tw.Position()))
    found = room.single(Door)[0], room.first(Door)[0], next(room.query(Door))[0]
    room.spawn(Lever(door), Target(door, 1))
    room.spawn(Wiring({door: 1}, {door}, [(*found, *room.children(door))], 1))
    return game


def test_ids_in_a_games_own_fields_follow_and_other_numbers_do_not(path):
    crowded(path)
    (game := wired()).load(path)
    room = game.room("well")
    door, handle = room.single(Door)[0], room.single(tw.Attached)[0]
    assert door > 50
    assert room.single(Lever, Target)[1:] == (Lever(door), Target(door, 1))
    assert room.single(Wiring)[1] == Wiring({door: 1}, {door}, [(door, door, door, handle)], 1)
    assert game.resource(Doors).seen == [door]


def test_in_play_an_id_is_a_plain_int_and_a_restart_is_the_same_game():
    game = wired()
    start = game.checksum()
    game.step()
    assert type(game.room("well")) is tw.World and type(game.room("well").spawn()) is int
    game.restart()
    assert game.checksum() == start


def test_a_replay_that_begins_in_mid_game_changes_the_same_ids(path, tmp_path):
    def build():
        game = wired()
        game.add_system(lambda _: game.resource(tw.Time).tick == 2 and game.load(path))
        return game

    crowded(path)
    (game := build()).step()
    with record(game, tmp_path / "tape"):
        game.step(2)
    assert play(build(), tmp_path / "tape").checksum() == game.checksum()


LEVEL = """<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
<objectgroup name="things"><object id="1" name="gate" type="Door"/>
<object id="2" type="Lever"><properties><property name="door" type="object" value="1"/>
</properties></object></objectgroup></map>"""


def test_a_maps_references_follow(path, tmp_path):
    def lever(door: int):
        return (Lever(door),)

    crowded(path)
    (tmp_path / "well.tmx").write_text(LEVEL, "utf-8")
    game = tw.Game(assets=tmp_path)
    classes = {"Door": lambda: (Door(),), "Lever": lever}
    level = game.resource(tw.Maps).spawn("well", classes, room="well")
    game.add_resource(Doors([level.objects["gate"]]))
    game.load(path)
    door = game.room("well").single(Door)[0]
    assert game.room("well").single(Lever)[1].door == door > 50
    assert game.resource(Doors).seen == [door]


def test_a_new_first_room_does_not_double_what_is_global(path):
    def build(*, titled):
        game = tw.Game()
        hero = game.world.spawn(tw.Global(), tw.Body(tw.Circle(1)), tw.Children(Door()))
        pet = game.world.spawn(tw.Position(9, 0), tw.Body(tw.Circle(1)), tw.Global())
        game.world.spawn(tw.Rope(hero, pet))
        game.world.spawn(tw.Fade(tw.Position, "z", 5, entity=hero, seconds=9))
        if titled:
            game.enter("title")
            game.world.spawn(tw.Position(), tw.Text("Caves"), Lever(1))
        return game

    (old := build(titled=False)).step()
    old.save(path)
    (game := build(titled=True)).load(path)
    game.step()
    assert game.world.count() == old.world.count() == 5
    assert game.room("title").count() == game.room("title").count(tw.Text, Lever) == 1


def test_a_dialog_hands_the_focus_back(path):
    crowded(path)
    (game := tw.Game()).push("title")
    game.world.spawn(ui.Column(), tw.Children(ui.Button("Play"), ui.Button("Quit")))
    ui.focus(game.world, "Quit")
    game.world.spawn(ui.dialog("Photosensitive?", "No"))
    ui.focus(game.world, "No")
    game.load(path)
    game.push("title")
    play(game, Script().wait(1).tap("enter").wait(2))
    assert ui.focused(game.world) == ui.find(game.world, "Quit")
