"""Fonts: which glyphs a string becomes, how far they advance, and their pictures."""
