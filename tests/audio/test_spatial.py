import pytest

from tickwork import Audio, Camera, Overlay, Position, Sound, Viewport
from tickwork.testing import listen


@pytest.mark.parametrize("way", ["at", "on", "component"])
@pytest.mark.parametrize(
    ("dx", "dy", "gains"),
    [(0, 0, (1, 1)), (0, 400, (0.5, 0.5)), (-320, 0, (0.6, 0.3)), (640, 0, (0, 0.2)),
     (0, 800, (0, 0))],
)  # fmt: skip
def test_volume_and_pan_follow_the_distance_from_the_camera(game, ear, way, dx, dy, gains):
    audio, camera = game.resource(Audio), game.resource(Camera)
    camera.x, camera.y = 5000, -70
    x, y = 5000 + dx, dy - 70
    if way == "component":
        game.world.spawn(Position(x, y), Sound("a", reach=800))
    else:
        audio.play(
            "a", reach=800, **{way: (x, y) if way == "at" else game.world.spawn(Position(x, y))}
        )
    assert ear.gain(listen(game, 10), 440) == pytest.approx(gains, abs=0.01)


def test_a_turned_camera_hears_what_it_shows_on_the_left_in_the_left_ear(game, ear):
    camera = game.resource(Camera)
    camera.angle = 90
    game.world.spawn(Position(camera.x, camera.y - 320), Sound("a", reach=800))
    assert ear.gain(listen(game, 10), 440) == pytest.approx((0.6, 0.3), abs=0.01)


def test_a_second_players_view_hears_and_a_minimap_does_not(game, ear):
    world = game.world
    one, two = world.spawn(Position()), world.spawn(Position(9000, 0))
    game.resource(Camera).follow(one)
    world.spawn(Viewport((320, 0, 320, 360), follow=two))
    world.spawn(Viewport((0, 0, 50, 50), follow=one, zoom=0.01))
    world.spawn(Viewport((0, 0, 50, 50), x=5000, zoom=0.01))
    world.spawn(Position(9160, 0), Sound("a", reach=800))
    world.spawn(Position(5000, 0), Sound("b", reach=800))
    game.resource(Audio).play("long", at=(-320, 0), reach=800)
    mix = listen(game, 10)
    gains = [gain for hertz in (440, 1000, 300) for gain in ear.gain(mix, hertz)]
    assert gains == pytest.approx([0.4, 0.8, 0, 0, 0.6, 0.3], abs=0.01)


def test_an_overlay_is_heard_evenly(game, ear):
    game.resource(Audio).play("b", on=game.world.spawn(Position(), Overlay(), Sound("a")))
    mix = listen(game, 10)
    assert ear.gain(mix, 440) + ear.gain(mix, 1000) == pytest.approx([1] * 4, abs=0.01)


def test_the_three_volumes_multiply(game, ear):
    audio = game.resource(Audio)
    audio.master_volume, audio.music_volume, audio.effects_volume = 0.5, 0.4, 0.8
    audio.play_music("a")
    audio.play("b", volume=0.5)
    audio.play("long")
    mix = listen(game, 20)
    gains = [ear.gain(mix, hertz)[0] for hertz in (440, 1000, 300)]
    assert gains == pytest.approx([0.2, 0.2, 0.4], abs=0.005)


def test_the_quietest_lose_their_channels_until_there_is_room(game, folder, ear):
    audio = game.resource(Audio)
    audio.play("b", volume=0.02)
    for number in range(32):
        game.assets.add_sound(f"pip{number}", folder / "pip.wav")
        audio.play(f"pip{number}", volume=0.03)
    mix = listen(game, 20)
    assert ear.gain(mix[:3000], 2000)[0] == pytest.approx(32 * 0.03, abs=0.01)
    assert ear.gain(mix[:3000], 1000)[0] < 0.001
    assert ear.gain(mix[7000:], 1000)[0] == pytest.approx(0.02, abs=0.001)


def test_a_crowd_of_one_sound_is_heard_as_four(game, ear):
    game.world.spawn_many(5000, Sound("a", volume=0.1))
    for _ in range(300):
        game.resource(Audio).play("b", volume=0.2)
    mix = listen(game, 10)
    assert (ear.gain(mix, 440)[0], ear.gain(mix, 1000)[0]) == pytest.approx((0.4, 0.8), abs=0.01)
