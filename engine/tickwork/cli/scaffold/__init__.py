"""What `tickwork new` writes."""
