"""Draws the picture at the top of docs/light.md."""

from pathlib import Path

import numpy as np
import pygame

from tickwork import Game, Light, Lighting, Position, Shadow, Sprite, Tilemap

game = Game()
world, lighting = game.world, game.resource(Lighting)
lighting.ambient, lighting.ambient_colour = 0.24, (130, 150, 255)

tiles = pygame.Surface((48, 16))
for n, colour in enumerate([(214, 204, 190), (200, 190, 178), (170, 120, 104)]):
    tiles.fill([level - 22 for level in colour], (16 * n, 0, 16, 16))
    tiles.fill(colour, (16 * n, 0, 15, 15))
game.assets.add_sheet("tiles", tiles, cell=(16, 16))
grid = np.indices((23, 40)).sum(axis=0) % 2 + 1
grid[:9, 22] = grid[12:, 22] = grid[5, 7] = grid[15:17, 16:18] = grid[16, 31] = 3
world.spawn(Tilemap(grid, tile_size=16, sheet="tiles", solid_from=3, blocks_light=True))

pawn = pygame.Surface((20, 36), pygame.SRCALPHA)
pygame.draw.polygon(pawn, (120, 70, 60), [(8, 10), (11, 10), (18, 35), (1, 35)])
pygame.draw.circle(pawn, (150, 92, 76), (10, 7), 7)
game.assets.add("pawn", pawn)
for at in (160, 205), (275, 135), (205, 250), (160, 140), (520, 160):
    world.spawn(Position(*at), Sprite("pawn", anchor=(0.5, 1)), Shadow())
for at, light in (
    ((235, 175), Light((255, 200, 130), 260)),
    ((475, 90), Light((90, 210, 255), 150)),
    ((555, 245), Light((255, 100, 160), 150)),
):
    world.spawn(Position(*at), light, Sprite.disc(3))
pygame.image.save(game.screenshot(), Path(__file__).parents[2] / "docs/pictures/light.png")
