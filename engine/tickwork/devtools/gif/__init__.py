"""GIF recording for `--gif`: frames are captured here and encoded in a second process."""
