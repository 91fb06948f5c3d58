def test_the_list_describes_each_demo(cli):
    summaries = dict(line.split(maxsplit=1) for line in cli("demo --list").out.splitlines())
    assert {"bricks", "pile", "swarm"} <= summaries.keys()


def test_the_default_is_swarm(cli):
    done = cli("demo --headless --ticks 2 --seed 1 --renderer sdl")
    assert done.status == 0
    assert "swarm: 2 ticks" in done.out


def test_an_unknown_demo_suggests_the_nearest(cli):
    done = cli("demo brick")
    assert done.status == 2
    assert "did you mean 'bricks'" in done.err
