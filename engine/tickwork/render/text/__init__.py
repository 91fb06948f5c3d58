"""Laying out and painting text."""
