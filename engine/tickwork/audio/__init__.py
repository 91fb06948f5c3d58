"""What is playing, which is state, and the mixer, which only follows it."""
