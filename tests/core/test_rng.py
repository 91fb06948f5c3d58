from tickwork import Draw, Game, Random


def test_numbers_taken_while_drawing_change_no_later_roll():
    def play(frames):
        game, rolls, sparkles = Game(size=(8, 8), renderer="sdl"), [], []
        rng = game.resource(Random)
        kept = rng.numpy
        game.add_system(lambda: rolls.append((rng.gauss(), kept.random())))
        game.add_system(lambda: sparkles.append((rng.gauss(), kept.random())), after=Draw)
        for _ in range(5):
            game.step()
            for _ in range(frames):
                game.screenshot()
        return rolls, game.checksum(), sparkles

    *undrawn, _ = play(0)
    *drawn, sparkles = play(2)
    assert drawn == undrawn
    assert sparkles[::2] == sparkles[1::2]
    assert len({number for pair in sparkles for number in pair}) == 10
