"""A character that runs and jumps."""

from dataclasses import KW_ONLY
from typing import ClassVar

from tickwork.components.body import Body
from tickwork.ecs.bundles import Bundle
from tickwork.ecs.fields import Index, Number, OptionalEntity, Pair
from tickwork.ecs.packed import Checked


class Platformer(Checked):
    """Steers a `Body` by `move`, `jump`, `drop` and `climb`.

    The body has its own gravity, straight down, and no friction, bounce or rotation.
    """

    _: KW_ONLY
    run_speed: Number = Number(180, low=0, high=1e5)
    """Pixels a second sideways, on the flat and on slopes alike."""
    acceleration: Number = Number(1800, low=1e-3, high=1e7)
    """Pixels a second, each second, to start and to stop. Times the mass, it is its push."""
    air_control: Number = Number(0.7, low=0, high=1)
    """The share of `acceleration`, from 0 to 1, that is left in the air."""
    jump_height: Number = Number(64, low=1, high=1e4)
    """Pixels, from 1 to 10,000, with `jump` held all the way up."""
    time_to_apex: Number = Number(0.35, low=0.05, high=60)
    """Seconds to the top of that jump, from 0.05 to 60."""
    jump_cut: Number = Number(3, low=1, high=100)
    """A factor on gravity, from 1 (every jump is full) to 100, while rising with `jump` let go."""
    max_fall_speed: Number = Number(600, low=0, high=1e5)
    """Pixels a second."""
    coyote_time: Number = Number(0.1, low=0, high=60)
    """Seconds after running off an edge in which it can still jump."""
    jump_buffer: Number = Number(0.1, low=0, high=60)
    """Seconds for which a press of `jump` waits for the ground."""
    max_slope: Number = Number(50, low=1, high=80)
    """Degrees, from 1 to 80. Anything steeper is a wall."""
    air_jumps: Index = Index(0)
    """How many more times it can jump before it lands: 1 is a double jump."""
    wall_slide: Number = Number(0, low=0, high=1e5)
    """Pixels a second at which it slips down a wall that it pushes at; 0 for no sliding."""
    wall_jump: Number = Number(0, low=0, high=1e5)
    """Pixels a second at which a jump off a wall throws it sideways; 0 for no such jump."""
    wall_jump_time: Number = Number(0.15, low=0, high=60)
    """Seconds after that jump in which `move` cannot turn it back."""
    climb_speed: Number = Number(90, low=0, high=1e5)
    """Pixels a second on a ladder."""

    move: Number = Number(0)
    """Set it: from -1, full speed left, to 1. More counts as 1."""
    jump: bool = False
    """Set it: whether the button is held. Each jump needs a new press."""
    drop: bool = False
    """Set it: whether to fall through one-way platforms."""
    climb: Number = Number(0)
    """Set it: from -1, full speed up a ladder, to 1. Anything but 0 takes hold of one."""
    stunned: Number = Number(0, low=0, high=1e5)
    """Set it: seconds without control, as after a blow. It counts down by itself."""
    suspended: bool = False
    """Set it: whether `Velocity` alone moves it, with no control, gravity or other force."""

    on_ground: bool = False
    """Whether it stands on something."""
    on_wall: int = 0
    """-1 if it touches a wall on its left, 1 on its right, or else 0."""
    on_ladder: bool = False
    """Whether it holds a ladder."""
    wall_sliding: bool = False
    """Whether `wall_slide` is holding back its fall."""
    air_jumps_used: Index = Index(0)
    """Since the ground, a ladder or a wall jump. Set it to 0 to give them back."""
    on_ceiling: bool = False
    """Whether its head touched something in the last tick."""
    jumped: bool = False
    """Whether a jump began in the last tick."""
    ground: OptionalEntity = OptionalEntity(None)
    """The entity that it stands on; None in the air, and below 0 on an enclosing wall."""
    ground_normal: Pair = Pair((0, -1))
    """The way that the ground faces; (0, -1) on the flat and in the air."""

    # The controller's memory, which is here so that it is saved.
    foot: Pair = Pair((0, 0))  # pixels from Position to where it touches the ground
    last_velocity: Pair = Pair((0, 0))  # any difference from this is a push from outside
    last_place: Pair = Pair((0, 0))  # and from this, a teleport
    last_substep: Number = Number(0)  # seconds; 0 until there has been one
    steered: Number = Number(0)  # as move, from Selected, for the length of a step
    carried: Number = Number(0)  # the sideways speed of the last ground, which a jump keeps
    steep: int = 0  # as on_wall, for a fixed slope that is too steep to climb
    rising: bool = False  # on the way up from a jump of its own
    jump_held: bool = False  # jump, a tick ago
    jump_tapped: bool = False  # pressed while time stood still
    drop_tapped: bool = False
    coyote_left: Number = Number(0)
    buffer_left: Number = Number(0)
    drop_left: Number = Number(0)
    last_wall: int = 0  # as on_wall, for a wall that it can still jump off
    wall_left: Number = Number(0)  # the coyote time of that wall
    kick_left: Number = Number(0)  # of wall_jump_time

    _outputs: ClassVar[tuple[str, ...]] = (
        *("on_ground", "on_wall", "on_ceiling", "jumped", "ground", "ground_normal"),
        *("on_ladder", "wall_sliding", "air_jumps_used"),
    )
    _internal: ClassVar[tuple[str, ...]] = (
        *("foot", "last_velocity", "carried", "steep", "rising", "jump_held"),
        *("coyote_left", "buffer_left", "drop_left", "jump_tapped", "drop_tapped"),
        *("last_place", "last_substep", "steered", "last_wall", "wall_left", "kick_left"),
    )

    @property
    def gravity(self) -> float:
        """Pixels a second, each second: what `jump_height` and `time_to_apex` come to."""
        return 2 * self.jump_height / self.time_to_apex**2

    def _companions(self) -> Bundle:
        return (Body(),)
