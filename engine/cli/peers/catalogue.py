"""Every workload, in the table's order. A new family is a file and a line here."""

from tickwork.cli.peers import entities, pile, sprites
from tickwork.cli.peers.workload import Workload

WORKLOADS: tuple[Workload, ...] = (
    *entities.WORKLOADS,
    *sprites.WORKLOADS,
    *pile.WORKLOADS,
)
