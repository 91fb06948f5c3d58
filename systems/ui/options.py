"""`ui.options()`: a ready screen for the player's `Preferences`."""

from collections.abc import Iterable, Mapping

from tickwork.components import Children, Dismissed, Preferences
from tickwork.components.attachments.descendants import with_children
from tickwork.components.ui import (
    Button,
    Choice,
    Column,
    Label,
    Modal,
    Panel,
    Pressed,
    Rebind,
    Scroll,
    Slider,
    Toggle,
    Widget,
)
from tickwork.components.ui.options import OptionRows, OptionsScreen
from tickwork.components.values.names import names
from tickwork.core import checks
from tickwork.ecs.bundles import Bundle
from tickwork.ecs.resources import Resources
from tickwork.ecs.table import Table
from tickwork.ecs.world import World
from tickwork.input.input import Input
from tickwork.plugin.protocols import GameLike, RoomsLike
from tickwork.systems.ui.screen import screen_of
from tickwork.systems.ui.translations import Translations

_BACK, _RESET = "Back", "Reset controls"


def options(
    *rows: Bundle | Widget, actions: Iterable[str] | Mapping[str, str] | None = None
) -> Bundle:
    """A screen for volumes, fullscreen, language and controls, to spawn in a room that is pushed.

    `rows` are the game's own widgets, which follow the fullscreen switch. `actions` are those that
    the player may rebind, or a label for each: by default all, labelled with their names.

    Its Back button, Escape and B pop the room. Where it is not alone in a pushed room, they kill it
    and send `Dismissed`.
    """
    offered = None
    if actions is not None:
        given = actions if isinstance(actions, Mapping) else {}
        offered = {
            action: checks.text("an action's label", given.get(action, _label(action)))
            for action in names("the actions", actions)
        }
    settings = Children(
        Slider("Volume", bind=(Preferences, "master")),
        Slider("Music", bind=(Preferences, "music")),
        Slider("Effects", bind=(Preferences, "effects")),
        Toggle("Fullscreen", bind=(Preferences, "fullscreen")),
        *rows,
        (Column(), OptionRows(offered)),
    )
    title = Label("Options", scale=1.4, align="centre")
    parts = Children(title, (Scroll(), settings), Button(_BACK))
    return OptionsScreen(), Modal(keep=True), Column(), Panel(), parts


def fill_options(world: World, keys: Input, translations: Translations) -> None:
    """List the languages and actions, which a game may add after the screen, or in a patch."""
    for entity, rows in world.query(OptionRows):
        actions = {a: _label(a) for a in keys.bindings} if rows.actions is None else rows.actions
        languages = translations.languages
        if rows.filled == (wanted := (languages, tuple(actions))):
            continue
        rows.filled, made = wanted, list[Widget]()
        if languages:
            choices, bound = ("", *languages), (Preferences, "language")
            labels = [translations.names.get(each, each or "Default") for each in choices]
            made.append(Choice("Language", choices, labels=labels, bind=bound))
        if actions:
            made += [Rebind(label, action=action) for action, label in actions.items()]
            made.append(Button(_RESET))
        world.kill(list(world.children(entity)))
        world.add(entity, Children(*made))


def answer_options(table: Table, resources: Resources, rooms: RoomsLike, game: GameLike) -> None:
    """Act on its buttons in the tick of their press, so that no event outlasts the room's turn."""
    pending = rooms.current.events.pending
    if Pressed not in pending and Dismissed not in pending:
        return
    screen = screen_of(table)
    for root in table.select(OptionsScreen).ids.tolist():
        family = with_children(table, [root])
        pressed = [each.name for each in pending.get(Pressed, ()) if each.entity in family]
        if _RESET in pressed:
            resources[Preferences].bindings = {}
        dismissed = Dismissed(root) in pending.get(Dismissed, ())
        if not (dismissed or _BACK in pressed):
            continue
        if screen.pushed and len(screen.trees) == 1:
            if dismissed:
                pending[Dismissed].remove(Dismissed(root))
                if not pending[Dismissed]:
                    del pending[Dismissed]
            game.pop()
        else:
            if not dismissed:
                rooms.current.events.emit(Dismissed(root))
            table.kill_rows(table.rows_of(family))


def _label(action: str) -> str:
    words = action.replace("_", " ")
    return words[:1].upper() + words[1:]
