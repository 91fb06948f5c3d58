"""The demos' art and sounds, one folder for each demo. The scripts in tools/ make them."""

from pathlib import Path

ART = Path(__file__).parent
"""The folder that holds them: `Game(assets=ART / "bricks")`."""
