"""What `tickwork.ui` needs before it is imported."""

from tickwork.ecs.watched import Watched


class Element(Watched):
    """The base of widgets and tooltips. The plugin loads when it meets the first."""
