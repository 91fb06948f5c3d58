"""Rigid bodies, joints and spatial queries. The only package that imports pymunk."""
