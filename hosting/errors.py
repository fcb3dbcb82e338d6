class StartError(Exception):
    """The site cannot start. The message is one line for the person who ran the command."""


class AlreadyRunning(StartError):
    pass


class LaterRelease(StartError):
    def __init__(self, data: str, unknown_migrations: set[tuple[str, str]]) -> None:
        app, name = min(unknown_migrations)
        super().__init__(
            f"{data} is from a later release: this one lacks its migration {app}.{name}."
            " Upgrade, or restore an earlier backup."
        )
