import pygame

import tickwork as tw


def dress(game):
    runs = {"walk": [0], "idle": [1], "battle_walk": [2], "battle_hit": [3]}
    animations = {name: tw.Frames(frames, loop=False) for name, frames in runs.items()}
    game.assets.add_sheet("ada", pygame.Surface((4, 1)), cell=(1, 1), animations=animations)


def test_a_costume_plays_its_own_animation_where_there_is_one(game):
    dress(game)
    looks = [("battle", "walk"), ("battle", "idle"), ("", "walk"), ("ball", "walk")]
    actors = [
        game.world.spawn(tw.Actor("Ada", costume=costume), tw.Sprite("ada"), tw.Animation(name))
        for costume, name in looks
    ]
    game.step(6)
    assert [game.world.get(actor, tw.Sprite).frame for actor in actors] == [2, 1, 0, 0]
    assert tw.AnimationEnded(actors[0], "walk") in game.world.events(tw.AnimationEnded)
    game.world.get(actors[0], tw.Actor).costume = ""
    game.step()
    assert game.world.get(actors[0], tw.Sprite).frame == 0


def test_an_animation_that_only_the_costume_has_can_be_loaded(tmp_path):
    old, new = tw.Game(), tw.Game()
    dress(old)
    dress(new)
    ada = old.world.spawn(tw.Actor("Ada", costume="battle"), tw.Sprite("ada"), tw.Animation("hit"))
    old.save(tmp_path / "save")
    new.load(tmp_path / "save")
    new.step()
    assert new.world.get(ada, tw.Sprite).frame == 3
