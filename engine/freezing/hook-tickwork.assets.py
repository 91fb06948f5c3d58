"""Bundles the demos' art, for a game that imports it."""

from tickwork.assets import ART

datas = [
    (str(folder), f"tickwork/assets/{folder.name}")
    for folder in ART.glob("[!_.]*")
    if folder.is_dir()
]
