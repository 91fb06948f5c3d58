"""Every workload, in the table's order. A new family is a file and a line here."""

from tickwork.testing.peers import (
    action,
    bricks,
    bricks_demo,
    damage_numbers,
    drawing_costs,
    entities,
    gpu,
    growth,
    hand,
    light,
    map_loading,
    memory,
    pile,
    rotating,
    saving,
    sprites,
    starting,
    tilemap,
)
from tickwork.testing.peers.workload import Workload

WORKLOADS: tuple[Workload, ...] = (
    *action.WORKLOADS,
    *entities.WORKLOADS,
    *sprites.WORKLOADS,
    *rotating.WORKLOADS,
    *gpu.WORKLOADS,
    *hand.WORKLOADS,
    *tilemap.WORKLOADS,
    *light.WORKLOADS,
    *damage_numbers.WORKLOADS,
    *pile.WORKLOADS,
    *bricks.WORKLOADS,
    *bricks_demo.WORKLOADS,
    *saving.WORKLOADS,
    *map_loading.WORKLOADS,
    *starting.WORKLOADS,
    *growth.WORKLOADS,
    *drawing_costs.WORKLOADS,
    *memory.WORKLOADS,
)
