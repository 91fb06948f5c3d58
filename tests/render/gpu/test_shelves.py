import random

import numpy as np

from tickwork.render.gpu.shelves import Shelves


def test_places_never_overlap_and_all_the_space_comes_back():
    rng, shelves, held = random.Random(0), Shelves(128), []
    taken = np.zeros((2, 128, 128), bool)
    for _ in taken:
        shelves.add_page()
    for _ in range(3000):
        width, height = rng.randint(1, 60), rng.randint(1, 40)
        if place := rng.random() < 0.6 and shelves.take(width, height):
            part = taken[place.shelf.page, place.shelf.top :, place.left :][:height, :width]
            assert part.shape == (height, width)
            assert not part.any()
            part[...] = True
            held.append((place, part))
        elif held:
            place, part = held.pop(rng.randrange(len(held)))
            part[...] = False
            shelves.give(place)
    assert taken.mean() > 0.3
    for place, _ in held:
        shelves.give(place)
    assert [bool(shelves.take(128, 128)) for _ in range(3)] == [True, True, False]
