"""The call to resvg. As a script it draws the SVG on its input, with a limit on its memory.

Its arguments are the folder that resvg is in, the limit in bytes, and font files. It imports
nothing of the engine, so that it starts quickly.
"""

import sys


def render(text: str, fonts: list[str]) -> bytes:
    """A PNG of a document, at its own size."""
    import resvg_py

    return resvg_py.svg_to_bytes(text, dpi=96, skip_system_fonts=True, font_files=fonts)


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
    sys.stdout.buffer.write(render(sys.stdin.buffer.read().decode(), sys.argv[3:]))
