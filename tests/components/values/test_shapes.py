import math

import pytest

from tickwork import Box, Circle, Polygon, TickworkError


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Box(0, 1), "Box.w must be above 0"),
        (lambda: Box(1, 1, offset=(math.nan, 0)), "Box.offset must be finite"),
        (lambda: Circle(-1), "Circle.r must be above 0"),
        (lambda: Polygon([(0, 0), (1, 1), (1, 1)]), "three different corners"),
        (lambda: Polygon([]), "three different corners"),
        (lambda: Polygon([(0, 0), (1, 1), (2, 2)]), "in a line"),
        (lambda: Polygon([(0, 0), (4, 4), (4, 0), (0, 3)]), "must not cross itself"),
    ],
)
def test_a_shape_that_would_poison_physics_is_refused(make, message):
    with pytest.raises(TickworkError, match=message):
        make()


def test_a_concave_outline_may_repeat_its_first_corner():
    arrow = [(0, 0), (4, 2), (0, 4), (1, 2)]
    assert sorted(Polygon([*arrow, arrow[0]]).points) == sorted(arrow)


def test_shapes_are_frozen_values():
    assert len({Box(1, 2, offset=[3, 4]), Box(1.0, 2.0, offset=(3, 4))}) == 1
    with pytest.raises(AttributeError):
        Circle(1).r = 2
