"""Draws the picture at the top of docs/shaders.md."""

from pathlib import Path

import pygame

from tickwork import Camera, Overlay, Position, ScreenEffect, Text
from tickwork.demos import manor

NAMES = "", "bloom", "crt", "vignette", "pixelate", "blur"
PART = pygame.Rect(300, 70, 320, 240)

game = manor.build()
game.step(60)
game.resource(Camera).clip = PART.x, PART.y, PART.w, PART.h
effect = game.world.get(game.world.spawn(ScreenEffect("")), ScreenEffect)
label = game.world.spawn(Position(PART.x + 16, PART.y + 12), Overlay())
sheet = pygame.Surface((3 * PART.w, 2 * PART.h))
for number, name in enumerate(NAMES):
    effect.name = name
    game.world.add(label, Text(name, size=18))
    sheet.blit(game.screenshot(), (number % 3 * PART.w, number // 3 * PART.h), PART)
pygame.image.save(sheet, Path(__file__).parents[2] / "docs/pictures/effects.png")
