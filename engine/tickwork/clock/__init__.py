"""Game time, and the pacing of ticks and frames against real time."""
