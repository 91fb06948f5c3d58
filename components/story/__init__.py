"""Text boxes, menus, items and cutscenes."""
