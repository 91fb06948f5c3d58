"""Describing an exception or a dead process, and telling one fault from another."""

import re
import traceback
from itertools import dropwhile
from pathlib import Path

from tickwork.devtools.loading import is_users, users_lines
from tickwork.state.schema import SaveError
from tickwork.testing.playtest.messages import Failure
from tickwork.testing.replay.inputs import reload

_TESTING = str(Path(__file__).parents[1])
_FRAME = re.compile(r'  File "(.*)", line (\d+) in (.*)')


def raised(error: Exception) -> Failure:
    """An exception is the same fault as another of its type from the same lines."""
    frames = [(f.f_code, line) for f, line in traceback.walk_tb(error.__traceback__)]
    saving = any(code is reload.__code__ for code, _ in frames)
    message = f"{type(error).__name__}: {error}".removesuffix(": ")
    if saving and isinstance(error, SaveError):
        identity = re.sub(r"\d+|'.*'", "", message)
    else:
        notes = "".join(getattr(error, "__notes__", ()))
        # Which call runs out of stack is chance.
        last = () if isinstance(error, RecursionError) else (frames[-1][0].co_name, frames[-1][1])
        lines = users_lines(error)[: 1 if not last else None][-1:]
        identity = repr((type(error).__name__, last, lines, re.findall(r"system \S+", notes)[:1]))
    start = error.__traceback__
    while start and not is_users(start.tb_frame.f_code, start.tb_frame.f_globals):
        start = start.tb_next
    if not start and not (saving and isinstance(error, SaveError)):
        start = error.__traceback__  # it is all the engine's
    text = "".join(traceback.format_exception(type(error), error, start))
    return Failure("save" if saving else "exception", identity, message, text)


def died(dump: str, ending: str, timeout: float) -> Failure:
    """From what `faulthandler` wrote. It is the same fault as another in the same system."""
    stack = dump.rpartition("(most recent call first):")[2]  # the main thread's comes last
    frames = [each for each in _FRAME.findall(stack)[::-1] if not each[0].startswith(_TESTING)]
    names = [(Path(file).name, name) for file, _, name in frames]
    inside = names[names.index(run) + 1 :] if (run := ("schedule.py", "run")) in names else []
    inside = list(dropwhile(lambda frame: frame[0] in ("wiring.py", "<string>"), inside))
    where = f" in {inside[0][1]}" if inside else ""
    shown = frames[len(frames) - len(inside) :] if inside else frames
    lines = "".join(f'  File "{file}", line {line}, in {name}\n' for file, line, name in shown)
    if dump.startswith("Timeout"):
        kind, message = "timeout", f"a tick took over {timeout:g} s{where}"
    else:
        cause = dump.partition("\n")[0].removeprefix("Fatal Python error: ") or ending
        kind, message = "crash", f"the process died{where}: {cause}"
    heading = "Traceback (most recent call last):\n" if lines else ""
    return Failure(kind, kind + where, message, f"{heading}{lines}{message}\n")
