"""What a tick asks of the devices. None of it is state, and without a window nothing acts on it."""

from collections.abc import Callable

from tickwork.core.checks import Area


class Feedback:
    """`Input` writes it, and the window's devices read it after each tick."""

    def __init__(self) -> None:
        self.typing = False
        """Whether the game has asked for text, which turns the input method on."""
        self.typing_at: Area | None = None
        """Where that text shows, in screen pixels."""
        self.rumbles: dict[str, tuple[float, float]] = {}
        """The strength and the seconds for a pad, by the prefix of its controls."""
        self.copied: str | None = None
        """Text on its way to the system's clipboard. With no window it stays here."""
        self.system_clipboard: Callable[[], str] | None = None

    def clipboard(self) -> str:
        """What a paste would give."""
        return self.system_clipboard() if self.system_clipboard else self.copied or ""
