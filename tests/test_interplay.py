"""Every feature at once, under random play: faults live where features meet."""

import tempfile
from collections import defaultdict
from pathlib import Path

import every_feature as features
import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

import tickwork as tw
from tickwork.app.rooms.rooms import Rooms
from tickwork.app.saving.save_load import SaveLoad
from tickwork.physics.solve.solver import Solver
from tickwork.state import digest
from tickwork.testing import Script, play

EVERYWHERE = features.ROOMS + features.MENUS
SYSTEMS = {"calc": {}, "late": {"after": tw.AnimTick}, "last": {"after": tw.Reap}}
ONE_TICK = tw.AnimationEnded, tw.Arrived, tw.JointBroke, tw.CutsceneEnded, tw.FadeEnded

numbers = st.integers(0, 59)
moments = st.sampled_from(["between", *SYSTEMS, "hook"])
kinds = st.sampled_from(sorted(features.KINDS))
changes = st.tuples(st.sampled_from(sorted(features.CHANGES)), numbers)
deeds = st.one_of(changes, changes, st.tuples(st.just("spawn"), kinds))
plans = st.lists(st.tuples(moments, deeds), max_size=3)


class Fuse:
    """Its removal runs what is due in a hook."""


class Player:
    """A game, and the means to act in it at any moment of a tick."""

    def __init__(self):
        self.game = game = features.build(rewind=0.2, fit="expand")
        self.due = defaultdict(list)
        for moment, place in SYSTEMS.items():
            game.add_system(lambda moment=moment: self.act(moment), room=EVERYWHERE, **place)
        for name in features.ROOMS[:2]:
            game.room(name).on_remove(Fuse, lambda *_: self.act("hook"))

    def act(self, moment):
        while self.due[moment]:
            self.due[moment].pop(0)()

    def at(self, moment, action):
        if moment == "between":
            action()
            return
        if moment == "hook" and self.game.world.name not in features.ROOMS[:2]:
            moment = "last"
        self.due[moment].append(action)

    def plan(self, plan):
        for moment, (name, argument) in sorted(plan, key=lambda each: each[0] != "between"):
            deed = features.spawn if name == "spawn" else features.CHANGES[name]
            self.at(moment, lambda deed=deed, argument=argument: deed(self.game, argument))

    def tick(self, draw=False):
        if self.due["hook"]:
            self.due["calc"].insert(0, lambda: self.game.world.spawn(Fuse(), tw.Killed()))
        self.game.step(draw=draw)
        assert not any(self.due.values())

    def state(self):
        return digest.digests(self.game.resource(SaveLoad).snapshots.capture())

    def flags(self):
        """What is true for one tick only, in the room that has just had one."""
        world, physics = self.game.world, self.game.resource(tw.Physics)
        found = {("jumped", e) for e, each in world.query(tw.Platformer) if each.jumped}
        found |= {("ready", e) for e, timer in world.query(tw.Timer) if timer.ready}
        found |= {("pressed", c) for c in features.CONTROLS if self.keys.pressed(c)}
        found |= {("explosion", e) for e, _ in world.query(tw.Explosion) if self.time.dt}
        if self.time.scale <= 1:  # a long tick has room for a bounce
            found |= {("contact", hit.a, hit.b) for hit in physics.contacts(tw.Body)}
        return found | {event for cls in ONE_TICK for event in world.events(cls)}

    keys = property(lambda self: self.game.resource(tw.Input))
    time = property(lambda self: self.game.resource(tw.Time))


def assert_same(one, other):
    assert not (differ := digest.differences(one, other)), differ


class Interplay(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.file = Path(self.folder.name, "game.save")
        self.player = Player()
        self.game = self.player.game
        self.history, self.saved, self.broken = {}, None, True

    def tick(self, draw=False):
        self.history[self.player.time.tick] = self.player.state()
        self.broken = True
        self.player.tick(draw)
        self.broken = False

    @initialize(names=st.lists(kinds, min_size=2, max_size=5), ticks=st.sampled_from([1, 3, 70]))
    def begin(self, names, ticks):
        self.start = self.player.state()
        self.tick()
        for name in names:
            features.spawn(self.game, name)
        self.game.step(max(ticks - 15, 0))  # long enough for bodies to fall asleep
        for _ in range(min(ticks, 15)):
            self.tick()

    @rule(plan=plans, draw=st.booleans())
    def act(self, plan, draw):
        self.player.plan(plan)
        self.tick(draw)

    @rule(control=st.sampled_from(features.CONTROLS), down=st.booleans(), x=numbers)
    def touch(self, control, down, x):
        self.player.keys.point(50 + x, 40)
        (self.player.keys.press if down else self.player.keys.release)(control)
        self.tick()

    @rule(plan=plans, start=numbers, end=numbers)
    def drag(self, plan, start, end):
        """The button stays down, so that whatever comes next meets a drag."""
        (width, height), keys = self.game.size, self.player.keys
        keys.release("mouse_left")
        self.tick()
        keys.point(width / 2 - 30 + start, height / 2)
        keys.press("mouse_left")
        self.tick()
        keys.point(width / 2 - 30 + end, height / 2 + 5)
        self.act(plan, draw=True)

    @rule(plan=plans, width=st.sampled_from([160, 300, 480]), height=st.sampled_from([90, 270]))
    def resize(self, plan, width, height):
        self.player.plan(plan)
        play(self.game, Script().resize(width, height))
        self.tick(draw=True)
        across, down = self.game.size
        assert across == 160 or down == 90
        assert across / down == pytest.approx(width / height, rel=0.01)
        for room in self.game.resource(Rooms).all.values():
            camera = room.resources[tw.Camera]
            assert camera.view[2:] == (across / camera.zoom, down / camera.zoom)

    @rule(ticks=st.integers(2, 6), scale=st.sampled_from([None, *features.SCALES]))
    def one_tick_flags_last_one_tick(self, ticks, scale):
        before = set()
        for turn in range(ticks):
            if turn == 1 and scale is not None:
                self.player.time.scale = scale
            room = self.game.world.name
            self.tick()
            now = self.player.flags() if room == self.game.world.name else set()
            assert not before & now
            before = now

    @rule(plan=plans, moment=st.sampled_from(["between", "last"]))
    def a_loaded_game_matches_the_saved_one(self, plan, moment):
        self.player.plan(plan)
        if moment == "last":
            self.player.at(moment, lambda: self.game.save(self.file))
        self.tick()
        if moment == "between":
            self.game.save(self.file)
        self.saved = self.player.state()
        other = Player()
        other.game.load(self.file)
        assert_same(other.state(), self.saved)

    @rule(plan=plans, moment=moments, how=st.sampled_from(["load", "restart", "rewind"]), n=numbers)
    def a_restore_gives_the_game_that_was_saved(self, plan, moment, how, n):
        self.player.plan([each for each in plan if each[0] != moment or moment == "between"])
        now, expected = self.player.time.tick, []
        self.history[now] = self.player.state()

        def restore():
            if how == "rewind":
                expected.append(self.history[now - self.game.rewind(n % 8)])
            elif how == "load" and self.saved:
                self.game.load(self.file)
                expected.append(self.saved)
            else:
                self.game.restart()
                expected.append(self.start)

        if moment == "between":
            self.player.due.clear()
            restore()
        else:
            self.player.at(moment, restore)
            self.tick()
        assert_same(self.player.state(), expected[0])

    @rule(deed=deeds, ticks=st.integers(1, 12))
    def a_change_after_a_load_has_its_usual_effect(self, deed, ticks):
        self.tick()  # takes any input that is waiting, which no save holds
        self.game.save(self.file)
        self.saved, other = self.player.state(), Player()
        other.game.load(self.file)
        for player in self.player, other:
            player.plan([("between", deed)])
        if self.player.time.scale > 1:
            ticks = 1
        for _ in range(ticks):
            self.tick()
            other.tick()
        worlds = self.game.world, other.game.world
        if not any(room.world.count(tw.Body) for room in self.game.resource(Rooms).all.values()):
            assert_same(other.state(), self.player.state())
        elif self.player.time.scale <= 4:  # beyond that, drift has seconds in which to grow
            places = [{e: at.xy for e, at in world.query(tw.Position)} for world in worlds]
            assert places[0].keys() == places[1].keys()
            for entity, at in places[0].items():
                assert at.distance_to(places[1][entity]) < 2, entity

    def teardown(self):
        self.folder.cleanup()
        if not self.broken:
            self.nothing_is_left_after_everything_is_killed()

    def nothing_is_left_after_everything_is_killed(self):
        game, rooms = self.game, self.game.resource(Rooms)
        self.player.time.scale = 1
        for room in rooms.all.values():
            room.world.clear()
        for name, room in list(rooms.all.items()):
            game.enter(name)
            game.step(3, draw=True)
            if simulation := room.resources[Solver].built:
                space = simulation.space
                assert (len(space.bodies), len(space.shapes), len(space.constraints)) == (0, 0, 0)
            assert not list(game.resource(tw.Physics).touching(tw.Body))
            assert not (room.table.records or room.table.rows)
        assert rooms.current.table.pool.top == 0
        assert not game.resource(tw.Audio).playing("beep")
        assert len(game.resource(SaveLoad).encoded()) < 4500 + 900 * len(rooms.all)


@pytest.mark.parametrize(
    ("games", "steps"), [(16, 20), pytest.param(200, 40, marks=pytest.mark.slow)]
)
def test_the_features_work_together(games, steps):
    how = settings(
        max_examples=games,
        stateful_step_count=steps,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(Interplay, settings=how)
