from common.jobs import scheduled
from leaderboards.tables import computing


@scheduled(seconds=5)
def refresh_changed_leaderboards() -> None:
    computing.apply_changes()


@scheduled(minutes=5)
def rebuild_leaderboards() -> None:
    computing.rebuild_all()
