"""Refusing what is given to `Game.add_plugin` by mistake."""

import inspect

from tickwork.core.errors import BadType
from tickwork.ecs.wiring import name_of


def check_plugin(plugin: object) -> None:
    """Raise unless calling it with the game would run it."""
    name = name_of(plugin)
    if isinstance(plugin, type):  # it might take the game for its first option, and do nothing
        raise BadType(f"{name} is a class, where a plugin belongs: write {name}()")
    if not callable(plugin):
        raise BadType(f"a plugin is a function that takes the game, not {plugin!r}")
    if inspect.isgeneratorfunction(plugin) or inspect.iscoroutinefunction(plugin):
        raise BadType(f"{name} would never run: a plugin cannot be a generator or a coroutine")
    try:
        inspect.signature(plugin).bind(None)
    except TypeError as error:
        raise BadType(f"the plugin {name} must take the game and nothing else: {error}") from None
