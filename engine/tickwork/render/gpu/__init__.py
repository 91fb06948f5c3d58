"""The GPU back end: OpenGL 3.3 core through ModernGL, which nothing outside this folder imports."""
