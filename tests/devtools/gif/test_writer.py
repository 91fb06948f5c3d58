import io

import numpy as np
from PIL import Image, ImageSequence

from tickwork.devtools.gif.writer import Writer


def film(pages, times=None):
    """What Pillow reads back: each frame as 0xRRGGBB, and each delay in centiseconds."""
    times = times or range(0, 3 * len(pages) + 1, 3)
    writer = Writer(file := io.BytesIO(), pages[0].shape[::-1])
    for page, time in zip(pages, times, strict=False):
        writer.add(page.astype(np.uint32), time)
    writer.finish(times[-1])
    read = [
        (np.asarray(frame.convert("RGB")) @ (65536, 256, 1), frame.info["duration"] // 10)
        for frame in ImageSequence.Iterator(Image.open(file))
    ]
    return [frame for frame, _ in read], [delay for _, delay in read]


def error(a, b):
    return np.abs(np.stack([(a >> s & 255) - (b >> s & 255) for s in (0, 8, 16)]))


def gradient():
    y, x = np.mgrid[:48, :64]
    return 2 * x << 16 | 2 * y << 8 | 60


def test_scenes_of_few_colours_are_exact_however_many_there_are_in_all():
    random = np.random.default_rng(0)
    pages = [random.choice(random.integers(1 << 24, size=60), (20, 30)) for _ in range(12)]
    assert np.array_equal(film(pages)[0], pages)


def test_a_backdrop_of_many_colours_holds_still_behind_a_sprite_of_changing_ones():
    pages = [gradient() for _ in range(50)]
    for n, page in enumerate(pages):
        page[10:18, n : n + 8] = (255 - 5 * n << 16 | 5 * n) + 256 * np.arange(120, 248, 16)
    frames, _ = film(pages)
    looks = {}
    for page, frame in zip(pages, frames, strict=True):
        assert error(page, frame).max() <= 16
        for colour, look in zip(page.flat, frame.flat, strict=True):
            assert looks.setdefault(colour, look) == look


def test_a_full_palette_makes_room_for_a_new_sight():
    random = np.random.default_rng(0)
    pages = [gradient()]
    for row in range(12):
        pages.append(pages[-1].copy())
        pages[-1][3 * row : 3 * row + 3] = random.integers(1 << 24, size=16).repeat(4)
    pages.append(pages[-1].copy())
    pages[-1][36:] = 0xFF00FF
    frames, _ = film(pages)
    assert error(pages[-1], frames[-1])[:, 36:].max() <= 8
    assert error(pages[-1], frames[-1]).mean() < 6


def test_a_still_is_one_frame_and_no_delay_is_out_of_range():
    black, white = np.zeros((2, 2)), np.full((2, 2), 0xFFFFFF)
    assert film([black, black, white], [0, 3, 70_000, 70_001])[1] == [65_535, 4_465, 2]
