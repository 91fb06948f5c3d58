"""Preview a map, a sprite sheet or an image."""

import json
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from tickwork.content.asset_store import AssetStore
from tickwork.content.file_kinds import MAPS, PICTURES, SHEETS, Kind, kind_of
from tickwork.content.folder import locate
from tickwork.core.errors import BadValue
from tickwork.devtools import outputs, pictures
from tickwork.devtools.preview import metadata, viewer
from tickwork.platform.video import display_available


def declare(parser: ArgumentParser) -> None:
    """Add the command's arguments."""
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="from Tiled, LDtk, Aseprite or a texture packer")
    add("--level", metavar="NAME", help="which of an LDtk project's levels (default: the first)")
    add("--json", action="store_true", help="print what was read")
    add("--screenshot", type=Path, metavar="PNG", help="draw it at scale 1, on transparency")


def execute(options: Namespace) -> int:
    """Carry out the command."""
    target = options.screenshot and outputs.checked("--screenshot", options.screenshot)
    path, level = locate(options.file.absolute()), options.level
    kind = kind_of(path)
    if kind is None or kind not in MAPS + PICTURES:
        advice = {
            "tileset": "a tileset: view a map that uses it",
            "world": "a Tiled world: view one of its maps",
        }
        raise BadValue(f"{path} is {advice.get(kind or '', 'no map, sheet or image')}")
    if level is not None and kind not in MAPS:
        raise BadValue(f"--level is for a map, and {path} is not one")
    if not (target or options.json):
        if display_available():
            viewer.build(path, level).run()
            return 0
        print(f"There is no display, so {path.name} is drawn to a file.", flush=True)
        target = outputs.unnamed_picture(path.stem)
    if target:
        is_map = kind in MAPS
        if target.exists():
            asset_store = AssetStore(None)
            (asset_store.put_map if is_map else asset_store.put_picture)("viewed", path)
            outputs.spare_inputs(outputs.read_by(asset_store), target)
        picture = (
            pictures.picture_of_map(path, level) if is_map else pictures.picture_of_sheet(path)
        )
        pictures.save(picture, target)
        print(f"The picture is in {target}", file=sys.stderr if options.json else sys.stdout)
    if options.json:
        print(json.dumps(_read(path, kind, level)))
    return 0


def _read(path: Path, kind: Kind, level: str | None) -> object:
    from tickwork.content.formats.sheets import read_sheet  # no other command needs the readers

    asset_store = AssetStore(None)
    if kind in SHEETS:
        return metadata.describe_sheet(read_sheet(path))
    if kind not in MAPS:
        width, height = asset_store.image(path).get_size()
        return {"frames": [{"width": width, "height": height}], "files": [str(path)]}
    asset_store.put_map(name := path.stem.replace("#", "_"), path)
    art = asset_store.map(name)
    return metadata.plain(
        art.file if level is None else replace(art.file, levels=(art.level(level),))
    )
