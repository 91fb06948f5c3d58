import copy
import pickle

import numpy as np
import pygame
import pytest

from tickwork import Emitter, TickworkError

RED, CLEAR = (255, 0, 0, 255), (0, 0, 255, 0)


@pytest.mark.parametrize(
    ("field", "given", "read"),
    [
        ("speed", 5, (5, 5)),
        ("angle", [-10, 10], (-10, 10)),
        ("life", np.float32(2), (2, 2)),
        ("gravity", pygame.Vector2(0, 9), (0, 9)),
        ("size", 3, (3,)),
        ("size", (0, 8, 2.5, 0), (0, 8, 2.5, 0)),
        ("colour", "red", (RED,)),
        ("colour", (255, 0, 0), (RED,)),
        ("colour", pygame.Color("red"), (RED,)),
        ("colour", ["red", "#0000ff00"], (RED, CLEAR)),
        ("colour", ((255, 0, 0), CLEAR), (RED, CLEAR)),
    ],
)
def test_fields_read_back_in_a_form_that_can_be_written_again(field, given, read):
    emitter = Emitter(**{field: given})
    assert getattr(emitter, field) == read
    assert emitter == Emitter(**{field: read}) == copy.copy(emitter)
    assert pickle.loads(pickle.dumps(emitter)) == emitter


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("rate", -1),
        ("burst", 1.5),
        ("burst", -1),
        ("speed", (1, 2, 3)),
        ("speed", "fast"),
        ("life", (-1, 1)),
        ("angle", float("nan")),
        ("gravity", 9),
        ("drag", -1),
        ("size", ()),
        ("size", (1, 2, 3, 4, 5)),
        ("size", 5000),
        ("colour", ()),
        ("colour", ("red", "bleu")),
        ("colour", None),
        ("image", None),
    ],
)
def test_a_wrong_value_names_its_field_and_changes_nothing(field, value):
    emitter = Emitter()
    with pytest.raises(TickworkError, match=f"Emitter.{field}"):
        setattr(emitter, field, value)
    assert emitter == Emitter()


def test_emit_adds_to_the_burst():
    emitter = Emitter(burst=2)
    emitter.emit(3)
    with pytest.raises(TickworkError, match="emit"):
        emitter.emit(-1)
    assert emitter.burst == 5
