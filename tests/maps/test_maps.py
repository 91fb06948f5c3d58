"""`Maps.spawn`, on maps of both formats."""

import sys
from dataclasses import dataclass

import pygame
import pytest

from tickwork import (
    Body,
    Camera,
    Circle,
    Maps,
    Physics,
    PlacedTile,
    Position,
    Sprite,
    TickworkError,
    Tile,
    Tilemap,
    WorldFull,
)

RED, GREEN, BLUE, BLACK = (200, 0, 0), (0, 200, 0), (0, 0, 200), (0, 0, 0)


@dataclass
class Link:
    to: int | None


def link(to: int | None = None):
    return Link(to)


def spawned(ed, *arguments, **options):
    game = ed.game()
    return game, game.resource(Maps).spawn("map", *arguments, **options)


def row(game, y=4):
    picture = game.screenshot()
    return [picture.get_at((x, y))[:3] for x in (4, 12, 20, 28)]


def floor(game, x):
    hit = game.resource(Physics).cast((x, -9), (x, 40))
    return hit and round(hit.point.y)


def test_the_games_objects_lie_between_the_layers(ed, form):
    heroes = [("Hero", x, 0, {}) for x in (0, 8)]
    back = {(column, 0): 1 for column in range(3)}
    ed.either(form, {"Back": back, "Things": heroes, "Front": {(1, 0): 2}})
    game, level = spawned(ed, {"Hero": lambda: Sprite.disc(3, BLUE)})
    assert row(game) == [BLUE, GREEN, RED, BLACK]
    assert [game.world.get(level.layers[name], Position).z for name in ("Back", "Front")] == [-1, 1]


def test_a_property_makes_a_tile_solid(ed, form):
    ed.either(form, {"Ground": {(0, 2): 1, (1, 2): 2}})
    for solid, wanted in ("solid", [16, None]), (None, [None, None]):
        game, _ = spawned(ed, solid=solid)
        game.step()
        assert [floor(game, x) for x in (4, 12)] == wanted


@pytest.mark.parametrize(
    "flags, left, right",
    [(0, 8, None), (8, None, 8), (4, 14, None), (12, None, 14), (2, 8, None), (6, 12, None)],
)
def test_tile_shapes_collide_and_flip(ed, flags, left, right):
    shapes = {"objects": [{"id": 1, "x": 0, "y": 0, "width": 4, "height": 2}]}
    ed.tiled(ed.grid({(1, 1): 2 | flags << 28}), tiles=[{"id": 1, "objectgroup": shapes}])
    game, _ = spawned(ed)
    game.step()
    assert [floor(game, x) for x in (9, 15)] == [left, right]


def test_solid_objects(ed):
    solid = ed.properties(solid=("bool", True))
    slope = [{"x": 0, "y": 0}, {"x": 8, "y": 8}, {"x": 0, "y": 8}]
    things = [
        {"id": 1, "x": 0, "y": 10, "width": 8, "height": 8},
        {"id": 2, "x": 8, "y": 12, "width": 8, "height": 8, "ellipse": True},
        {"id": 3, "x": 16, "y": 16, "polygon": slope},
        {"id": 4, "x": 24, "y": 0, "width": 8, "height": 8},
    ]
    things[3]["properties"] = ed.properties(solid=("bool", False))
    ed.tiled(ed.objects(*things, properties=solid))
    game, _ = spawned(ed)
    game.step(30)
    assert [floor(game, x) for x in (4, 12, 20, 28)] == [10, 12, 20, None]


@pytest.mark.parametrize(
    ("flags", "more"),
    [
        (0, {}),
        (1 << 31, {"width": 16}),
        (1 << 30, {"rotation": 90, "y": 8}),
        (1 << 29, {"height": 16}),
        (7 << 29, {"rotation": 180, "x": 24, "y": 8}),
    ],
)
def test_a_tile_as_an_object_is_solid_just_where_its_shape_is_drawn(ed, flags, more):
    ed.image.fill(BLUE, (1, 4, 2, 3))
    pygame.image.save(ed.image, ed.folder / "tiles.png")
    trunk = {"id": 0, "objectgroup": {"objects": [{"x": 1, "y": 4, "width": 2, "height": 3}]}}
    tree = {"id": 1, "gid": 1 | flags, "x": 8, "y": 24, "width": 8, "height": 8} | more
    ghost = {"id": 2, "gid": 1, "x": -9, "properties": ed.properties(solid=("bool", False))}
    ed.tiled(ed.objects(tree, ghost), tiles=[trunk])
    game, _ = spawned(ed)
    picture, at = game.screenshot(), game.resource(Physics).at
    everywhere = [(x, y) for x in range(32) for y in range(32)]
    drawn = [each for each in everywhere if picture.get_at(each)[:3] == BLUE]
    assert drawn and drawn == [(x, y) for x, y in everywhere if at((x + 0.5, y + 0.5), Body)]
    assert len(list(game.world.query(Body))) == 1


def test_parameters_come_from_the_place_and_the_properties(ed, form):
    seen = []

    def guard(x: float, y: float, width: int, max_speed: float, lives: int, mood: str = "calm"):
        seen.append((x, y, width, max_speed, lives, mood))
        return Link(None)

    fields = {"MaxSpeed": 3, "lives": 2.0, "unasked": True}
    ed.either(form, {"Things": [("Guard", 8, 16, fields)]})
    with pytest.warns(UserWarning, match="guard does not use .*'unasked'"):
        game, _ = spawned(ed, {"Guard": guard}, at=(100, 0))
    assert seen == [(112, 20, 8, 3, 2, "calm")] and type(seen[0][3]) is float
    _, _, position = game.world.single(Link, Position)
    assert (position.x, position.y) == (112, 20)


@pytest.mark.parametrize(
    "fields, words",
    [
        ({"lives": "two"}, "'lives' must be int, not 'two'"),
        ({"lives": 1.5}, "'lives' must be int, not 1.5"),
        ({"livs": 1}, "needs 'lives'.*livs"),
    ],
)
def test_a_fault_names_its_object_and_spawns_nothing(ed, form, fields, words):
    def guard(lives: int):
        return Link(lives)

    things = [("Guard", 0, 0, {"lives": 1}), ("Guard", 0, 0, fields)]
    ed.either(form, {"Ground": {(0, 0): 1}, "Things": things})
    game = ed.game()
    before = game.checksum()
    for room in None, "cave":
        with pytest.raises(TickworkError, match=rf"map\..*'Things', object 2 \(Guard\).*{words}"):
            game.resource(Maps).spawn("map", {"Guard": guard}, room=room)
    assert game.checksum() == before


def test_other_faults_spawn_nothing(ed, form):
    ed.either(form, {"Ground": {(0, 0): 1}, "Things": [("A", 0, 0, {})] * 3})
    game = ed.game(max_entities=3)
    maps, before = game.resource(Maps), game.checksum()
    with pytest.raises(WorldFull):
        maps.spawn("map", {"A": link})
    with pytest.raises(ZeroDivisionError) as caught:
        maps.spawn("map", {"A": lambda: 1 / 0})
    assert "object 1 (A)" in caught.value.__notes__[0]
    bad = {"classes": [link]}, {"classes": {"A": lambda: None}}, {"level": "x"}, {"level": []}
    for options in *bad, {"at": 1}, {"values": [[1]]}, {"values": 1.5}, {"room": 3}:
        with pytest.raises(TickworkError):
            maps.spawn("map", **options)
    assert game.checksum() == before


def test_a_bad_surface_is_refused_before_the_first_tick(ed):
    said = ed.properties(solid=("bool", True), friction=("float", -1))
    ed.tiled(ed.grid({(0, 0): 1}, properties=said))
    with pytest.raises(TickworkError, match=r"map.tmj, layer 'Ground'.*friction"):
        spawned(ed)


def test_references_run_forward_in_circles_and_to_plain_objects(ed, form):
    things = [("A", 0, 0, {"to": {to}}) for to in (2, 1, 3, 6, 99)] + [("Mark", 16, 8, {})]
    ed.either(form, {"Ground": {(0, 0): 1}, "Things": things})
    game, level = spawned(ed, {"A": link})
    a, b, c, d, e, mark = (level.objects[n if form == "tiled" else str(n)] for n in range(1, 7))
    assert [game.world.get(each, Link).to for each in (a, b, c, d, e)] == [b, a, c, mark, None]
    assert game.world.get(mark, Position).x == 20


def test_a_level_as_a_room(ed, form):
    ed.either(form, {"Ground": {(0, 0): 1}})
    game, _ = spawned(ed, room="cave")
    assert row(game)[0] == BLACK
    game.enter("cave")
    game.step()
    assert row(game)[0] == RED and floor(game, 4) == 0


@pytest.mark.parametrize("at", [(0, 0), (100, 0)])
def test_tileds_parallax_counts_from_its_origin(ed, at):
    ed.tiled(ed.grid({(2, 0): 1}, parallaxx=0.5), parallaxoriginx=16)
    game, _ = spawned(ed, at=at)
    game.resource(Camera).x = at[0] + 16
    assert row(game) == [BLACK, BLACK, RED, BLACK]
    game.resource(Camera).x += 16
    assert row(game) == [BLACK, RED, BLACK, BLACK]


def test_a_patched_map_reaches_an_old_save(ed, form):
    ed.either(form, {"Ground": {(0, 0): 1, (1, 0): 1}})
    game, level = spawned(ed)
    game.world.get(level.layers["Ground"], Tilemap).set(0, 0, 2)
    game.save(ed.folder / "save")
    ed.either(form, {"Ground": {(0, 0): 1, (2, 0): 1, (3, 0): 3}}, side=6)
    game = ed.game()
    game.load(ed.folder / "save")
    game.step()
    assert row(game) == [GREEN, BLACK, RED, BLUE]
    assert [floor(game, x) for x in (4, 12, 20)] == [None, None, 0]
    ed.either(form, {"Floor": {}})
    with pytest.raises(TickworkError, match=r"no tile layer.*Ground"):
        ed.game().load(ed.folder / "save")


def test_a_save_does_not_grow_with_the_map(ed, form):
    sizes = []
    for side in 4, 60:
        cells = {(c, r): hash((c, r)) % 4 + 1 for c in range(side) for r in range(side)}
        ed.either(form, {"Ground": cells}, side)
        spawned(ed)[0].save(ed.folder / "save")
        sizes.append((ed.folder / "save").stat().st_size)
    assert abs(sizes[1] - sizes[0]) < 40


def test_rewind_and_restart_put_tiles_back(ed, form):
    ed.either(form, {"Ground": {(0, 0): 1, (1, 0): 1}})
    game = ed.game(rewind=1)
    ground = game.resource(Maps).spawn("map").layers["Ground"]
    for column in 0, 1:
        game.step(5)
        game.world.get(ground, Tilemap).set(column, 0, 0)
    game.step(2)
    assert row(game)[:2] == [BLACK, BLACK] and floor(game, 12) is None
    game.rewind(4)
    game.step()
    assert row(game)[:2] == [BLACK, RED] and [floor(game, x) for x in (4, 12)] == [None, 0]
    game.restart()
    game.step()
    assert row(game)[:2] == [RED, RED] and [floor(game, x) for x in (4, 12)] == [0, 0]


def lines_run(action):
    count = 0

    def trace(frame, event, argument):
        nonlocal count
        count += 1
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        action()
    finally:
        sys.settrace(before)
    return count


@pytest.mark.parametrize("grown", ["cells", "objects", "layers", "levels"])
def test_ten_times_the_map_is_about_ten_times_the_work(ed, form, grown):
    work = []
    for count in 30, 30, 300:  # the first warms imports up
        if grown == "cells":
            cells = {divmod(i, 60): 1 for i in range(count * 10)}
            ed.either(form, {"Ground": cells}, side=60)
        elif grown == "objects":
            things = [("A", i, 0, {"to": {count - i}}) for i in range(count)]
            ed.either(form, {"Things": things})
        elif form == "tiled":
            ed.tiled(*[ed.grid({})] * count)
        elif grown == "layers":
            ed.ldtk(ed.level(*[ed.tiles()] * count))
        else:
            ed.ldtk(*(ed.level(ed.tiles(), name=f"L{i}") for i in range(count)))
        maps = ed.game().resource(Maps)
        work.append(lines_run(lambda maps=maps: maps.spawn("map", {"A": link})))
    assert work[2] < 11 * work[1]


def test_a_misspelt_key_is_told_the_maps_class(ed, form):
    ed.either(form, {"Things": [("Door", 0, 0, {})]})
    with pytest.warns(UserWarning, match="'Dor'; did you mean 'Door'"):
        spawned(ed, {"Dor": link})


def test_a_hook_that_raises_leaves_no_map_half_spawned(ed, form):
    ed.either(form, {"Things": [("Door", x, 0, {}) for x in (0, 8, 16)]})
    game, heard = ed.game(), []
    game.world.on_add(Link, lambda entity, _: heard.append(entity) or 1 / 0)
    with pytest.raises(ZeroDivisionError):
        game.resource(Maps).spawn("map", {"Door": link})
    assert len(heard) == game.world.count(Link) == 3


def test_a_tiled_tile_is_a_ladder_or_a_sensor_by_its_properties_and_has_its_class(ed):
    spikes = ed.properties(sensor=("bool", True), damage=("int", 3))
    rungs = ed.properties(ladder=("bool", True))
    ed.tiled(
        ed.grid({(0, 1): 1, (2, 1): 2, (2, 2): 2}, properties=ed.properties(damage=("int", 1))),
        ed.grid({(0, 1): 3}, name="Front", offsetx=4),
        ed.grid({(0, 1): 4}, name="Far", parallaxx=0.5),
        tiles=[{"id": 0, "type": "Spikes", "properties": spikes}, {"id": 1, "properties": rungs}],
    )
    level = (game := ed.game()).resource(Maps).spawn("map", at=(100, 0))
    physics, ground = game.resource(Physics), level.layers["Ground"]
    front, tile = physics.tiles_at((105, 9))
    assert (front.entity, front.number, front.name) == (level.layers["Front"], 3, "")
    assert tile == PlacedTile(ground, 0, 1, 1, "Spikes", {"sensor": True, "damage": 3})
    assert physics.tiles_at((101, 9)) == [tile] and physics.tiles_at((5, 9)) == []
    assert physics.tiles_at((117, 9))[0].properties == {"ladder": True, "damage": 1}
    ball = game.world.spawn(Position(104, 12), Body(Circle(2)))
    assert physics.tiles_touching(ball) == [tile]
    assert physics.cast((120, -9), (120, 99)).point.y == 8
    game.world.get(ground, Tilemap).set(2, 1, 0)
    assert physics.cast((120, -9), (120, 99)).point.y == 16


def test_an_intgrid_value_has_its_name_and_may_be_a_sensor_that_is_set_later(ed):
    ed.ldtk(ed.level(ed.layer("IntGrid", "Walls", intGridCsv=[1] + [0] * 15)))
    values = {"wall": Tile(), "water": Tile(sensor=True)}
    level = (game := ed.game()).resource(Maps).spawn("map", values=values)
    physics, ball = game.resource(Physics), game.world.spawn(Position(20, 20), Body(Circle(2)))
    assert [tile.name for tile in physics.tiles_at((1, 1))] == ["wall"]
    assert not physics.tiles_touching(ball)
    game.world.get(level.layers["Walls"], Tilemap).set(2, 2, 2)
    assert [tile.name for tile in physics.tiles_touching(ball)] == ["water"]


@pytest.mark.parametrize("key", [{}, {"transparentcolor": "#ffffff"}])
def test_an_image_is_decoded_once(ed, monkeypatch, key):
    pygame.image.save(ed.image, ed.folder / "sky.png")
    ed.tiled({"type": "imagelayer", "image": "sky.png"} | key, ed.grid({(0, 1): 1}))
    game, decoded, load = ed.game(background="black"), [], pygame.image.load
    monkeypatch.setattr(pygame.image, "load", lambda file: decoded.append(file) or load(file))
    game.resource(Maps).spawn("map")
    assert game.screenshot().get_at((0, 0))[:3] == (BLACK if key else (255, 255, 255))
    assert len(decoded) == 2
