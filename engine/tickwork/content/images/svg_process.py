"""The calls to resvg. As a script it draws the SVG on its input, with a limit on its memory.

Its arguments are the folder that resvg is in, the limit in bytes, and font files. It imports
nothing of the engine, so that it starts quickly.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from resvg.usvg import Tree


def parse(text: str, fonts: list[str]) -> "Tree":
    """A document, ready to draw."""
    from resvg import usvg

    options = usvg.Options.default()
    for path in fonts:
        with open(path, "rb") as file:
            options.load_font_data(file.read())
    return usvg.Tree.from_str(text, options)


def render(tree: "Tree") -> bytes:
    """A PNG of it, at its own size."""
    import resvg

    return resvg.render(tree, (1, 0, 0, 0, 1, 0))


def _limit_memory(most: int) -> None:
    if sys.platform == "linux":  # no other system holds a process to it
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        now, ceiling = resource.getrlimit(resource.RLIMIT_AS)
        if now == resource.RLIM_INFINITY or most < now:
            resource.setrlimit(resource.RLIMIT_AS, (most, ceiling))


if __name__ == "__main__":
    sys.path.append(sys.argv[1])
    _limit_memory(int(sys.argv[2]))
    sys.stdout.buffer.write(render(parse(sys.stdin.buffer.read().decode(), sys.argv[3:])))
