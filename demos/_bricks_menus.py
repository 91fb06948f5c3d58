"""The title and the pause menu of bricks: rooms that are pushed over the frozen court."""

from dataclasses import dataclass

from pygame import Rect

from tickwork import Canvas, Draw, Game, Input, SaveError, Saves, Time, World

MENUS = {  # by room: the heading and the choices
    "title": ("BRICKS", ("Play", "Load", "Quit")),
    "pause": ("PAUSED", ("Resume", "Restart", "Save", "Load", "Quit")),
}
SLOT = "match"


class Restart:
    """An event for the court: begin a new match."""


@dataclass
class Menu:
    row: int = 0
    pointer: tuple[float, float] = (0, 0)  # where the mouse last was: it chooses only when it moves
    note: str = ""


def button(row: int) -> Rect:
    return Rect(290, 250 + 46 * row, 220, 40)


def show(game: Game, room: str) -> None:
    game.add_resource(Menu(pointer=game.resource(Input).screen_pointer))
    game.push(room)


def greet(game: Game, time: Time) -> None:
    if time.tick == 0:  # the first tick lays the wall that the title stands over
        show(game, "title")


def pause(game: Game, keys: Input, time: Time) -> None:
    if keys.pressed("pause") and time.tick > 0:
        show(game, "pause")


def navigate(game: Game, world: World, keys: Input, menu: Menu) -> None:
    _, choices = MENUS[world.name]
    menu.row = (menu.row + keys.pressed("down") - keys.pressed("up")) % len(choices)
    pointer, clicked = keys.screen_pointer, keys.pressed("mouse_left")
    under = [row for row in range(len(choices)) if button(row).collidepoint(pointer)]
    if under and (clicked or pointer != menu.pointer):
        menu.row = under[0]
    menu.pointer = pointer
    if keys.pressed("choose") or (clicked and under):
        act(game, choices[menu.row], menu)
    elif keys.pressed("pause", "pad_b"):
        game.pop()


def act(game: Game, choice: str, menu: Menu) -> None:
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
                menu.row, menu.note = 0, "This is your saved match"
            case "Load":
                game.resource(Saves).load(SLOT)
            case "Quit":
                game.quit()
    except SaveError:
        menu.note = "The match could not be saved" if choice == "Save" else "No match to load"


def paint(world: World, canvas: Canvas, menu: Menu) -> None:
    heading, choices = MENUS[world.name]
    foot = button(len(choices)).top
    canvas.rect((240, 150, 320, foot - 110), "#0d0a24f4", radius=18)
    canvas.text(heading, (400, 176), "#ff5f9e", size=52, align="centre")
    for row, choice in enumerate(choices):
        area, chosen = button(row), row == menu.row
        canvas.rect(area, "#ffd35c" if chosen else "#262050", radius=10)
        ink = "#0d0a24" if chosen else "white"
        canvas.text(choice, (400, area.top + 9), ink, size=22, align="centre")
    note = menu.note or "Arrows and Enter, mouse or pad"
    canvas.text(
        note, (400, foot + 8), "#7be88a" if menu.note else "#9c94d6", size=15, align="centre"
    )


def add_menus(game: Game, *, title: bool) -> None:
    keys = game.resource(Input)
    keys.bind("up", "up", "w", "pad_up", "pad_stick_up")
    keys.bind("down", "down", "s", "pad_down", "pad_stick_down")
    keys.bind("choose", "enter", "space", "pad_a")
    keys.bind("pause", "escape", "p", "pad_start")
    game.register(Menu, Restart)
    game.add_resource(Menu())
    game.add_system(pause)
    if title:
        game.add_system(greet)
    for room in MENUS:
        game.add_system(navigate, room=room)
        game.add_system(paint, after=Draw, room=room)
