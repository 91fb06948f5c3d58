"""Filling rectangles. The twin is pygame's `Surface.fill`."""

from tickwork.kernels.jit import INTS, Array, array, kernel


@kernel(array("u4", 2), array("i4", 2), INTS)
def fill_boxes(screen: Array, boxes: Array, colours: Array) -> tuple[int, ...]:
    """Fill each column's (left, top, width, height). Returns the sides of the box round them."""
    width = screen.shape[1]
    west, north, east, south = width, len(screen), 0, 0
    for i in range(len(colours)):
        left, right = max(boxes[0, i], 0), min(boxes[0, i] + boxes[2, i], width)
        top, bottom = max(boxes[1, i], 0), min(boxes[1, i] + boxes[3, i], len(screen))
        if left < right and top < bottom:
            screen[top:bottom, left:right] = colours[i]
            west, north = min(west, left), min(north, top)
            east, south = max(east, right), max(south, bottom)
    return west, north, east, south
