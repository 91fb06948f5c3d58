"""Sheets made from others: with more runs and events, or of one slice."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import pygame

from tickwork.content.sheet import Frames, Picture, Sheet, blank, check_run, names_at
from tickwork.content.slices import SliceKey, key_at, pivots_of
from tickwork.core.errors import NotFound, suggest

Edit = Callable[[Sheet], Sheet]


def with_animation(image: str, title: str, run: Frames, sheet: Sheet) -> Sheet:
    """A sheet with one more run, or with another in place of one."""
    check_run(image, sheet, title, run)
    return replace(sheet, animations={**sheet.animations, title: run})


def with_events(
    image: str, title: str, events: Mapping[int, str | Sequence[str]], sheet: Sheet
) -> Sheet:
    """A sheet in which a run has some events beside those that it had."""
    if (run := sheet.animations.get(title)) is None:
        raise NotFound(f"{image!r} has no animation {title!r}{suggest(title, sheet.animations)}")
    added = replace(run, events=events)
    both = {at: (*names_at(run, at), *names_at(added, at)) for at in (*run.events, *added.events)}
    return with_animation(image, title, replace(run, events=both), sheet)


def slice_keys(image: str, sheet: Sheet, name: str) -> Sequence[SliceKey]:
    """The keys of a slice that must be there."""
    if name not in sheet.slices:
        hint = suggest(name, sheet.slices) or "; slices come from Aseprite's files and its JSON"
        raise NotFound(f"{image!r} has no slice {name!r}{hint}")
    return sheet.slices[name]


def of_slice(image: str, sheet: Sheet, name: str) -> Sheet:
    """What one slice holds on each frame."""
    keys, nothing = slice_keys(image, sheet, name), blank((1, 1))
    frames: list[Picture] = []
    moved = []
    for number, frame in enumerate(sheet.frames):
        assert isinstance(frame, pygame.Surface)
        key = key_at(keys, number)
        area = frame.get_rect().clip(key.bounds) if key else pygame.Rect()
        frames.append(frame.subsurface(area) if area else nothing)
        centre = key.centre if key and area else None
        centre = centre and (centre[0] - area.x, centre[1] - area.y, centre[2], centre[3])
        pivot = key.pivot if key and area else None
        pivot = pivot and (pivot[0] - area.x, pivot[1] - area.y)
        moved.append(SliceKey(number, (0, 0, area.w, area.h), centre, pivot))
    pivots = pivots_of({name: moved}, [frame.get_size() for frame in frames])
    return Sheet(frames, sheet.animations, slices={name: moved}, pivots=pivots)
