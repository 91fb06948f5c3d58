"""The styles of a room, which last until a theme, the screen, the assets or the language change."""

from copy import copy

from tickwork.components.ui import Theme
from tickwork.components.ui.style import Style
from tickwork.content.asset_store import AssetStore
from tickwork.ecs.table import Table
from tickwork.plugin.protocols import GameLike
from tickwork.systems.ui.host import Host
from tickwork.systems.ui.measurer import AssetMeasurer
from tickwork.systems.ui.translations import Translations

_DEFAULT = Theme()


class Styles:
    """One style for each theme that is in use."""

    def __init__(self, host: Host) -> None:
        self._resources, self._own = host.resources, host.room.resources
        self._table = host.room.table
        self._game, self._assets = host.resources[GameLike], host.resources[AssetStore]
        self._translations: Translations = host.resources[Translations]
        self._measurer = AssetMeasurer(self._assets, self._translations)
        self._terms: tuple[object, ...] = ()
        self._made: dict[tuple[object, ...], Style] = {}
        self._usual: Style | None = None
        self.screen = self._game.size

    def current(self) -> Style:
        """The game's style. It is a new object whenever every style is."""
        words, self.screen = self._translations, self._game.size
        terms = self.screen, self._assets.revision, words._revision, words._language()
        if terms != self._terms or len(self._made) > 1024:
            self._terms, self._made = terms, {}
            self._usual = None
        theme = self._own.get(Theme) or self._resources.get(Theme) or _DEFAULT
        if self._usual is None or vars(self._usual.theme) != vars(theme):
            self._usual = self.of(theme)
        return self._usual

    def of_entity(self, entity: int) -> Style:
        """The style of an entity that is no widget: its own theme's, or else the game's."""
        usual, own = self.current(), self._table.find(entity, Theme)
        return self.of(own) if own else usual

    def of(self, theme: Theme) -> Style:
        """The style of a theme, as that now is."""
        key = tuple(vars(theme).items())
        if (style := self._made.get(key)) is None:
            style = self._made[key] = Style(copy(theme), self.screen, self._measurer)
        return style


def styles_of(table: Table) -> Styles:
    """A room's styles."""
    return table.cache(Styles, table.caches[Host])
