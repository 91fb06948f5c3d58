"""Reading what an earlier `bench --json` printed."""

import json
import typing
from pathlib import Path
from types import UnionType
from typing import Any, TypedDict

from tickwork.core.errors import BadValue, NotFound, suggest
from tickwork.testing.benchmark.machine import Machine
from tickwork.testing.benchmark.measuring import SLICES, Result

_ADVICE = "make one with `tickwork bench GAME --json > OLD.json`"


class Baseline(TypedDict):
    """An earlier report."""

    machine: Machine
    results: list[Result]


def read(path: Path) -> Baseline:
    """The report in a file, in UTF-8, -16 or -32, with or without a byte order mark."""
    try:
        report = json.loads(path.read_bytes())  # given bytes, json works out the encoding
    except FileNotFoundError:
        hint = suggest(path.name, (each.name for each in path.parent.glob("*.json")))
        raise NotFound(f"--compare: there is no file {str(path)!r}{hint}") from None
    except OSError as error:
        raise BadValue(f"--compare: {path} cannot be read: {error.strerror}") from None
    except (ValueError, RecursionError):
        raise BadValue(f"--compare: {path} is not JSON; {_ADVICE}") from None
    for kind in ("sweep", "peers"):
        if isinstance(report, dict) and kind in report:
            raise BadValue(f"--compare: {path} is from --{kind}, not a plain run; {_ADVICE}")
    if fault := _fault(report, Baseline, "report"):
        raise BadValue(f"--compare: {path} is not a bench report ({fault}); {_ADVICE}")
    baseline: Baseline = report
    if not baseline["results"] or not all(map(_long_enough, baseline["results"])):
        raise BadValue(f"--compare: {path} needs {SLICES} ticks or more, to show its noise")
    return baseline


def _long_enough(result: Result) -> bool:
    tick = result["tick"]
    return tick is not None and len(tick["slices_ms"]) == SLICES <= result["ticks"]


def _fault(value: Any, kind: Any, where: str) -> str:
    """The first way in which some JSON is not of an annotated type; empty if there is none."""
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    if origin in (UnionType, typing.Union):  # always `something | None`
        return "" if value is None else _fault(value, inner[0], where)
    if typing.is_typeddict(kind) and isinstance(value, dict):
        faults = (
            _fault(value[key], each, f"{where}.{key}") if key in value else f"{where} has no {key}"
            for key, each in typing.get_type_hints(kind).items()
        )
    elif origin is list and isinstance(value, list):
        faults = (_fault(each, inner[0], f"{where}[{i}]") for i, each in enumerate(value))
    else:
        number = kind is float and type(value) in (int, float)
        fits = 0 <= value < 1e15 if number else type(value) is (origin or kind)
        return "" if fits else f"{where} cannot be {value!r:.30}"
    return next(filter(None, faults), "")
