"""How the sheets are cut up, and the look of the menus."""

from tickwork import Cursor, Frames, Game, ui

from .run import HALLS, TILE

FONT, SMALL, LARGE = "font", 10, 20
GOLD, FAINT = "#ffd060", "#a098c0"

WALK = {"walk": Frames(range(4), seconds=0.12)}
MAGE = {"idle": Frames([0, 1], seconds=0.45), "run": Frames(range(2, 6), seconds=0.09)}
LOOP = {"loop": Frames(range(6), seconds=0.09)}
BLINK = {"loop": Frames([0, 1], seconds=0.12)}
SHEETS: dict[str, tuple[tuple[int, int], dict[str, Frames]]] = {
    **{hall.sheet: ((TILE, TILE), {}) for hall in HALLS},
    **dict.fromkeys(("amber", "azure"), ((24, 26), MAGE)),
    **dict.fromkeys(("slime", "bat", "skeleton", "bomber", "cultist"), ((24, 24), WALK)),
    "golem": ((40, 40), {"walk": Frames(range(4), seconds=0.2)}),
    "warden": ((72, 80), WALK),
    "beacon": ((40, 60), {"loop": Frames(range(1, 7), seconds=0.08)}),
    "torch": ((12, 24), LOOP),
    **dict.fromkeys(("portal", "rift"), ((56, 44), LOOP)),
    "pool": ((80, 48), {"loop": Frames(range(6), seconds=0.25)}),
    "shard": ((7, 7), {"loop": Frames([0, 1], seconds=[0.5, 0.1])}),
    "orb": ((8, 8), BLINK),
    "hex": ((10, 10), BLINK),
    "shade": ((TILE, TILE), {}),
    "glowing": ((28, 28), {}),
    "litter": ((16, 16), {}),
    "heart": ((10, 10), {}),
    "perks": ((24, 24), {}),
    "button": ((24, 24), {}),
    "chart": ((2, 2), {}),
}


def art(game: Game) -> None:
    for name, (cell, animations) in SHEETS.items():
        game.assets.add_sheet(name, f"{name}.png", cell=cell, animations=animations)
    letters = "".join(map(chr, range(32, 127)))
    game.assets.add_bitmap_font(
        FONT, "font.png", cell=(6, SMALL), characters=letters, proportional=True, baseline=8
    )
    theme = ui.Theme(font=FONT, size=SMALL, accent=GOLD, paper="#161126", padding=10, gap=4)
    theme.panel_image, theme.button_image, theme.borders = "panel", "button", 8
    theme.move_sound, theme.press_sound = "tick", "chime"
    game.add_resource(theme)
    cursor = game.resource(Cursor)
    cursor.image, cursor.anchor = "sight", (0.5, 0.5)
