import struct

import pygame
import pytest
from editor_files import write_map, write_strip, write_tileset

from tickwork import Game, TickworkError


@pytest.mark.parametrize(
    ("name", "head"),
    [
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 90_000, 9)),
        ("b.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 16_000, 16_000)),
        ("a.gif", b"GIF89a" + struct.pack("<HH", 60_000, 60_000)),
        ("a.bmp", b"BM".ljust(18, b"\0") + struct.pack("<ii", 9, -90_000)),
        ("a.jpg", b"\xff\xd8\xff\xc0\0\x11\x08" + struct.pack(">HH", 60_000, 9) + b"\xff\xd9"),
        ("a.svg", b'<svg width="90000" height="90000"/>'),
    ],
)
def test_a_huge_size_is_refused_before_anything_is_unpacked(tmp_path, monkeypatch, name, head):
    monkeypatch.delattr(pygame.image, "load")
    (tmp_path / name).write_bytes(head)
    with pytest.raises(TickworkError, match=f"{name}: .*over the limit"):
        Game().assets.add("a", tmp_path / name)


@pytest.mark.parametrize("suffix", [".png", ".jpg", ".bmp", ".tga"])
def test_a_truncated_image_is_refused(tmp_path, suffix):
    path, assets = write_strip(tmp_path / f"a{suffix}", ["red", "blue"] * 20), Game().assets
    assets.add("a", path)
    assert assets.size("a") == (160, 4)
    data = path.read_bytes()
    for kept in (0, 3, 17, len(data) // 2, len(data) * 3 // 4):
        path.write_bytes(data[:kept])
        with pytest.raises(TickworkError, match=f"a{suffix}: it cannot be read"):
            assets.add("a", path)


def test_a_maps_broken_image_says_what_referred_to_it(tmp_path):
    write_tileset(tmp_path / "tiles.json")
    (tmp_path / "tiles.png").write_text("no", encoding="utf-8")
    with pytest.raises(TickworkError, match=r"tiles\.png: .*referred to by .*cave\.json"):
        Game().assets.add_map("cave", write_map(tmp_path / "cave.json", [1]))
