"""The widgets, which save as `tickwork.ui.NAME`. Nothing imports them until a game does."""

from tickwork.components.ui.containers import Column, Grid, Modal, Panel, Row, Scroll, Spacer, Tabs
from tickwork.components.ui.controls import Button, Choice, Slider, Toggle
from tickwork.components.ui.displays import Image, Label, Progress, Tooltip
from tickwork.components.ui.field import Field, Submitted
from tickwork.components.ui.options import OptionRows, OptionsScreen
from tickwork.components.ui.rebind import Rebind
from tickwork.components.ui.theme import Theme
from tickwork.components.ui.widget import Changed, Control, Pressed, Widget
from tickwork.ecs.naming import set_namespace

__all__ = [
    "Button",
    "Changed",
    "Choice",
    "Column",
    "Control",
    "Field",
    "Grid",
    "Image",
    "Label",
    "Modal",
    "OptionRows",
    "OptionsScreen",
    "Panel",
    "Pressed",
    "Progress",
    "Rebind",
    "Row",
    "Scroll",
    "Slider",
    "Spacer",
    "Submitted",
    "Tabs",
    "Theme",
    "Toggle",
    "Tooltip",
    "Widget",
]

SAVED: list[type] = [globals()[name] for name in __all__]
set_namespace(SAVED, "tickwork.ui")
