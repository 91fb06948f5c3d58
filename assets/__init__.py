"""The demos' art, one folder for each demo. The scripts in tools/art draw it."""

from pathlib import Path

ART = Path(__file__).parent
"""The folder that holds them: `Game(assets=ART / "bricks")`."""
