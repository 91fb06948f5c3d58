"""The project that `tickwork new` writes. `cli/scaffold/project.py` says where each file goes."""
