"""The project that `tickwork new` writes. `cli/project.py` says where each file goes."""
