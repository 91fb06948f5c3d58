import math

import numpy as np
import pygame
import pytest

from tickwork import (
    AnimTick,
    Attached,
    Camera,
    ClipRect,
    Fade,
    Game,
    Group,
    Offscreen,
    Overlay,
    Parallax,
    Position,
    ShownIn,
    Sprite,
    Time,
    Trail,
    Velocity,
    Viewport,
)
from tickwork.render.renderer import Renderer


def new(**options):
    return Game(**{"size": (200, 100), "background": "black", "renderer": "sdl", **options})


def seen(game):
    return pygame.surfarray.array_red(game.screenshot()).astype(int)


def comet(game, *parts, x=10, speed=300):
    return game.world.spawn(Position(x, 50), Velocity(speed, 0), Trail(0.5, width=20), *parts)


def test_it_tapers_and_fades_evenly_with_age(renderer):
    game = new(renderer=renderer)
    comet(game)
    game.step(35)  # from x = 35 to 185
    picture, x = seen(game), np.arange(50, 175)
    youth = (x + 0.5 - 35) / 150
    assert np.abs(picture[x, 50] - 255 * youth).max() <= 2
    assert np.abs(picture[x].sum(axis=1) / picture[x, 50] - 20 * youth).max() < 0.6
    assert not picture[:34].any()


def test_it_starts_at_the_spawn_and_is_behind_the_sprite(renderer):
    game = new(renderer=renderer, y_sort=False)
    comet(game, Sprite.box(6, 6, "blue"), speed=3000)
    game.step()
    assert seen(game)[[12, 50], 50].min() > 200
    assert seen(game)[60, 50] == 0


@pytest.mark.parametrize("how", ["system", "late system", "fade", "parent"])
@pytest.mark.parametrize("scale", [0.1, 1, 5])
def test_it_is_the_same_however_it_is_moved_and_at_any_time_scale(how, scale):
    game, model = new(), new()
    comet(model)
    model.step(35)
    entity = game.world.spawn(Position(10, 50), Trail(0.5, width=20))

    def move(time: Time):
        game.world.get(entity, Position).x += 300 * time.dt

    if how == "fade":
        game.world.spawn(Fade(Position, "x", 310, entity=entity, seconds=1))
    elif how == "parent":
        game.world.add(entity, Attached(game.world.spawn(Position(10, 50), Velocity(300, 0))))
    else:
        game.add_system(move, **({"after": AnimTick} if how == "late system" else {}))
    game.resource(Time).scale = scale
    game.step(round(35 / scale))
    assert np.abs(seen(game) - seen(model)).max() <= 6


def test_fast_time_keeps_the_corners():
    pictures = []
    for scale in (1, 30):
        game = new()
        game.world.spawn(Position(150, 20), Velocity(300, 250), Trail(1), Offscreen("bounce"))
        game.resource(Time).scale = scale
        game.step(30 // scale)
        pictures.append(seen(game))
    assert pictures[0][198].any()
    assert np.abs(pictures[0] - pictures[1]).max() <= 2


def test_it_holds_still_in_a_pause_and_under_a_pushed_room():
    game = new()
    comet(game)
    game.step(20)
    before = seen(game)
    game.resource(Time).scale = 0
    game.step(40)
    assert (seen(game) == before).all()
    game.resource(Time).scale = 1
    game.push("menu")
    game.step(40)
    assert (seen(game) == before).all()


def test_between_ticks_it_is_as_it_would_be_with_more_of_them():
    game, model = new(), new(tick_rate=240)
    for each in (game, model):
        comet(each, speed=240)
    model.step(4 * 34 + 1)
    game.step(34)
    renderer = game.resource(Renderer)
    renderer.interpolation.note(game.resource(Camera))
    game.step()
    renderer.interpolation.blend = 0.25
    renderer.erase()
    renderer.draw()
    assert np.abs(pygame.surfarray.array_red(renderer.backend.read()) - seen(model)).max() <= 9


@pytest.mark.parametrize("jump", ["teleport", "parent", "room", "removal"])
@pytest.mark.parametrize("saved", [False, True])
def test_it_breaks_at_a_jump(jump, saved, tmp_path):
    game = new()
    entity = mover = comet(game, speed=120)
    if jump == "parent":
        mover = game.world.spawn(Position(10, 50), Velocity(120, 0))
        game.world.remove(entity, Velocity)
        game.world.add(entity, Attached(mover))
    game.step(10)
    position, home = game.world.get(mover, Position), game.world.name
    if jump == "room":
        game.move(entity, "cellar")
        position.x = 150
        game.move(entity, home)
    elif jump == "removal":
        game.world.remove(entity, Trail)
        game.step()
        position.x = 150
        game.world.add(entity, Trail(0.5, width=20))
    else:
        position.teleport(150, 50)
    if saved:
        game.save(tmp_path / "a.save")
        game.load(tmp_path / "a.save")
    assert not seen(game)[45:135].any()
    game.step(3)
    picture = seen(game)
    assert picture[[20, 153], 50].all()
    assert not picture[45:135].any()


def test_it_breaks_at_a_wrap():
    game = new()
    comet(game, Offscreen("wrap"), x=170)
    game.step(12)
    assert seen(game)[[15, 185], 50].all()
    assert not seen(game)[50:150].any()


def test_it_outlives_its_entity_and_then_leaves_nothing(tmp_path):
    game = new()
    entity = comet(game)
    game.step(20)
    before = seen(game)
    game.world.kill(entity)
    game.step(10)
    assert 0 < seen(game)[100, 50] < before[100, 50]
    game.save(tmp_path / "fading.save")
    other = new()
    other.load(tmp_path / "fading.save")
    assert (seen(other) == seen(game)).all()
    for each in (game, other):
        each.step(25)
        assert not seen(each).any()
    game.save(tmp_path / "faded.save")
    assert (tmp_path / "faded.save").stat().st_size < (tmp_path / "fading.save").stat().st_size


def test_a_load_or_a_rewind_shows_the_same_and_the_path_is_in_no_checksum(tmp_path):
    game = new(rewind=2)
    game.world.spawn(Position(10, 50), Velocity(400, 330), Trail(0.4), Offscreen("wrap"))
    game.step(33)
    game.save(tmp_path / "a.save")
    before = seen(game)
    game.step(17)
    after = seen(game)
    for go_back in (lambda: game.rewind(17), lambda: game.load(tmp_path / "a.save")):
        go_back()
        assert (seen(game) == before).all()
        game.step(17)
        assert (seen(game) == after).all()

    checksums = []
    for way in (20, 80):
        game = new()
        position = game.world.get(game.world.spawn(Position(), Trail()), Position)
        for position.y in (0, way, 50):
            game.step()
        checksums.append(game.checksum())
    assert checksums[0] == checksums[1]


def test_overlay_parallax_and_clip_place_it(renderer):
    game = new(renderer=renderer)
    game.resource(Camera).y += 20
    for part in (Overlay(), Parallax(1, 0.5), ClipRect(60, 0, 140, 100)):
        game.world.spawn(Position(10, 50), Velocity(300, 0), Trail(2), part)
    game.step(20)
    assert (seen(game)[80, [50, 40, 30]] > 200).all()
    assert (seen(game)[50, [50, 40, 30]] > 0).tolist() == [True, True, False]


PLACED = {
    "overlay": lambda: (Overlay(),),
    "clip": lambda: (ClipRect(60, 0, 140, 100),),
    "parallax": lambda: (Parallax(0.8, 0.5),),
    "shown in": lambda: (ShownIn("map"),),
    "faded": lambda: (Group(scale=0.5, alpha=0.5),),
    "hidden": lambda: (Group(visible=False),),
}


def placed(how, *, on_parent):
    game = new(rewind=0.2)
    world = game.world
    game.resource(Camera).y += 20
    world.spawn(Viewport((0, 60, 200, 40), x=100, y=50, name="map"))
    if not on_parent:
        mover = entity = comet(game, *PLACED[how]())
    else:
        mover = world.spawn(Position(10, 50), Velocity(300, 0), Group())
        world.add(mover, *PLACED[how]())
        entity = world.spawn(Attached(mover), Trail(0.5, width=20))
    game.step(20)
    world.get(mover, Velocity).x = 0
    return game, mover, entity


@pytest.mark.parametrize("how", PLACED)
@pytest.mark.parametrize("end", ["killed", "removed", "child killed", "parent killed"])
def test_it_fades_where_it_was_drawn_as_if_its_entity_had_stopped(how, end, tmp_path):
    model, _, _ = placed(how, on_parent=" " in end)
    game, mover, entity = placed(how, on_parent=" " in end)
    if end == "removed":
        game.world.remove(entity, Trail)
    else:
        game.world.kill(mover if end == "parent killed" else entity)
    for each in game, model:
        each.step(5)
        each.resource(Camera).x += 10
    game.save(tmp_path / "a.save")
    (other := new()).load(tmp_path / "a.save")
    assert seen(model).any() != (how == "hidden")
    assert np.abs(seen(game) - seen(model)).max() <= 1
    assert (seen(other) == seen(game)).all()
    game.step(30)
    assert not seen(game).any()


def test_a_groups_parallax_moves_the_whole_trail():
    own, shared = (placed("parallax", on_parent=each)[0] for each in (False, True))
    assert np.abs(seen(own) - seen(shared)).max() <= 1


def test_a_dead_members_trail_stays_over_its_group_and_hides_with_it():
    game = new()
    card = game.world.spawn(Position(100, 50), Group(), Sprite.box(200, 100, "blue"))
    spark = game.world.spawn(Attached(card, -90, 0), Trail(0.5, width=20))
    game.world.spawn(Fade(Attached, "x", 90, entity=spark, seconds=0.2))
    game.step(12)
    game.world.kill(spark)
    game.step(2)
    assert seen(game)[150, 50] > 100
    game.world.get(card, Group).visible = False
    assert not seen(game).any()


def swarm(game, count):
    for i in range(count):
        heading = 200 * math.cos(i), 200 * math.sin(i)
        trail = Trail(0.2, blend="add" if i % 2 else "normal")
        game.world.spawn(
            Position(100, 50), Velocity(*heading), Offscreen("bounce"), trail, Sprite.disc(2)
        )


def test_hundreds_among_their_sprites_are_one_draw_call(opengl):
    game = new(renderer="gpu")
    swarm(game, 200)
    game.step(10)
    device = game.resource(Renderer).backend.device
    before = device.draw_calls
    game.step(draw=True)
    assert device.draw_calls == before + 1


def test_software_keeps_its_picture_right_and_its_memory_level(blitter):
    game, other = new(renderer=blitter, size=(500, 400)), new(renderer=blitter, size=(500, 400))
    backend, sizes = game.resource(Renderer).backend, []
    for each in (game, other):
        swarm(each, 3)
    for _ in range(4):
        game.step(40, draw=True)
        sizes.append((backend.cache.bytes, len(backend.cache.slots)))
    assert sum(box.w * box.h for box in backend.repainted()) < 500 * 400 / 8
    other.step(160)
    assert (seen(game) == seen(other)).all()
    assert sizes[-1] == sizes[1]


def test_it_turns_with_a_viewport_keeps_to_its_views_and_has_the_pictures_density(renderer):
    plain, game = new(renderer=renderer), new(renderer=renderer, size=(200, 200))
    comet(plain)
    comet(game, ShownIn("map"))
    game.world.spawn(Viewport((100, 0, 100, 200), x=100, y=50, angle=90, name="map"))
    for each in plain, game:
        each.step(30)
    picture, upright = seen(game), seen(plain)
    assert not picture[:100].any()
    assert np.abs(picture[100:] - upright.T[:, ::-1]).max() <= 2
    dense = pygame.surfarray.array_red(plain.screenshot(scale=2)).astype(int)
    assert dense.sum() / 4 == pytest.approx(upright.sum(), rel=0.01)
    assert (dense[::2] != dense[1::2]).any()
