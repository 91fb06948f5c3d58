import pytest

from tickwork import (
    Body,
    Circle,
    Emitter,
    Game,
    Light,
    Position,
    Sprite,
    Stroke,
    Text,
    Tilemap,
    Trail,
)

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize(
    "part",
    [
        Sprite.box(2, 2),
        Text("hi"),
        Tilemap([[1]], tile_size=8),
        Body(Circle(1)),
        Stroke([(0, 0), (9, 9)]),
        Trail(),
        Light(),
        Emitter(),
    ],
)
def test_what_has_no_position_is_warned_of_once(part):
    game = Game(size=(16, 16), renderer="sdl")
    game.world.spawn(Sprite.box(2, 2, visible=False), Text("hidden", visible=False))
    entity = game.world.spawn(part, Position())
    game.step(draw=True)
    game.world.remove(entity, Position)
    with pytest.warns(UserWarning, match=f"entity {entity} has a {type(part).__name__}") as caught:
        game.step(3, draw=True)
    assert len(caught) == 1
