"""`Translations`: the game's text in other languages."""

from collections.abc import Callable, Mapping

from tickwork.core import checks
from tickwork.core.errors import BadType, BadValue
from tickwork.ecs.resources import provided


@provided("game.resource(ui.Translations)")
class Translations:
    """Gives widgets, tooltips and boxes their text in the language of `Preferences.language`.

    Like an asset it is not saved, so fill it in `build`.
    """

    def __init__(self, language: Callable[[], str]) -> None:
        self.names: dict[str, str] = {}
        """What `ui.options()` calls each language, such as `{"": "English", "fr": "Français"}`."""
        self._language = language
        self._tables: dict[str, dict[str, str]] = {}
        self._revision = 0

    @property
    def languages(self) -> tuple[str, ...]:
        """The languages that have been added, in order. The game's own is "", and is not listed."""
        return tuple(self._tables)

    def add(self, language: str, words: Mapping[str, str]) -> None:
        """Add to a language: each key is text as the game has it, and its value the translation."""
        if not checks.text("a language", language):
            raise BadValue('a language needs a name, such as "fr"')
        if not isinstance(words, Mapping):
            raise BadType(f"the words of {language!r} must be {{text: translation}}, not {words!r}")
        checked = {
            checks.text("a text", text): checks.text(f"the translation of {text!r}", translation)
            for text, translation in words.items()
        }
        self._tables.setdefault(language, {}).update(checked)
        self._revision += 1

    def translate(self, text: str) -> str:
        """Text in the player's language, or as it is if there is no translation."""
        words = self._tables.get(self._language())
        return words.get(text, text) if words else text
