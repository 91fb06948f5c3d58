"""What `tickwork view` shows and prints."""
