"""`Canvas` commands and the background as quads, however many of them in one draw call."""

import math
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from tickwork.components.values.colour import RGBA
from tickwork.content.frame_table import FrameTable
from tickwork.content.sheet import adopt
from tickwork.core.arrays import Ints, words
from tickwork.core.checks import Point
from tickwork.kernels.instance import BOX, DISC, POLYGON, SHAPED, TILED
from tickwork.render.batch import Box
from tickwork.render.camera import View
from tickwork.render.commands import Circle, Command, Image, Line, Polygon, Rectangle, Rectangles
from tickwork.render.gpu.atlas import RECORD, Atlas
from tickwork.render.gpu.data_texture import DataTexture
from tickwork.render.gpu.device import Device
from tickwork.render.gpu.instances import Instances
from tickwork.render.gpu.projection import projection
from tickwork.render.gpu.quads import QUADS
from tickwork.render.gpu.target import Target

_NO_RECORD = 0, 0, 0, 0, 0, (0, 0, 0, 0), 0, 0, 0
_MOST_CORNERS = 0xFFFF


class Painter:
    """Queues what it is given until `flush`. Shapes are measured as pygame.draw measures them."""

    def __init__(
        self, device: Device, atlas: Atlas, frame_table: FrameTable, *, smooth: bool
    ) -> None:
        self._device, self._atlas, self._frame_table = device, atlas, frame_table
        self._smooth = smooth
        self._instances = Instances(device)
        self._record_table, self._corner_table = DataTexture(device), DataTexture(device, 2)
        self._shown: dict[pygame.Surface, int] = {}
        self._shown_before: dict[pygame.Surface, int] = {}
        """The frame number of each surface in this picture, and in the last."""
        self._clear()

    def _clear(self) -> None:
        self._poses: list[tuple[float, float, float, float, float]] = []
        self._records: list[tuple[Any, ...]] = []
        self._corners: list[Point] = []
        self._blocks: list[tuple[int, NDArray[np.float32], NDArray[Any]]] = []
        """Poses and records that came as arrays, with the place in the queue that they precede."""
        self._images: dict[int, int] = {}
        """By place in the queue, the frame whose record goes there once it is in the atlas."""

    def start(self) -> None:
        """Begin a picture, and let go of the surfaces that the last one did not show."""
        for number in self._shown_before.values():
            self._frame_table.retire(number)
        self._shown_before, self._shown = self._shown, {}
        self._clear()

    def close(self) -> None:
        """Let go of every surface."""
        for number in (*self._shown.values(), *self._shown_before.values()):
            self._frame_table.retire(number)

    def add(self, command: Command, size: tuple[int, int]) -> None:
        """Queue a command for a picture of some size."""
        match command:
            case Image(surface, at, static):
                part, seen = command.visible(size)
                if seen and static:
                    self.image(surface, pygame.Rect(at, command.size))
                elif seen:
                    self.image(adopt("the image", surface.subsurface(part)), seen)
            case Rectangle(box, colour, width, radius) if box:
                centre = box.x + box.w / 2, box.y + box.h / 2
                radius = min(radius, min(box.size) // 2)
                self._shape(centre, box.size, BOX, colour, width, radius=radius)
            case Rectangles(boxes, colours, widths):
                self._rectangles(boxes, colours, widths)
            case Circle((x, y), radius, colour, width) if self._smooth:
                self._shape((x + 0.5, y + 0.5), [2 * radius + 1] * 2, DISC, colour, width)
            case Circle(centre, radius, colour, width) if radius >= 1:
                self._shape(centre, [2 * int(radius) - 0.2] * 2, DISC, colour, width)
            case Line() if command.width or self._smooth:
                self._line(command)
            case Polygon():
                self._polygon(command)

    def image(self, surface: pygame.Surface, box: pygame.Rect) -> None:
        """Queue a surface that never changes, stretched over a box."""
        if (number := self._shown.get(surface)) is None:
            if (number := self._shown_before.pop(surface, None)) is None:
                number = self._frame_table.enter(adopt("the image", surface))
            self._shown[surface] = number
        self._images[len(self._poses)] = number
        scale = box.w / surface.width, box.h / surface.height
        self._poses.append((box.x + box.w / 2, box.y + box.h / 2, *scale, 0))
        self._records.append(_NO_RECORD)

    def _rectangles(self, boxes: Ints, colours: Ints, widths: Ints) -> None:
        poses, records = np.zeros((len(colours), 5), np.float32), np.zeros(len(colours), RECORD)
        poses[:, :2], poses[:, 2:4] = (boxes[:2] + boxes[2:] / 2).T, 1
        records["width"], records["height"] = boxes[2:]
        records["kind"], records["outline"] = BOX, widths
        records["colour"] = (colours << 8 | 255).astype(">i4").view(np.uint8).reshape(-1, 4)
        self._blocks.append((len(self._poses), poses, records))

    def _line(self, line: Line) -> None:
        """It is `width` thick along the axis that it is least along, and so are its ends cut."""
        start, end, width = complex(*line.start), complex(*line.end), max(line.width, 1)
        along = end - start or 1e-9
        steep = abs(along.imag) > abs(along.real)
        length = along * (1 + 1 / abs(along.imag if steep else along.real))
        way, aside = along / abs(along), 1 if steep else 1j
        centre = (start + end) / 2 + (0.5 + 0.5j) + aside * (0.5 * (1 - width % 2) + 1e-3)
        corners = [
            (a * length + b * width * aside) / 2 / way  # turned level, so that its quad is slim
            for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))
        ]
        angle = math.degrees(math.atan2(way.imag, way.real))
        self._outline(centre, corners, line.colour, 0, 0, angle)

    def _polygon(self, polygon: Polygon) -> None:
        """Its edges run through the centres of pixels, and a line lies astride them."""
        xs, ys = zip(*polygon.corners, strict=True)
        middle = complex(min(xs) + max(xs), min(ys) + max(ys)) / 2
        step = -(-len(xs) // _MOST_CORNERS)
        corners = [complex(*corner) - middle for corner in polygon.corners[::step]]
        width = polygon.width
        centre = middle + (0.5 + 0.5j) * (2 if width and not width % 2 else 1)
        self._outline(centre, corners, polygon.colour, width, max(width, 1) / 2, 0)

    def _outline(
        self,
        centre: complex,
        corners: list[complex],
        colour: RGBA,
        width: int,
        grow: float,
        angle: float,
    ) -> None:
        points = [(corner.real, corner.imag) for corner in corners]
        size = [max(2 * max(map(abs, axis)), 1) for axis in zip(*points, strict=True)]
        listed = POLYGON, len(points), len(self._corners)
        self._poses.append((centre.real, centre.imag, 1, 1, angle))
        self._records.append((*size, *listed, colour, width, 0, grow))
        self._corners += points

    def _shape(
        self,
        centre: Point,
        size: Sequence[float],
        kind: int,
        colour: RGBA,
        width: int,
        radius: int = 0,
    ) -> None:
        self._poses.append((*centre, 1, 1, 0))
        self._records.append((*size, kind, 0, 0, colour, width, radius, 0))

    def flush(self, target: Target, uniforms: Mapping[str, Any], clip: Box | None = None) -> None:
        """Draw what is queued."""
        if not (self._poses or self._blocks):
            return
        poses, records = np.array(self._poses, np.float32), np.array(self._records, RECORD)
        corners, images = np.array(self._corners, np.float32), self._images
        poses, blocks = poses.reshape(-1, 5), self._blocks
        self._clear()
        if images:
            numbers = list(images.values())
            self._atlas.fit()[numbers] = True
            self._atlas.load()
            records[list(images)] = self._atlas.records[numbers]
        if blocks:
            cuts, more_poses, more_records = zip(*blocks, strict=True)
            poses = _spliced(poses, cuts, more_poses)
            records = _spliced(words(records), cuts, list(map(words, more_records)))
        instances, count = self._instances, len(poses)
        instances.clear()
        core, shape, *_ = instances.room(count)
        core.view(np.float32)[:, :2], shape.view(np.float32)[:, :3] = poses[:, :2], poses[:, 2:]
        core[:, 2], core[:, 3] = np.arange(count) | SHAPED | TILED, 0xFFFFFFFF
        instances.added(count, SHAPED)
        instances.upload(None)
        self._record_table.write(records)
        self._corner_table.write(corners)
        given = {
            **uniforms,
            **self._atlas.uniforms,
            **instances.uniforms,
            **projection(View(0, 0, 1, 0, 0)),
            "_records": self._record_table.texture,
            "_corners": self._corner_table.texture,
            "_first": -1,
            "_snap": False,
        }
        self._device.draw(QUADS, target.framebuffer, given, clip=clip, quads=count)


def _spliced(rows: NDArray[Any], cuts: Sequence[int], more: Sequence[NDArray[Any]]) -> NDArray[Any]:
    """Some rows, with more put in before each cut."""
    *before, last = np.split(rows, cuts)
    return np.concatenate([*chain.from_iterable(zip(before, more, strict=True)), last])
