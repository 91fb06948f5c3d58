"""Widgets: menus, dialogs and HUDs, as components that `Children` nests."""

from tickwork.components.ui import (
    Button,
    Changed,
    Choice,
    Column,
    Control,
    Grid,
    Image,
    Label,
    Modal,
    Panel,
    Pressed,
    Progress,
    Row,
    Scroll,
    Slider,
    Spacer,
    Tabs,
    Theme,
    Toggle,
    Tooltip,
    Widget,
)
from tickwork.components.ui.painter import Painter
from tickwork.components.ui.style import Style
from tickwork.components.ui.widget import Touch
from tickwork.systems.ui.queries import dialog, find, focus, focused, rect
from tickwork.systems.ui.translations import Translations

__all__ = [
    "Button",
    "Changed",
    "Choice",
    "Column",
    "Control",
    "Grid",
    "Image",
    "Label",
    "Modal",
    "Painter",
    "Panel",
    "Pressed",
    "Progress",
    "Row",
    "Scroll",
    "Slider",
    "Spacer",
    "Style",
    "Tabs",
    "Theme",
    "Toggle",
    "Tooltip",
    "Touch",
    "Translations",
    "Widget",
    "dialog",
    "find",
    "focus",
    "focused",
    "rect",
]
