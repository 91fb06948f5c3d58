"""A game's state as plain data: hashed, saved, migrated, recorded and rewound."""
