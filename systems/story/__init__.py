"""Text boxes, choices and cutscenes."""

from tickwork.components import Choices, Chosen, Cutscene, CutsceneEnded, Dismissed, TextBox
from tickwork.plugin.hooks import Hooks
from tickwork.plugin.protocols import GameLike
from tickwork.plugin.rules import Rules


def story(game: GameLike) -> None:
    """The plugin for `TextBox`, `Choices` and `Cutscene`."""
    rules = game.resource(Rules)
    game.resource(Hooks).forwarded += Chosen, Dismissed, CutsceneEnded

    @rules.on_first(TextBox, Choices)
    def load_boxes() -> None:
        from tickwork.systems.story.boxes import paint_boxes, work_boxes

        rules.add(work_boxes, paint_boxes, needs=(TextBox, Choices))

    @rules.on_first(Cutscene)
    def load_cutscenes() -> None:
        from tickwork.systems.story.cutscenes import play_cutscenes

        rules.add(play_cutscenes, needs=Cutscene)
