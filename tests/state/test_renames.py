"""A patch that renames content: an old save is refused by name, and opens after one step."""

import json

import numpy as np
import pygame
import pytest

import tickwork as tw

MAP = """<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
<tileset firstgid="1" name="{tileset}" tilewidth="8" tileheight="8" tilecount="1" columns="1">
<image source="{image}" width="8" height="8"/></tileset>
<layer name="{layer}" width="2" height="1"><data encoding="csv">1,1</data></layer>
<objectgroup name="things"><object id="1" gid="1" width="8" height="8"/></objectgroup></map>"""


def tiled(folder, file="cave", layer="Ground", tileset="rocks", world=None):
    (path := folder / f"{file}.tmx").parent.mkdir(parents=True)
    pygame.image.save(pygame.Surface((8, 8)), path.with_name("cave.png"))
    path.write_text(MAP.format(layer=layer, tileset=tileset, image="cave.png"), "utf-8")
    if world:
        listed = {"maps": [{"fileName": f"{file}.tmx"}]}
        (folder / f"{world}.world").write_text(json.dumps(listed), "utf-8")
    return world or path.stem


def ldtk(folder, level="Cave", layer="Ground", name="realm"):
    grid = {"__identifier": layer, "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "__gridSize": 8}
    grid |= {"layerDefUid": 1, "intGridCsv": [1, 1]}
    defined = {"uid": 1, "identifier": layer, "intGridValues": [{"value": 1, "identifier": "rock"}]}
    project = {
        "jsonVersion": "1.5.3",
        "defs": {"layers": [defined], "tilesets": []},
        "levels": [{"identifier": level, "pxWid": 16, "pxHei": 8, "layerInstances": [grid]}],
    }
    folder.mkdir()
    (folder / f"{name}.ldtk").write_text(json.dumps(project), "utf-8")
    return name


def save_level(folder, name, path):
    game = tw.Game(assets=folder)
    ground = game.resource(tw.Maps).spawn(name).layers["Ground"]
    game.world.get(ground, tw.Tilemap).set(1, 0, 0)
    game.step()
    game.save(path)


WORLD = {"world": "realm"}


@pytest.mark.parametrize(
    ("write", "old", "new", "step", "arguments", "options"),
    [
        (tiled, {}, {"layer": "Floor"}, "rename_layer", ("cave", "Ground", "Floor"), {}),
        (tiled, {}, {"file": "pit"}, "rename_asset", ("cave", "pit"), {"kind": "map"}),
        (tiled, {}, {"tileset": "ore"}, "rename_asset", ("rocks", "ore"), {"kind": "tileset"}),
        (tiled, WORLD, WORLD | {"file": "pit"}, "rename_level", ("realm", "cave", "pit"), {}),
        (tiled, WORLD, WORLD | {"file": "a/pit"}, "rename_level", ("realm", "cave", "pit"), {}),
        (tiled, WORLD, {"world": "land"}, "rename_asset", ("realm", "land"), {"kind": "map"}),
        (
            *(tiled, WORLD, WORLD | {"layer": "Floor"}),
            *("rename_layer", ("realm", "Ground", "Floor"), {"level": "cave"}),
        ),
        (ldtk, {}, {"level": "Pit"}, "rename_level", ("realm", "Cave", "Pit"), {}),
        (ldtk, {}, {"layer": "Floor"}, "rename_layer", ("realm", "Ground", "Floor"), {}),
        (ldtk, {}, {"name": "land"}, "rename_asset", ("realm", "land"), {"kind": "map"}),
    ],
)
def test_a_map(path, tmp_path, refused, write, old, new, step, arguments, options):
    save_level(tmp_path / "old", write(tmp_path / "old", **old), path)
    name = write(tmp_path / "new", **new)
    game = tw.Game(size=(16, 16), assets=tmp_path / "new", version=2)
    refused(game, step)
    getattr(game.resource(tw.Saves).migrate(1), step)(*arguments, **options)
    game.load(path)
    game.step(draw=True)
    (level,) = (maps := game.resource(tw.Maps)).spawned()
    assert (level.map, level.name) == (name, maps.levels(name)[0])
    tiles = game.world.get(level.layers[new.get("layer", "Ground")], tw.Tilemap)
    assert (tiles.get(0, 0), tiles.get(1, 0)) == (1, 0)


def test_a_project_its_level_and_its_layer_at_once(path, tmp_path):
    save_level(tmp_path / "old", ldtk(tmp_path / "old"), path)
    ldtk(tmp_path / "new", "Pit", "Floor", "land")
    game = tw.Game(assets=tmp_path / "new", version=2)
    patch = game.resource(tw.Saves).migrate(1).rename_asset("realm", "land", kind="map")
    patch.rename_level("land", "Cave", "Pit").rename_layer("land", "Ground", "Floor", level="Pit")
    patch.rename_layer("land", "Ground", None, level="Elsewhere")
    game.load(path)
    assert game.world.single(tw.Tilemap)[1].grid.tolist() == [[1, 0]]


def test_a_worlds_map_may_move_to_another_folder(path, tmp_path):
    save_level(tmp_path / "old", tiled(tmp_path / "old", **WORLD), path)
    tiled(tmp_path / "new", "levels/cave", **WORLD)
    (game := tw.Game(size=(16, 16), assets=tmp_path / "new")).load(path)
    game.step(draw=True)
    assert game.world.single(tw.Tilemap)[1].grid.tolist() == [[1, 0]]


def test_a_layer_that_is_gone_is_empty(path, tmp_path):
    save_level(tmp_path / "old", ldtk(tmp_path / "old"), path)
    ldtk(tmp_path / "new", layer="Other")
    game = tw.Game(size=(16, 16), assets=tmp_path / "new", version=2)
    game.resource(tw.Saves).migrate(1).rename_layer("realm", "Ground", None)
    game.load(path)
    game.step(draw=True)
    assert not game.world.single(tw.Tilemap)[1].grid.any()
    game.save(path)


def told(folder, item, entry):
    folder.mkdir()
    text = f'[items.{item}]\ntitle = "Key"\n[dialogue]\n{entry} = "Hello"\nbye = "Bye"'
    (folder / "story.toml").write_text(text, "utf-8")
    return tw.Game(size=(64, 64), assets=folder, version=1 if item == "key" else 2)


class Bag(tw.Inventory): ...


@pytest.mark.parametrize(
    ("held", "step"),
    [
        (tw.Inventory({"key": 1}), "rename_item"),
        (tw.Topics(performed=["hi"]), "rename_dialogue"),
        (tw.TextBox(entry="hi"), "rename_dialogue"),
        (tw.Choices(["key"], labels="items"), "rename_item"),
        (tw.Cutscene([tw.Step.wait(9), tw.Step.give("key")]), "rename_item"),
    ],
)
def test_a_story_entry_is_missed_wherever_it_is(path, tmp_path, refused, held, step):
    (old := told(tmp_path / "old", "key", "hi")).world.spawn(held)
    old.save(path)
    refused(told(tmp_path / "new", "brass", "hello"), step)


@pytest.mark.parametrize("gone", [False, True])
def test_story_entries(path, tmp_path, gone):
    (old := told(tmp_path / "old", "key", "hi")).add_resource(Bag({"key": 2, "coin": 3}))
    old.add_resource(tw.Inventory())
    old.world.spawn(tw.Topics(["hi", "bye"], performed=["hi"]))
    old.world.spawn(tw.Choices(["hi", "bye"], labels="dialogue", index=1, dimmed=["hi"]))
    old.world.spawn(tw.Cutscene([tw.Step.say(entry="hi", seconds=0.1), tw.Step.give("key")]))
    old.step()
    old.save(path)
    game, (item, entry) = told(tmp_path / "new", "brass", "hello"), ("brass", "hello")
    patch = game.resource(tw.Saves).migrate(1)
    patch.rename_item("key", None if gone else item).rename_dialogue("hi", None if gone else entry)
    game.load(path)
    heard = () if gone else (entry,)
    assert dict(game.resource(Bag).items) == {"coin": 3} | ({} if gone else {item: 2})
    assert game.world.single(tw.Topics)[1] == tw.Topics([*heard, "bye"], performed=heard)
    choices = game.world.single(tw.Choices)[1]
    assert (choices.options[choices.index], choices.dimmed) == ("bye", heard)
    game.step(20, draw=True)
    assert not game.world.count(tw.Cutscene)
    assert list(game.resource(tw.Inventory)) == [item] * (not gone)


def test_a_room(path):
    def build(cave, attic, version):
        game = tw.Game(version=version)
        game.assets.add_sound("drip", np.zeros(44_100))
        game.room(cave).spawn(tw.Position())
        game.room(attic)
        return game

    (old := build("cave", "attic", 1)).step()
    old.remove_room("attic")
    old.enter("cave")
    old.world.single(tw.Position)[1].x = 7
    old.world.spawn(tw.Cutscene([tw.Step.enter("main"), tw.Step.enter("cave")]))
    old.resource(tw.Audio).play("drip", at=(0, 0))
    old.save(path)
    game = build("pit", "loft", 2)
    game.resource(tw.Saves).migrate(1).rename_room("cave", "pit").rename_room("attic", "loft")
    game.load(path)
    assert game.world.events(tw.RoomEntered) == [tw.RoomEntered("pit", "main", True)]
    game.step(5)
    assert (game.world.name, game.world.title) == ("pit", "pit")
    assert game.world.single(tw.Position)[1].x == 7
    for gone in "cave", "attic", "loft":
        with pytest.raises(KeyError):
            game.resource(tw.Camera, room=gone)


@pytest.mark.parametrize("how", ["built", "removed", "given a system"])
def test_a_room_that_is_renamed_with_no_migration_is_refused(path, how):
    def build(*names, step=()):
        game = tw.Game(version=2 if step else 1)
        for name in names:
            game.add_system(lambda: None, room=name) if "system" in how else game.room(name)
        if step:
            game.resource(tw.Saves).migrate(1).rename_room(*step)
        return game

    (old := build("cave")).step()
    old.room("made in play")
    old.remove_room("cave") if how == "removed" else old.enter("cave")
    old.save(path)
    for game in build("pit"), build("pit", step=("cave", "pot")):
        with pytest.raises(tw.SaveError, match=r"lost the room '(cave|pot)' and gained 'pit'"):
            game.load(path)
    for game in build(), build("cave", "pit"), build("pit", step=("cave", None)):
        game.load(path)
        assert game.world.name == old.world.name
    game.save(path)
    build("pit", "well", step=("cave", None)).load(path)


def test_kinds_that_share_a_name(path, refused):
    def build(image, effect, version):
        game = tw.Game(size=(16, 16), version=version)
        game.assets.add(image, pygame.Surface((2, 2)))
        game.assets.add_sound("coin", np.zeros(44_100))
        game.assets.add_effect(effect, lambda pixels, *_: pixels)
        return game

    old = build("coin", "coin", 1)
    old.world.spawn(tw.Position(), tw.Sprite("coin"), tw.Sound("coin"), tw.Effect("coin"))
    old.save(path)
    game = build("gold", "glint", 2)
    patch = game.resource(tw.Saves).migrate(1).rename_asset("coin", "gold", kind="image")
    refused(game, 'kind="effect"')
    patch.rename_asset("coin", "glint", kind="effect")
    game.load(path)
    _, sprite, sound, effect = game.world.single(tw.Sprite, tw.Sound, tw.Effect)
    assert (sprite.image, sound.name, effect.name) == ("gold", "coin", "glint")
