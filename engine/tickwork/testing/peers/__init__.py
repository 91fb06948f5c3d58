"""`tickwork bench --peers`: the same scenes on Tickwork and on the libraries under it."""

from tickwork.testing.peers.running import run

__all__ = ["run"]
