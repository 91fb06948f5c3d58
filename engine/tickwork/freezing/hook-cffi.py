"""cffi imports setuptools only to compile C, which no frozen game does."""

excludedimports = ["distutils", "setuptools"]
