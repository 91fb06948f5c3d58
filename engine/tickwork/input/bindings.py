"""Actions: the game's bindings, the player's on top of them, and the controls behind a name."""

from collections.abc import Callable, Iterable
from itertools import chain

from tickwork.components.gameplay.preferences import Preferences, checked_bindings
from tickwork.core import checks
from tickwork.core.errors import BadType, BadValue, NotFound, suggest
from tickwork.input.layout import PHYSICAL, US, Layout
from tickwork.input.names import KEYS, NAMES, PADS, canonical, controls_named

Names = tuple[str, ...]
_AS_BUILT = "\0"


def as_built(*names: str) -> Names:
    """Names that pass over the player's bindings, so that no rebinding can break a menu."""
    return tuple(_AS_BUILT + name for name in names)


class Bindings:
    """Names are resolved once, and again when the layout or the player's bindings change."""

    def __init__(self, preferences: Callable[[], Preferences]) -> None:
        self.known: dict[str, Names] = {}
        """The controls behind each name that has been asked for."""
        self.actions: dict[str, Names] = {}
        """The names that each action is bound to now."""
        self.dead_zone = 0.2
        self._defaults: dict[str, Names] = {}
        self._preferences = preferences
        self._chosen: dict[str, Names] = {}
        self._layout = US

    def follow(self, layout: Layout) -> None:
        """Take up the keyboard's layout, and any change to `Preferences.bindings`."""
        chosen = self._preferences().bindings
        if layout is not self._layout or chosen != self._chosen:
            self._layout, self._chosen = layout, checked_bindings("Preferences.bindings", chosen)
            for action in self._defaults:
                self._settle(action)
            self.known.clear()

    def bind(self, action: str, names: Iterable[str]) -> None:
        """Give an action the game's own controls."""
        if not checks.text("an action's name", action):
            raise BadValue("an action's name cannot be empty")
        self._defaults[action] = tuple(dict.fromkeys(map(_control_name, names)))
        self._settle(action)
        self.known.clear()

    def find(self, name: str) -> Names:
        """The controls behind an action or any other name."""
        self.known[name] = found = self.resolve(name)
        return found

    def resolve(self, name: str) -> Names:
        """The same, without counting the name as one that has been asked for."""
        return self._controls(self.names(name))

    def names(self, name: str) -> Names:
        """What an action is bound to, or else the one name in its usual spelling."""
        if isinstance(name, str) and name in self.actions:
            return self.actions[name]
        if isinstance(name, str) and name.startswith(_AS_BUILT):
            return self._defaults.get(name[1:]) or (_control_name(name[1:]),)
        return (_known_name(name, "control or action", chain(NAMES, self.actions)),)

    def uses(self, control: str) -> bool:
        """Whether any action has this control."""
        return any(control in self._controls(names) for names in self.actions.values())

    def rebind(self, action: str, name: str) -> list[str]:
        """The work of `Input.rebind`."""
        if checks.text("an action's name", action) not in self.actions:
            hint = suggest(action, self.actions)
            raise NotFound(f"there is no action {action!r}; make it with keys.bind{hint}")
        name = self._for_its_pad(action, _control_name(name))
        had, wanted = self.actions[action], set(self._controls([name]))
        lost = [each for each in had if on_pad(each) == on_pad(name)]
        spare = [each for each in lost if wanted.isdisjoint(self._controls([each]))][:1]
        changes = {action: _replaced(had, lost, [name]) if lost else (*had, name)}
        for other, names in self.actions.items():
            clashing = [each for each in names if not wanted.isdisjoint(self._controls([each]))]
            if clashing and other != action and not self._meant_to_share(action, other):
                given = [self._for_its_pad(other, each) for each in spare]
                changes[other] = _replaced(names, clashing, given)
        preferences = self._preferences()
        preferences.bindings = {
            each: names
            for each, names in (preferences.bindings | changes).items()
            if names != self._defaults.get(each)  # so that a patch can still change those
        }
        self.follow(self._layout)
        return [*changes][1:]

    def _settle(self, action: str) -> None:
        """The player's choice stands, less any name that only another release knows."""
        chosen = self._chosen.get(action, self._defaults[action])
        usable = tuple(canonical(name) for name in chosen if controls_named(name))
        self.actions[action] = usable if usable or not chosen else self._defaults[action]

    def _controls(self, names: Iterable[str]) -> Names:
        found: list[str] = []
        for name in names:
            key = self._layout.get(name.removeprefix(PHYSICAL)) if PHYSICAL in name else None
            found += (key.control,) if key else NAMES[name]
        return tuple(dict.fromkeys(found))

    def _for_its_pad(self, action: str, name: str) -> str:
        """Whichever pad chose a control, it is for the pad that the game gave the action to."""
        if not on_pad(name):
            return name
        own = (each.partition("_")[0] for each in self._defaults[action] if each.startswith(PADS))
        return f"{next(own, 'pad')}_{name.partition('_')[2]}"

    def _meant_to_share(self, action: str, other: str) -> bool:
        """Actions that the game gave one control, as "jump" and "confirm", are never both live."""
        ours, theirs = (self._controls(self._defaults[each]) for each in (action, other))
        return not set(ours).isdisjoint(theirs)


def on_pad(name: str) -> bool:
    """Whether a control's name is of a pad, rather than of the keyboard or the mouse."""
    return name.startswith("pad")


def _replaced(names: Names, old: list[str], new: list[str]) -> Names:
    """With `new` where the first of `old` was, and none of those."""
    at = names.index(old[0])
    return tuple(dict.fromkeys((*names[:at], *new, *(n for n in names[at:] if n not in old))))


def _control_name(name: str) -> str:
    return _known_name(name, "key, mouse or pad control", NAMES)


def _known_name(name: object, kind: str, known: Iterable[str]) -> str:
    if not isinstance(name, str):
        hint = f"; did you mean {KEYS[name]!r}?" if type(name) is int and name in KEYS else ""
        raise BadType(f"the name of a {kind} must be a string, not {name!r}{hint}")
    if controls_named(name):
        return canonical(name)
    first, *others = (part.strip() for part in name.split("+"))
    if others and controls_named(first) and all(map(controls_named, others)):
        hint = f"; there are no chords, so write held({first!r}) and pressed({others[-1]!r})"
    elif "click" in name.lower() and not name.lower().startswith("pad"):
        side = next((side for side in ("right", "middle") if side in name.lower()), "left")
        hint = f"; did you mean 'mouse_{side}'?"
    else:
        hint = suggest(name, known)
    raise NotFound(f"there is no {kind} called {name!r}{hint}")
