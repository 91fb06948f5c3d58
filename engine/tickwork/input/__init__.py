"""Keys, mouse and pads, as each tick sees them."""
