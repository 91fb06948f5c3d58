"""Forces, force fields and hitboxes."""
