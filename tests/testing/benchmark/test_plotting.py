import json

import pygame
import pytest

BLUE, ORANGE, BUDGET = (0x3B, 0x7D, 0xD8), (0xF2, 0xA0, 0x3D), (0xD9, 0x2D, 0x20)


def painted(colour, area=None):
    picture = pygame.image.load("plot.png")
    part = picture.subsurface(area or picture.get_rect())
    near = abs(pygame.surfarray.array3d(part).astype(int) - colour).max(axis=2) <= 3
    return near.sum()


THIRD = "def rest(): clock.spend(count / 60)\n    game.add_system(rest)"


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
    assert painted(BUDGET)


def test_two_games_are_drawn_in_proportion(cli, write_timed_game):
    write_timed_game("count", on_build="tell.__name__ = '$\\\\oops{$'")
    line = "bench counter.py --set count=3 --set count=1 --ticks 1 --no-draw --plot plot.png"
    assert cli(line).status == 0
    assert painted(BLUE) / painted(ORANGE) == pytest.approx(3, rel=0.1)


def test_growth_is_drawn_with_a_panel_for_each_game(cli, write_timed_game):
    write_timed_game("count**2")
    line = "bench counter.py counter.py --counts 1,10 --ticks 1 --no-draw --plot plot.png"
    assert "work 1.000 100.000 2.0" in " ".join(cli(line).out.split())
    left, right = (painted(BLUE, (x, 0, 650, 500)) for x in (0, 650))
    assert left > 100 and right > 100
