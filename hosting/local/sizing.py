"""How many web processes a machine gets, and how many connections each of them."""

import os
import sys

import psutil
import psycopg

from hosting.errors import StartError

POOL_SIZES = range(5, 21)
MOST_BY_DEFAULT = 8
MEMORY_FOR_EACH = 512 * 2**20
# These are left for the workers, the scheduler, a backup and the host's own commands.
SPARE_CONNECTIONS = 20


def connections_for_web(database_url: str) -> int:
    """Returns at least enough for one process with a full pool."""
    with psycopg.connect(database_url, connect_timeout=10) as database:
        ((allowed,),) = database.execute("SHOW max_connections")
    return max(int(allowed) - SPARE_CONNECTIONS, POOL_SIZES[-1])


def can_share_a_port() -> bool:
    """On other systems, SO_REUSEPORT sends every connection to just one of the processes."""
    return sys.platform == "linux"


def fitted_processes(connections: int) -> int:
    by_memory = psutil.virtual_memory().total // MEMORY_FOR_EACH
    return max(1, min(os.cpu_count() or 1, by_memory, connections // 10, MOST_BY_DEFAULT))


def pool_size(connections: int, processes: int) -> int:
    if (size := min(connections // processes, POOL_SIZES[-1])) not in POOL_SIZES:
        raise StartError(
            f"Postgres has connections for {connections // POOL_SIZES[0]} web processes at most. "
            "Lower --web, or raise its max_connections."
        )
    return size
