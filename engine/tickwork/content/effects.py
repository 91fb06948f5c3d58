"""A game's custom effects, as `Assets.add_effect` stores them."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, NamedTuple

from numpy.typing import NDArray

from tickwork.content.glsl import SAMPLER, Glsl
from tickwork.core.errors import BadValue, suggest

if TYPE_CHECKING:
    from tickwork.content.uniforms import Uniforms

EffectFunction = Callable[..., NDArray[Any]]
"""Takes RGBA pixels of shape (height, width, 4), the amount, the phase and any uniforms by name."""

SIZES = MappingProxyType(
    {"float": 1, "int": 1, "bool": 1} | {f"{i}vec{n}": n for i in ("", "i") for n in (2, 3, 4)}
)
"""How many numbers each type of uniform has."""


class CustomEffect(NamedTuple):
    """The arguments of `Assets.add_effect`."""

    function: EffectFunction | None = None
    shader: Glsl | None = None
    uniforms: "Uniforms | None" = None
    textures: Mapping[str, str] = MappingProxyType({})
    margin: int = 0
    period: float | None = None

    @property
    def images(self) -> dict[str, str]:
        """The name of the image for each of the shader's samplers."""
        declared = self.shader.uniforms if self.shader else ()
        return {u.name: self.textures.get(u.name, u.name) for u in declared if u.type == SAMPLER}

    def check(self) -> None:
        """Raise for a uniform that nothing sets, or that its field does not fit."""
        counts, images = self.uniforms.counts if self.uniforms else {}, self.images
        for name, kind, line, has_default in self.shader.uniforms if self.shader else ():
            assert self.shader
            if name in images or (has_default and name not in counts):
                continue
            if name not in counts:
                advice = "; give it a value there, or a field of add_effect's uniforms="
                hint = suggest(name, counts) or advice
                raise self.shader.error(line, f"nothing sets the uniform {name!r}{hint}")
            if SIZES.get(kind) != counts[name] and {SIZES.get(kind), counts[name]} != {3, 4}:
                cause = (
                    f"the uniform {name!r} is a {kind}, but its field has {counts[name]} number(s)"
                )
                raise self.shader.error(line, cause)

    def check_textures(self) -> None:
        """Raise for a texture that is given to no sampler."""
        for name in self.textures.keys() - self.images.keys():
            raise BadValue(f"the shader has no sampler2D {name!r}{suggest(name, self.images)}")
