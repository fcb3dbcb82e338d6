from common.jobs import scheduled
from leaderboards.standings import service as computing


@scheduled("leaderboards.tasks.refresh_changed_leaderboards", seconds=5)
def refresh_changed_leaderboards() -> None:
    computing.apply_changes()


@scheduled("leaderboards.tasks.rebuild_leaderboards", minutes=5)
def rebuild_leaderboards() -> None:
    computing.rebuild_all()
