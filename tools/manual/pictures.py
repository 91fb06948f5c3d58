"""Draw the manual's pictures by running its own examples: `python tools/manual/pictures.py [NAME]`.

A recipe's picture is its game. A guide's is a small scene, made here.
"""

import contextlib
import runpy
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import pygame
from PIL import Image

import tickwork as tw
from tickwork import ui
from tickwork.testing import Script, play

ROOT = Path(__file__).resolve().parents[2]
PAGES = runpy.run_path(str(ROOT / "tests/fixtures/manual_pages.py"))
NAVY = "#262b44"


@contextlib.contextmanager
def example(page: str, blocks: int | None = None) -> Iterator[dict[str, Any]]:
    """The names that a page's first blocks define, in a folder with the page's files."""
    path = ROOT / "docs" / f"{page}.md"
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        PAGES["write_files"](path, Path(folder))
        Path("example.py").write_text("\n".join(PAGES["examples"](path)[:blocks]), encoding="utf-8")
        yield runpy.run_path(str(Path("example.py").resolve()))


def recipe(name: str, *scripts: Script, width: int | None = None) -> pygame.Surface:
    """The recipe's game after each script, side by side."""
    with example(f"recipes/{name}") as names:
        game = names["build"]()
        size = (width, width * 9 // 16) if width else game.size
        sheet = pygame.Surface((size[0] * len(scripts), size[1]))
        for number, script in enumerate(scripts):
            sheet.blit(play(game, script).screenshot(size=size), (number * size[0], 0))
        return sheet


def asteroids() -> pygame.Surface:
    game: tw.Game = runpy.run_path(str(ROOT / "docs/asteroids.py"))["build"]()
    battle = Script().tap("enter").hold("fire", "left", ticks=200).hold("fire", "up", ticks=22)
    return play(game, battle).screenshot()


def menu() -> pygame.Surface:
    with example("widgets", blocks=1) as names:
        game: tw.Game = names["game"]
        game.background = NAVY
        return play(game, Script().wait(2)).screenshot()


def caption(game: tw.Game, text: str, x: float, y: float) -> None:
    game.world.spawn(tw.Position(x, y), tw.Text(text, size=14, colour="lightgrey", align="centre"))


def eases() -> pygame.Surface:
    """Each curve is the path of an entity that moves right steadily while its y fades."""
    game = tw.Game(size=(700, 170), background=NAVY)
    paths: dict[int, list[tuple[float, float]]] = {}
    names: tuple[Any, ...] = "linear", "smooth", "in", "out", "back", "bounce", "elastic"
    for number, ease in enumerate(names):
        dot = game.world.spawn(tw.Position(12 + 100 * number, 130), tw.Velocity(76, 0))
        game.world.spawn(tw.Fade(tw.Position, "y", 50, entity=dot, seconds=1, ease=ease))
        game.world.spawn(tw.Position(50 + 100 * number, 90, z=-1), tw.Sprite.box(76, 80, "#3a4466"))
        caption(game, ease, 50 + 100 * number, 140)
        paths[dot] = []
    for _ in range(61):
        for dot, path in paths.items():
            at = game.world.get(dot, tw.Position)
            path.append((at.x, at.y))
        game.step()
    for path in paths.values():
        game.world.spawn(tw.Position(), tw.Stroke(path, "gold"))
    return game.screenshot()


def text() -> pygame.Surface:
    game = tw.Game(size=(640, 130), background=NAVY)
    rules = "Deal [tomato][b]6[/][/] damage to [i]all[/] foes, then draw a [gold]card[/]."
    for x, words in (
        (24, tw.Text("Score 1200", size=28)),
        (230, tw.Text("-128", size=40, colour="gold", outline=3, shadow=(2, 4))),
        (380, tw.Text(rules, size=20, markup=True, width=240)),
    ):
        words.anchor = 0, 0.5
        game.world.spawn(tw.Position(x, 52), words)
    for x, label in (98, "plain"), (275, "outline and shadow"), (490, "markup and width"):
        caption(game, label, x, 100)
    return game.screenshot()


def lines() -> pygame.Surface:
    game = tw.Game(size=(640, 170), background=NAVY)
    bolt = [(0, 0), (50, -45), (80, 10), (140, -50), (165, 0), (220, -35)]
    game.world.spawn(tw.Position(40, 95), tw.Stroke(bolt, "tomato", width=6))
    comet = game.world.spawn(
        tw.Position(340, 125), tw.Velocity(260, -340), tw.Sprite.disc(8), tw.Trail(1, "skyblue")
    )
    game.world.get(comet, tw.Trail).width = 14
    for _ in range(58):
        game.world.get(comet, tw.Velocity).y += 10
        game.step()
    caption(game, "Stroke", 150, 140)
    caption(game, "Trail", 480, 140)
    return game.screenshot()


def groups() -> pygame.Surface:
    with example("groups", blocks=1) as names:
        game = tw.Game(size=(640, 220), background=NAVY)
        looks = {
            "Group()": (tw.Position(90, 100), tw.Group()),
            "scale=0.6": (tw.Position(240, 100), tw.Group(scale=0.6)),
            "alpha=0.4": (tw.Position(390, 100), tw.Group(alpha=0.4)),
            "angle=15": (tw.Position(545, 100, angle=15), tw.Group()),
        }
        for label, (place, group) in looks.items():
            game.world.spawn(names["card"]("Strike"), place, group)
            caption(game, label, place.x, 190)
        return game.screenshot()


def story() -> pygame.Surface:
    sheet = pygame.Surface((720, 200))
    boxes = (
        tw.TextBox("Is anybody there? I heard the clock strike.", speaker="Ada", speed=0),
        tw.Choices(["Knock", "Try the key", "Leave"], title="The door is locked"),
    )
    for number, box in enumerate(boxes):
        game = tw.Game(size=(360, 200), background="#3a4466")
        game.add_resource(ui.Theme(size=15))
        game.world.spawn(box)
        game.step(2)
        sheet.blit(game.screenshot(), (360 * number, 0))
    return sheet


START = Script().wait(1)
RECIPES = {
    "split-screen": Script().hold("right", ticks=5),
    "minimap": START,
    "health-bar": Script().tap("space").tap("space").wait(1),
    "sword-swing": Script().tap("space").wait(6),
    "dash": Script().wait(2).hold("space", ticks=18).tap("shift").wait(11),
    "chasing": Script().wait(165),
    "translation": Script().use("Language").wait(2),
}
PICTURES: dict[str, Callable[[], pygame.Surface]] = {
    **{name: partial(recipe, name, script) for name, script in RECIPES.items()},
    "options": partial(recipe, "options-screen", Script().tap("escape").wait(2)),
    "shader": partial(recipe, "shader", *[Script().tap("space").wait(20)] * 2),
    "day-and-night": partial(
        recipe, "day-and-night", START, Script().wait(410), Script().wait(310), width=240
    ),
    **{draw.__name__: draw for draw in (asteroids, menu, eases, text, lines, groups, story)},
}

if __name__ == "__main__":
    for name in sys.argv[1:] or PICTURES:
        surface = PICTURES[name]()
        image = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
        image.quantize().save(ROOT / "docs" / "pictures" / f"{name}.png", optimize=True)
