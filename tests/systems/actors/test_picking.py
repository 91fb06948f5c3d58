"""The pointer finds what the renderer shows."""

import numpy as np
import pygame
import pytest

import tickwork as tw
from tickwork.testing import Script, play


def hovered(game, x, y):
    play(game, Script().point(x, y).wait(1))
    return next((entity for entity, actor in game.world.query(tw.Actor) if actor.hovered), None)


@pytest.mark.parametrize("seed", range(6))
def test_the_hovered_actor_is_the_one_drawn_there(seed):
    chance = np.random.default_rng(seed)
    game = tw.Game(size=(120, 90), renderer="sdl", pixel_art=True, y_sort=seed != 3)
    art = pygame.Surface((24, 16), pygame.SRCALPHA)
    art.fill("white", (0, 0, 8, 16))
    art.fill("white", (0, 10, 24, 6))
    game.assets.add("ell", art)
    camera, owners = game.resource(tw.Camera), {(0, 0, 0): None}
    camera.x, camera.y, camera.zoom = 80, 30, (1, 2, 1.5)[seed % 3]
    camera.clip = (10, 10, 90, 70) if seed == 4 else None
    extras = [tw.Overlay(), tw.Parallax(0.3, 0.6), tw.ClipRect(0, 0, 60, 90), (), (), ()]
    for n, extra in enumerate([*extras, *extras, tw.Parallax(0.5, 1, repeat_x=True)]):
        colour, flips = (10 + 15 * n, 0, 0), chance.random(2) < 0.5
        look = {"fill": colour, "flip_x": flips[0], "flip_y": flips[1], "anchor": chance.random(2)}
        look["scale"] = chance.uniform(1, 1.6)
        sprite = tw.Sprite.disc(9, **look) if n == 5 else tw.Sprite("ell", **look)
        angle = chance.integers(360) * (n % 3 > 0) * (n < 12)
        at = tw.Position(*chance.uniform((45, 5), (115, 60)), z=n % 2, angle=angle)
        owners[colour] = game.world.spawn(tw.Actor("it"), sprite, at, extra)
    page, seen = pygame.surfarray.array3d(game.screenshot()), set()
    for x in range(2, 118, 5):
        for y in range(2, 88, 6):
            if (page[x - 2 : x + 3, y - 2 : y + 3] == page[x, y]).all():  # edges are rounded
                seen.add(drawn := owners[tuple(page[x, y])])
                assert hovered(game, x, y) == drawn, (x, y)
    assert len(seen) >= 5


def test_a_pixel_is_picked_exactly_and_faint_ones_are_not():
    game, art = tw.Game(), pygame.Surface((4, 4), pygame.SRCALPHA)
    art.fill((0, 0, 0, 127))
    art.set_at((1, 2), (0, 0, 0, 128))
    game.assets.add("dot", art)
    game.world.spawn(tw.Actor("dot"), tw.Sprite("dot", anchor=(0, 0)), tw.Position(10, 10))
    assert [(x, y) for x in range(9, 15) for y in range(9, 15) if hovered(game, x, y)] == [(11, 12)]


def test_the_unseen_and_the_unclickable_let_the_pointer_through():
    game = tw.Game()

    def put(z, actor, **look):
        return game.world.spawn(actor, tw.Position(50, 50, z=z), tw.Sprite.box(9, 9, **look))

    back = put(0, tw.Actor("back"))
    put(1, tw.Actor("scenery", clickable=False))
    put(2, tw.Actor("hidden"), visible=False)
    put(3, tw.Actor("faded"), alpha=0)
    assert hovered(game, 50, 50) == back
    door = put(4, tw.Actor("door", hotspot=True), visible=False)
    assert hovered(game, 50, 50) == door


def test_a_polygon_is_picked_within_its_edge_even_if_hollow():
    game = tw.Game()
    look = tw.Sprite.polygon([(40, 0), (-20, 30), (0, 0), (-20, -30)], outline=1, flip_x=True)
    ship = game.world.spawn(tw.Actor("ship"), look, tw.Position(100, 100, angle=90))
    spots = (100, 85), (100, 110), (125, 70), (122, 111)  # body, notch, beside the nose, wing
    assert [hovered(game, *spot) for spot in spots] == [ship, None, None, ship]


@pytest.mark.parametrize("options", [{}, {"align": "right"}, {"anchor": (0.5, 1), "width": 30}])
def test_a_text_is_picked_by_the_box_round_its_letters(options):
    game = tw.Game(size=(120, 90), renderer="sdl")
    game.resource(tw.Camera).x = 500
    text = tw.Text("UN DO", **options)
    button = game.world.spawn(tw.Actor("undo"), tw.Position(60, 45), text, tw.Overlay())
    xs, ys = pygame.surfarray.array3d(game.screenshot()).any(axis=2).nonzero()
    ink = pygame.Rect(xs.min(), ys.min(), np.ptp(xs), np.ptp(ys))
    assert {hovered(game, *at) for at in (ink.topleft, ink.center, ink.bottomright)} == {button}
    far = ink.inflate(24, 24)
    assert {hovered(game, *at) for at in (far.midtop, far.midleft, far.midright)} == {None}
    game.world.get(button, tw.Text).visible = False
    assert hovered(game, *ink.center) is None


@pytest.mark.parametrize(
    "shape",
    [
        tw.Box(14, 6, offset=(3, 1)),
        tw.Circle(7, offset=(-2, 0)),
        tw.Polygon([(0, 0), (9, -7), (2, 9), (-9, -6)], offset=(1, 1)),
    ],
)
def test_a_hitbox_is_picked_where_physics_finds_it(shape):
    game = tw.Game()
    game.world.spawn(tw.Actor("it"), tw.Position(20, 20, angle=25), tw.Hitbox(shape))
    places = [(x, y) for x in range(8, 33, 2) for y in range(8, 33, 2)]
    inside = [(x, y) for x, y in places if game.resource(tw.Physics).at((x + 0.5, y + 0.5))]
    assert [at for at in places if hovered(game, *at)] == inside != []


def test_sprites_texts_and_hitboxes_share_one_order():
    game, wide = tw.Game(), tw.Hitbox(tw.Box(99, 99))
    looks = (tw.Sprite.box(20, 20), wide), tw.Text("word"), wide, tw.Sprite.box(20, 20)
    actors = [
        game.world.spawn(tw.Actor("it"), tw.Position(50, 50, z=-n), look)
        for n, look in enumerate(looks)
    ]
    assert hovered(game, 10, 10) == actors[2]  # a sprite's own hitbox does not count
    for actor in actors:
        assert hovered(game, 53, 53) == actor
        game.world.get(actor, tw.Actor).clickable = False
