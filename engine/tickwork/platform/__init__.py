"""All that opens a device: the window, input devices and speakers, and frame pacing."""
