"""`python -m tickwork`."""

import sys

from tickwork.cli import main

if __name__ == "__main__":
    sys.exit(main())
