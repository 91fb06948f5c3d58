"""Painting text that content/text/ has laid out."""
