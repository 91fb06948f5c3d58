"""The rules for Actor, Selected, Walk and Facing."""
