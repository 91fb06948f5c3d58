"""The title and the pause menu of bricks: rooms that are pushed over the frozen court."""

from tickwork import Choices, Chosen, Game, Input, SaveError, Saves, Time, World, ui

MENUS = {  # by room: the heading and the choices
    "title": ("BRICKS", ("Play", "Load", "Quit")),
    "pause": ("PAUSED", ("Resume", "Restart", "Save", "Load", "Quit")),
}
HINT = "Arrows and Enter, mouse or pad"
SLOT = "match"


class Restart:
    """An event for the court: begin a new match."""


def show(game: Game, room: str) -> None:
    title, options = MENUS[room]
    game.room(room).clear()
    game.room(room).spawn(Choices(options, title=title, note=HINT, keep=True, cancel=False))
    game.push(room)


def greet(game: Game, time: Time) -> None:
    if time.tick == 0:  # the first tick lays the wall that the title stands over
        show(game, "title")


def pause(game: Game, keys: Input, time: Time) -> None:
    if keys.pressed("pause") and time.tick > 0:
        show(game, "pause")


def answer(game: Game, world: World, keys: Input) -> None:
    if chosen := world.events(Chosen):
        act(game, chosen[0].option, world.get(chosen[0].entity, Choices))
    elif keys.pressed("pause", "pad_b"):
        game.pop()


def act(game: Game, choice: str, menu: Choices) -> None:
    try:
        match choice:
            case "Play" | "Resume":
                game.pop()
            case "Restart":
                game.room("main").emit(Restart())
                game.pop()
            case "Save":
                # The menu is saved too, so a load comes back to it, ready to resume.
                game.resource(Saves).save(SLOT)
                menu.index, menu.note = 0, "This is your saved match"
            case "Load":
                game.resource(Saves).load(SLOT)
            case "Quit":
                game.quit()
    except SaveError:
        menu.note = "The match could not be saved" if choice == "Save" else "No match to load"


def add_menus(game: Game, *, title: bool) -> None:
    game.resource(Input).bind("pause", "escape", "p", "pad_start")
    game.add_resource(ui.Theme(size=24, ink="white", paper="#0d0a24f4", accent="#ffd35c"))
    game.add_system(pause)
    if title:
        game.add_system(greet)
    for room in MENUS:
        game.add_system(answer, room=room)
