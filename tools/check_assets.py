"""Check that the scripts in art/ and sound/ still make the committed pictures and sounds."""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
from numpy.typing import NDArray
from PIL import Image

ROOT = Path(__file__).resolve().parents[1]
ASSETS = "assets", "engine/tickwork/cli/template/assets"


def same(made: Path, committed: Path) -> bool:
    """Pixels and samples may be one step apart, as NumPy's last bits vary with the processor."""
    if made.suffix not in (".png", ".wav"):
        return made.read_bytes() == committed.read_bytes()
    (form, values), (kept_form, kept) = decoded(made), decoded(committed)
    return form == kept_form and bool(np.abs(values - kept).max() <= 1)


def decoded(path: Path) -> tuple[object, NDArray[np.int32]]:
    """A picture's size and pixels, or a sound's length and rate and its samples."""
    if path.suffix == ".wav":
        samples, rate = soundfile.read(path, dtype="int16")
        return (samples.shape, rate), samples.astype(np.int32)
    with Image.open(path) as image:
        return image.size, np.asarray(image.convert("RGBA")).astype(np.int32)


def problems(copy: Path) -> Iterator[str]:
    """Run the scripts in `copy`, where they write beside themselves, and compare."""
    committed = {
        path.relative_to(ROOT)
        for folder in ASSETS
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".png", ".wav")
    }
    for folder in {Path("docs/pictures"), *(path.parent for path in committed)}:
        (copy / folder).mkdir(parents=True, exist_ok=True)
    for kind in "art", "sound":
        for script in sorted(
            shutil.copytree(ROOT / "tools" / kind, copy / "tools" / kind).glob("*.py")
        ):
            subprocess.run([sys.executable, script], check=True)
    shutil.rmtree(copy / "tools")

    made = {path.relative_to(copy) for path in copy.rglob("*") if path.is_file()}
    for path in sorted(made | committed):
        if path not in made:
            yield f"{path}: no script makes it"
        elif not (ROOT / path).exists():
            yield f"{path}: a script makes it, and it is not in the project"
        elif not same(copy / path, ROOT / path):
            yield f"{path}: differs from what its script makes"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit("\n".join(problems(Path(scratch))) or 0)
