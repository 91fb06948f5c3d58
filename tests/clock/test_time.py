from tickwork import Game, Time


def test_play_time_ignores_the_scale_and_carries_on_from_a_save(tmp_path):
    first, second = Game(tick_rate=50), Game(tick_rate=50)
    first.resource(Time).scale = 0
    first.step(25)
    first.save(tmp_path / "save")
    second.step(3)
    second.load(tmp_path / "save")
    second.step(50)
    assert second.resource(Time).play_time == 1.5


def test_a_save_keeps_its_seconds_at_another_tick_rate(tmp_path):
    slow, fast = Game(), Game(tick_rate=120)
    slow.resource(Time).scale = 0.5
    slow.step(60)
    slow.save(tmp_path / "save")
    fast.load(tmp_path / "save")
    time = fast.resource(Time)
    assert (time.tick, time.play_time, time.elapsed) == (120, 1, 0.5)
