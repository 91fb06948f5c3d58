import random

import pytest

from tickwork import AxisLock, Body, Box, Circle, Game, Hinge, Physics, Polygon, Position, Velocity


def test_free_and_spinning_bodies_go_on_bit_for_bit_when_reloaded_every_tick(tmp_path):
    def build():
        game = Game()
        game.resource(Physics).gravity = 3, 70
        wedge = Polygon([(0, 0), (30, 0), (0, 11)])
        for at, shape in enumerate([Circle(5), Box(9, 4), Box(9, 4, offset=(7, -3)), wedge]):
            motion = Position(300.1 * at, 0.7, angle=13.3), Velocity(1.7, -33.1, spin=211.9)
            game.world.spawn(motion, Body(shape))
        game.world.spawn(Position(-300, 0), Velocity(1.1, 0, spin=77.7), Body(Box(9, 4), mass=0))
        game.world.spawn(Position(-600, 0), Body(Box(9, 4)), AxisLock(rotation=True))
        return game

    straight, reloaded = build(), build()
    for tick in range(60):
        reloaded.save(tmp_path / "save")
        reloaded.load(tmp_path / "save")
        straight.step()
        reloaded.step()
        assert reloaded.checksum() == straight.checksum(), tick


def stack(world):
    for level in range(8):
        world.spawn(Position(100, 350 - 20 * level), Body(Box(20, 20)))


def pyramid(world):
    for level in range(6):
        for column in range(6 - level):
            world.spawn(
                Position(100 + 22 * column + 11 * level, 350 - 20 * level), Body(Box(20, 20))
            )


def pile(world):
    for level in range(5):
        for column in range(8 - level % 2):
            x = 12.5 + 25 * column + 12.5 * (level % 2)
            world.spawn(Position(x, 348 - 20.5 * level), Body(Circle(12)))


def sensed(world):
    stack(world)
    world.spawn(Position(100, 340), Body(Box(60, 60), mass=0, sensor=True))


def settled(scene, sleep):
    game = Game(size=(200 if scene is pile else 640, 360))
    physics = game.resource(Physics)
    physics.gravity, physics.sleep = (0, 900), sleep
    physics.enclose()
    scene(game.world)
    game.step(400)
    return game, physics


def places(game):
    return [v for _, p in game.world.query(Position) for v in (p.x, p.y)]


@pytest.mark.parametrize("sleep", [False, True], ids=["resting", "asleep"])
@pytest.mark.parametrize("scene", [stack, pyramid, pile, sensed])
def test_loading_bodies_at_rest_reports_nothing_and_topples_nothing(scene, sleep, tmp_path):
    game, physics = settled(scene, sleep)
    before, checksum = places(game), game.checksum()
    pairs = [(hit.a, hit.b) for hit in physics.touching(Body)]
    assert len(pairs) >= 8
    game.save(tmp_path / "save")
    ends = []
    for _ in range(2):
        game.load(tmp_path / "save")
        assert game.checksum() == checksum
        for tick in range(60):
            game.step()
            assert [*physics.contacts(Body), *physics.separations(Body)] == [], tick
            assert places(game) == pytest.approx(before, abs=0.5), tick
        assert [(hit.a, hit.b) for hit in physics.touching(Body)] == pairs
        ends.append(game.checksum())
    assert ends[0] == ends[1]


def test_saving_does_not_disturb_bodies_that_touch(tmp_path):
    (saved, _), (left, _) = settled(pyramid, False), settled(pyramid, False)
    saved.save(tmp_path / "save")
    saved.step(20)
    left.step(20)
    assert saved.checksum() == left.checksum()


def test_a_contact_that_began_just_before_a_save_is_reported_once(tmp_path):
    game = Game()
    physics = game.resource(Physics)
    physics.gravity = 0, 900
    physics.enclose()
    ball = game.world.spawn(Position(99, 350), Body(Circle(5)))
    for _ in range(30):
        game.step()
        if hits := list(physics.contacts(ball)):
            break
    game.save(tmp_path / "save")
    game.load(tmp_path / "save")
    assert list(physics.contacts(ball)) == hits != []
    game.step()
    assert list(physics.contacts(ball)) == []


def loose_heap(seed):
    game, chance = Game(size=(200, 400), renderer="sdl"), random.Random(seed)
    physics = game.resource(Physics)
    physics.gravity = 0, 900
    physics.enclose(bottom=False)
    floor = game.world.spawn(Position(100, 420), Body(Box(400, 40), mass=0))
    for i in range(50):
        place = Position(20 + i % 7 * 26 + chance.uniform(-3, 3), 380 - i // 7 * 30)
        game.world.spawn(place, Body(chance.choice([Box(18, 18), Circle(9)])))
    game.step(700)
    return game, physics, floor


@pytest.mark.parametrize("seed", range(6))
def test_a_sleeping_heap_sleeps_on_after_a_load_until_its_floor_goes(seed, tmp_path):
    game, physics, floor = loose_heap(seed)
    game.save(tmp_path / "heap")
    game.load(tmp_path / "heap")
    for _ in range(20):
        game.step()
        assert [*physics.contacts(Body), *physics.separations(Body)] == []
    for ticks_before in (0, 3):
        game.load(tmp_path / "heap")
        game.step(ticks_before)
        game.world.kill(floor)
        game.step(30)
        assert all(velocity.y > 100 for _, velocity in game.world.query(Velocity))


def test_links_that_overlap_are_parted_as_usual_when_their_hinge_is_cut_after_a_load(tmp_path):
    straight, loaded = Game(), Game()
    world = straight.world
    post = world.spawn(Position(), Body(Box(10, 10), mass=0))
    first, second = (world.spawn(Position(x, 1), Body(Box(12, 3))) for x in (6, 18))
    cut = world.spawn(Hinge(first, post, anchor_a=(-6, 0)))
    world.spawn(Hinge(second, first, anchor_a=(-6, 0)))
    straight.step(3)
    straight.save(tmp_path / "save")
    loaded.load(tmp_path / "save")
    places = []
    for game in straight, loaded:
        game.world.kill(cut)
        game.step(12)
        places.append([at for each in (first, second) for at in game.world.get(each, Position).xy])
    assert places[0][0] > 8
    assert places[1] == pytest.approx(places[0], abs=0.01)
