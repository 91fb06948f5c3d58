"""NumPy brings its testing tools, which use psutil only if they find it."""

excludedimports = ["psutil"]
