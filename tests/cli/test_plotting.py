import json

import pygame
import pytest

BLUE, ORANGE = (0x3B, 0x7D, 0xD8), (0xF2, 0xA0, 0x3D)


def painted(colour, area=None):
    picture = pygame.image.load("plot.png")
    part = picture.subsurface(area or picture.get_rect())
    near = abs(pygame.surfarray.array3d(part).astype(int) - colour).max(axis=2) <= 3
    return near.sum()


THIRD = "def rest(): clock.now += count / 60_000\n    game.add_system(rest)"


def test_bars_are_in_proportion_and_json_stays_clean(cli, write_timed_game):
    write_timed_game("count / 20", on_build=THIRD)
    assert json.loads(cli("bench counter.py --ticks 2 --json --plot plot.png").out)["results"]
    assert painted(BLUE) / painted(ORANGE) == pytest.approx(3, rel=0.05)


def test_a_sweeps_areas_are_in_proportion(cli, write_timed_game):
    write_timed_game("count / 20", on_build=THIRD)
    assert cli("bench counter.py --ticks 2 --sweep --no-draw --plot plot.png").status == 0
    graph = 0, 0, 800, 640
    assert painted(BLUE, graph) / painted(ORANGE, graph) == pytest.approx(3, rel=0.15)


@pytest.mark.parametrize("ms", ["0", "500"])
def test_a_sweep_without_an_answer_is_still_drawn(cli, write_timed_game, ms):
    write_timed_game(ms)
    assert cli("bench counter.py --ticks 1 --sweep --no-draw --plot plot.png").status == 0
    assert painted(BLUE)
