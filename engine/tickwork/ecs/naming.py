"""What a type is called where it must outlive the process."""

PREFIX = "tickwork."
_GAMES = "tickwork.demos", "tickwork.cli", "tickwork.testing.peers", "tickwork.devtools.preview"
"""The parts of the package that are games."""


def is_built_in(cls: type) -> bool:
    """Whether a type is the engine's, which a demo's or a benchmark's are not."""
    return is_engine_module(cls.__module__)


def is_engine_module(module: str) -> bool:
    """Whether a module is the engine's, rather than a game's."""
    return module.startswith(PREFIX) and not module.startswith(_GAMES)


def name_of(cls: type) -> str:
    """A type's name in a save: no module, so that it can move. The engine's are set apart."""
    return PREFIX + cls.__name__ if is_built_in(cls) else cls.__name__
