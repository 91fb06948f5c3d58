"""Sources: each turns one kind of visible component into batches, or into a pass's light."""
