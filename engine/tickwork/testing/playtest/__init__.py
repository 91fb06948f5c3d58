"""The play-tester: `session.py` plans, an executor runs its tasks, and workers play them."""
