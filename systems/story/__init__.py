"""Text boxes, choices and cutscenes."""

from tickwork.components import Choices, Chosen, Cutscene, CutsceneEnded, Dismissed, TextBox
from tickwork.plugin.hooks import Hooks
from tickwork.plugin.protocols import GameLike
from tickwork.plugin.rules import Rules
from tickwork.render.scene import Scene, Source, having


def story(game: GameLike) -> None:
    """The plugin for `TextBox`, `Choices` and `Cutscene`."""
    rules = game.resource(Rules)
    game.resource(Hooks).forwarded += Chosen, Dismissed, CutsceneEnded
    game.resource(Scene).add_source(_boxes, when=having(TextBox, Choices))

    @rules.on_first(TextBox, Choices)
    def load_boxes() -> None:
        from tickwork.systems.story.boxes import claim_for_boxes, work_boxes

        rules.add(claim_for_boxes, work_boxes, needs=(TextBox, Choices))

    @rules.on_first(Cutscene)
    def load_cutscenes() -> None:
        from tickwork.systems.story.cutscenes import play_cutscenes

        rules.add(play_cutscenes, needs=Cutscene)


def _boxes(scene: Scene) -> Source:
    from tickwork.systems.story.source import Boxes

    return Boxes(scene)
