import subprocess
import sys

import pytest

CAPPED = """
import resource, sys, warnings
from pathlib import Path
import psutil
from tickwork import *

warnings.simplefilter("ignore")
game = Game()
most = psutil.Process().memory_info().vms + ({megabytes} << 20)
resource.setrlimit(resource.RLIMIT_AS, (most, most))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
for path in map(Path, sys.argv[1:]):
    try:
        print(repr({expression}))
    except TickworkError as error:
        print(repr(str(error)))
"""


@pytest.fixture
def capped():
    """What an expression of `game` and `path` gives or raises for each file, in little memory."""
    if sys.platform != "linux":
        pytest.skip("only Linux holds a process to a cap on memory")

    def capped(expression, paths, megabytes=300):
        code = CAPPED.format(expression=expression, megabytes=megabytes)
        lines = subprocess.check_output([sys.executable, "-c", code, *paths], encoding="utf-8")
        return dict(zip((path.name for path in paths), lines.splitlines(), strict=True))

    return capped
