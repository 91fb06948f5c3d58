"""How the cost grows with the scene: Tickwork against itself on a smaller one."""

from collections.abc import Callable
from dataclasses import replace

from tickwork import Position, Sprite
from tickwork.testing.peers import stage
from tickwork.testing.peers.entities import our_move
from tickwork.testing.peers.race import Race, Side, State
from tickwork.testing.peers.sprites import our_swarm, swarm_game
from tickwork.testing.peers.stage import HEIGHT, WIDTH
from tickwork.testing.peers.workload import Renderer, Target


def _tenfold(
    name: str, what: str, build: Callable[[int, Renderer], Side], count: int, renderer: Renderer
) -> Race:
    def first(side: Side, few: int) -> Side:
        """The large scene begins with the small one's entities, which must fare the same."""

        def state() -> State:
            return {part: a[:few] for part, a in side.state().items() if part != "picture"}

        return replace(side, state=state)

    return Race(
        name=name,
        scene=f"{{count}} entities in {what}, against a tenth as many",
        peer="a tenth",
        count=count,
        renderer=renderer,
        target=Target(13, "cost"),
        ours=lambda count, renderer: first(build(count, renderer), count // 10),
        theirs=lambda count: first(build(count // 10, renderer), count // 10),
    )


def _offscreen(name: str, renderer: Renderer) -> Race:
    def build(count: int, hidden: int) -> Side:
        game = swarm_game(count // 100, renderer, spare=hidden)
        ids = game.world.spawn_many(hidden, Position(), Sprite("jelly"))
        with game.world.columns(Position, entities=ids) as (p,):
            p.x, p.y = stage.scatter(hidden, (2 * WIDTH, 9 * WIDTH), (0, 9 * HEIGHT))
        return Side(
            lambda: game.step(draw=True), lambda: {"picture": stage.pixels(game.screenshot())}
        )

    return Race(
        name=name,
        scene="a small swarm with {count} more sprites off screen, against the swarm alone",
        peer="without",
        count=100_000,
        renderer=renderer,
        target=Target(2 if renderer == "compiled" else None, "cost"),
        ours=lambda count, _: build(count, count),
        theirs=lambda count: build(count, 0),
    )


WORKLOADS = (
    _tenfold("grow-move-100k", "move", our_move, 100_000, "compiled"),
    _tenfold("grow-move-1m", "move", our_move, 1_000_000, "compiled"),
    _tenfold("grow-move-1m-numpy", "move", our_move, 1_000_000, "sdl"),
    _tenfold("grow-swarm", "swarm", our_swarm, 200_000, "compiled"),
    _offscreen("offscreen", "compiled"),
    _offscreen("offscreen-sdl", "sdl"),
)
