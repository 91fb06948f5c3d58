"""The compiled twin of `_positions` and `_sprites` in render/sources/particles.py."""

import numpy as np

from tickwork.components.sprite import ADD
from tickwork.kernels.jit import FLOATS, INTS, Array, array, inlined, kernel
from tickwork.kernels.particle_layout import LEAST_DRAG, PARTICLE, STEPS
from tickwork.kernels.simulation import POSITIONS, SPRITES


@inlined
def _along(ramp: Array, channels: int, channel: int, step: int) -> np.float32:
    last = int(ramp[0]) - 1
    passed, beyond = divmod(step * last, STEPS - 1)
    part = np.float32(beyond) / np.float32(STEPS - 1)
    before = np.float32(ramp[(1 + passed) * channels + channel])
    after = np.float32(ramp[(1 + min(passed + 1, last)) * channels + channel])
    value: np.float32 = np.floor(before + (after - before) * part + np.float32(0.5))
    return value


@kernel(array(PARTICLE), FLOATS, FLOATS, INTS, FLOATS, POSITIONS, SPRITES)
def show_particles(
    particles: Array,
    ages: Array,
    coasts: Array,
    count: Array,
    longest: Array,
    positions: Array,
    sprites: Array,
) -> None:
    """Fill in records of zeros, for particles whose images are loaded."""
    for i in range(len(particles)):
        each, p, s, age, coast = particles[i], positions[i], sprites[i], ages[i], coasts[i]
        fall = (age - coast) / max(np.float64(each.drag), LEAST_DRAG)
        p.x = each.x + each.velocity[0] * coast + each.gravity[0] * fall
        p.y = each.y + each.velocity[1] * coast + each.gravity[1] * fall
        p.z = each.z
        step = min(int(age / each.life * STEPS + 1e-6), STEPS - 1)
        s.image, s.frame = each.image, step * count[each.image] // STEPS
        s.scale = _along(each.size, 1, 0, step) / longest[each.image]
        for channel in range(3):
            s.tint[channel] = _along(each.colour, 4, channel, step)
        s.alpha = _along(each.colour, 4, 3, step) / np.float32(255)
        s.anchor[0] = s.anchor[1] = 0.5
        s.stretch[0] = s.stretch[1] = 1
        s.blend, s.visible = ADD * each.additive, True
