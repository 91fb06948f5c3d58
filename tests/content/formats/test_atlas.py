"""JSON sheets, and the tags and frame names in them."""

import json
import random
import struct
import warnings

import numpy as np
import pygame
import pytest

from tickwork import Animation, Game, Position, Sprite
from tickwork.content.folder import MissingFile
from tickwork.content.formats.sheets import read_sheet, to_sheet
from tickwork.content.source import BadFile, UnsupportedFeature

IMAGE = np.random.default_rng(6).integers(1, 256, (6, 8, 4), np.uint8)


def save(path, pixels=IMAGE):
    path.parent.mkdir(exist_ok=True)
    pygame.image.save(pygame.image.frombytes(pixels.tobytes(), pixels.shape[1::-1], "RGBA"), path)


def box(*numbers):
    return dict(zip("xywh"[-len(numbers) :], numbers, strict=True))


def cell(x=0, **more):
    return {"frame": box(x, 0, 1, 1), **more}


def tagged(*tags):
    frames = [cell(x, duration=10 * (x + 1)) for x in range(4)]
    return {"frames": frames, "meta": {"frameTags": [{"name": "run"} | tag for tag in tags]}}


@pytest.fixture
def read(tmp_path):
    save(tmp_path / "pack.png")

    def read(root, encoding="utf-8"):
        (tmp_path / "pack.json").write_text(json.dumps(root, ensure_ascii=False), encoding)
        return read_sheet(tmp_path / "pack.json")

    return read


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_hash_and_array_keep_the_files_order(read, encoding):
    for frames in {"é": cell(3), "a": cell(1)}, [cell(3, filename="é"), cell(1, filename="a")]:
        sheet = read({"frames": frames}, encoding)
        assert (sheet.names, sheet.seconds) == (("é", "a"), (0.1, 0.1))
        assert np.array_equal(np.hstack(sheet.frames), IMAGE[:1, [3, 1]])


def test_a_rotated_trimmed_frame_stands_upright_at_its_full_size(read):
    entry = {"frame": box(1, 2, 2, 3), "rotated": True}
    entry |= {"spriteSourceSize": box(3, 1, 2, 3), "sourceSize": box(6, 5)}
    (frame,) = read({"frames": [entry]}).frames
    expected = np.zeros((5, 6, 4), np.uint8)
    for y, x in np.ndindex(3, 2):
        expected[1 + y, 3 + x] = IMAGE[2 + x, 3 - y]  # packed clockwise, its top is on the right
    assert np.array_equal(frame, expected)


def test_inner_padding_is_taken_off(read):
    entry = {"frame": box(0, 0, 7, 6), "spriteSourceSize": box(0, 0, 3, 2), "sourceSize": box(3, 2)}
    assert np.array_equal(read({"frames": [entry]}).frames[0], IMAGE[2:4, 2:5])


@pytest.mark.parametrize(
    ("named", "found"),
    [
        (None, "pack.png"),
        ("gone.png", "pack.png"),
        ("ART\\Other.PNG", "art/other.png"),
        ("C:\\Art\\beside.png", "beside.png"),
        ("/art/beside.png", "beside.png"),
        ("../export/beside.png", "beside.png"),
    ],
)
def test_the_image_is_found(read, tmp_path, named, found):
    save(tmp_path / found, 255 - IMAGE)
    sheet = read({"frames": [cell()], "meta": {"image": named}})
    assert sheet.files == (tmp_path / "pack.json", tmp_path / found)
    assert np.array_equal(sheet.frames[0], 255 - IMAGE[:1, :1])


def test_a_missing_broken_or_huge_image_names_both_files(read, tmp_path):
    image = tmp_path / "pack.png"
    whole = image.read_bytes()
    huge = whole[:16] + struct.pack(">II", 60_000, 60_000) + whole[24:]
    for data, cause in (whole[:60], "cannot be read"), (huge, "limit"):
        image.write_bytes(data)
        with pytest.raises(BadFile, match=rf"pack\.png.*{cause}.*referred to by.*pack\.json"):
            read({"frames": [cell()]})
    image.unlink()
    with pytest.raises(MissingFile, match=r"pack\.json.*'gone\.png'"):
        read({"frames": [cell()], "meta": {"image": "gone.png"}})


def test_phasers_pages_make_one_sheet(read, tmp_path):
    save(tmp_path / "two.png", 255 - IMAGE)
    pages = [{"image": name, "frames": [cell()]} for name in ("pack.png", "two.png")]
    first, second = read({"textures": pages}).frames
    assert np.array_equal(first, IMAGE[:1, :1])
    assert np.array_equal(second, 255 - first)
    pages[1]["image"] = "gone.png"
    with pytest.raises(MissingFile, match=r"gone\.png"):
        read({"textures": pages})


def test_pixis_animations_and_frame_names_reach_the_asset(read):
    frames = {"gem.png": cell(0), "ui/star.PNG": cell(1), "v1.5": cell(2)}
    sheet = to_sheet(read({"frames": frames, "animations": {"gem": ["v1.5", "gem.png"]}}))
    assert {name: run.frames for name, run in sheet.animations.items()} == {
        "gem": (2, 0),
        "gem.png": (0,),
        "ui/star.PNG": (1,),
        "ui/star": (1,),
        "v1.5": (2,),
    }
    assert list(sheet.frames[1].get_at((0, 0))) == IMAGE[0, 1].tolist()


def test_a_sheet_without_tags_plays_as_all(read):
    run = to_sheet(read(tagged())).animations["all"]
    assert (run.frames, run.seconds, run.loop) == ((0, 1, 2, 3), (0.01, 0.02, 0.03, 0.04), True)


@pytest.mark.parametrize(
    ("direction", "last", "repeat", "order"),
    [
        ("forward", 3, None, "123"),
        ("forward", 3, "2", "123123"),
        ("reverse", 3, "1", "321"),
        ("pingpong", 3, None, "1232"),
        ("pingpong", 3, "1", "123"),
        ("pingpong", 3, "2", "12321"),
        ("pingpong", 3, 3, "1232123"),
        ("pingpong", 2, None, "12"),
        ("pingpong", 1, None, "1"),
        ("pingpong_reverse", 3, "0", "3212"),
        ("pingpong_reverse", 3, "2", "32123"),
    ],
)
def test_tags_play_in_their_direction(read, direction, last, repeat, order):
    tag = {"from": 1, "to": last, "direction": direction, "repeat": repeat}
    run = read(tagged(tag)).animations["run"]
    assert run.frames == tuple(map(int, order))
    assert run.seconds == tuple((frame + 1) / 100 for frame in run.frames)
    assert run.loop == (repeat in (None, "0"))


def test_tags_with_one_name_are_numbered(read):
    runs = read(tagged(*({"from": n, "to": n} for n in range(3)))).animations
    assert [(name, *run.frames) for name, run in runs.items()] == [
        ("run", 0),
        ("run 2", 1),
        ("run 3", 2),
    ]


def test_tags_beyond_a_partial_export_warn(read):
    with pytest.warns(UnsupportedFeature, match="tag 'run'.*beyond the last frame") as caught:
        runs = read(tagged({"from": 2, "to": 5}, {"from": 6, "to": 9})).animations
    assert ([run.frames for run in runs.values()], len(caught)) == ([(2, 3)], 1)


@pytest.mark.parametrize("triangle", [[0, 1, 2], [2, 1, 0]])
def test_a_frame_packed_as_a_polygon_leaves_out_its_neighbours(read, triangle):
    entry = {"frame": box(2, 1, 4, 3), "verticesUV": [[2, 1], [6, 1], [2, 4]]}
    (frame,) = read({"frames": [entry | {"triangles": [triangle]}]}).frames
    inside = np.array([[1, 1, 1, 0], [1, 1, 0, 0], [1, 0, 0, 0]], np.uint8)
    assert np.array_equal(frame, IMAGE[1:4, 2:6] * inside[..., None])


def test_frames_that_share_a_name_are_all_kept(tmp_path):
    save(tmp_path / "pack.png")
    frames = ", ".join(f'"hero": {json.dumps(cell(x))}' for x in range(3))
    (tmp_path / "pack.json").write_text(f'{{"frames": {{{frames}}}}}', encoding="utf-8")
    assert np.array_equal(np.hstack(read_sheet(tmp_path / "pack.json").frames), IMAGE[:1, :3])


@pytest.mark.parametrize(
    "lists", [(["a", "b"], []), (["a", "b"], ["a", "b"]), (["a"], ["b"]), ([], ["a", "b"])]
)
def test_pixis_related_packs_are_one_sheet(read, tmp_path, lists):
    def pack(frame, other, run):
        meta = {"related_multi_packs": [other]}
        return {"frames": {frame: cell()}, "animations": {"run": run}, "meta": meta}

    save(tmp_path / "more.png", IMAGE[3:])
    (tmp_path / "more.json").write_text(json.dumps(pack("b", "pack.json", lists[1])), "utf-8")
    sheet = read(pack("a", "more.json", lists[0]))
    assert sheet.animations["run"].frames == (0, 1)
    assert np.array_equal(np.vstack(sheet.frames), IMAGE[[0, 3], :1])
    assert {path.name for path in sheet.files} == {"pack.json", "pack.png", "more.json", "more.png"}
    with pytest.raises(MissingFile, match=r"gone\.json"):
        read(pack("a", "gone.json", ["a"]))


@pytest.mark.parametrize(("written", "asked"), [("e\u0301", "\xe9"), ("\xe9", "e\u0301")])
def test_names_match_however_their_accents_are_stored(read, tmp_path, written, asked):
    meta = {"frameTags": [{"name": f"tag {written}", "from": 1, "to": 1}]}
    meta["slices"] = [{"name": written, "keys": [{"frame": 0, "bounds": box(0, 0, 2, 3)}]}]
    whole = {"frame": box(0, 0, 4, 4)}
    read({"frames": {"a": whole, "b": whole, f"{written}.png": whole}, "meta": meta})
    game = Game(assets=tmp_path)
    assert game.assets.size(f"pack#{asked}") == (2, 3)
    names = f"tag {asked}", asked
    shown = [game.world.spawn(Position(), Sprite("pack"), Animation(name)) for name in names]
    game.step()
    assert [game.world.get(entity, Sprite).frame for entity in shown] == [1, 2]


@pytest.mark.parametrize(
    ("root", "message"),
    [
        ([], "not a sprite sheet"),
        ({"frames": []}, "no frames"),
        ({"frames": 3}, "an object for each frame"),
        ({"frames": {"gem": {}}}, "frame 'gem': it has no 'frame'"),
        ({"frames": {"gem": cell(8)}}, "frame 'gem'.*not inside the image, which is 8x6"),
        ({"frames": [cell(duration=-1)]}, "frame 0.*duration"),
        ({"frames": [cell(sourceSize=box(16384, 16384))]}, "limit"),
        ({"frames": {"gem": cell()}, "animations": {"a": ["gen"]}}, "'a'.*'gen'.*gem"),
        (tagged({"from": 2, "to": 1}), "tag 'run'.*from frame 2 to 1"),
        (tagged({"from": 0, "to": 1, "direction": "ping"}), "'ping'.*pingpong"),
        (tagged({"from": 0, "to": 1, "repeat": 10**12}), "limit"),
        ({"frames": [cell(duration=600_000)] * 12 + [cell()]}, "'all'.*limit of 7,200 s"),
    ],
)
def test_faults_name_the_file_and_the_place(read, root, message):
    with pytest.raises(BadFile, match=rf"pack\.json.*{message}"):
        read(root)


def test_any_value_anywhere_gives_a_result_or_a_clear_error(read):
    def slots(node):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, key
            if isinstance(node[key], dict | list):
                yield from slots(node[key])

    odd = None, True, -1, 0, 2.5, 10**30, float("nan"), "", "x", "\0", "x" * 5000, [], [[]], {}
    rng, refused = random.Random(6), 0
    for _ in range(800):
        root = tagged({"from": 0, "to": 2, "direction": "pingpong", "repeat": "2"})
        root["frames"][0] |= {"filename": "a", "rotated": True, "sourceSize": box(3, 3)}
        root["frames"][0]["spriteSourceSize"] = box(1, 1, 1, 1)
        root["meta"]["image"], root["animations"] = "pack.png", {"spin": ["a"]}
        node, key = rng.choice(list(slots(root)))
        node[key] = rng.choice(odd)
        with warnings.catch_warnings(action="ignore", category=UnsupportedFeature):
            try:
                assert to_sheet(read(root)).frames
            except (BadFile, MissingFile) as error:
                assert "pack.json" in str(error)
                refused += 1
    assert 100 < refused < 750
