"""Hold a key to run time backwards. Shared by the demos that keep a history."""

from tickwork import Canvas, Draw, Game, Input, RoomLeft, World

HINT = "Rewind: hold Backspace or pad X"


def offer_rewind(game: Game) -> None:
    """Add the control and its sign to a game that was made with `rewind=`."""
    rewinding = False  # only for the picture: as state, each step back would undo it

    def rewind(world: World, keys: Input) -> None:
        nonlocal rewinding
        if rewinding := keys.held("rewind"):
            # Stop at the tick after a menu closed, or it would open again.
            game.rewind(0 if world.events(RoomLeft) else 1)

    def sign(canvas: Canvas) -> None:
        if rewinding:
            x, y = game.size[0] / 2, 100
            canvas.rect((0, 0, *game.size), "#5fe0ff", width=4)
            canvas.rect((x - 100, y - 24, 200, 48), "#070813d8", radius=12)
            for tip in (x - 82, x - 64):
                canvas.polygon([(tip, y), (tip + 18, y - 12), (tip + 18, y + 12)], "#5fe0ff")
            canvas.text("REWIND", (x - 32, y - 13), size=28)

    game.resource(Input).bind("rewind", "backspace", "pad_x")
    game.add_system(rewind)
    game.add_system(sign, after=Draw)
