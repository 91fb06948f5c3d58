"""What a type is called where it must outlive the process."""

PREFIX = "tickwork."


def is_built_in(cls: type) -> bool:
    """Whether a type is the engine's, which a demo's or a benchmark's are not."""
    module = cls.__module__
    return module.startswith(PREFIX) and not module.startswith(("tickwork.demos", "tickwork.cli"))


def name_of(cls: type) -> str:
    """A type's name in a save: no module, so that it can move. The engine's are set apart."""
    return PREFIX + cls.__name__ if is_built_in(cls) else cls.__name__
