class StartError(Exception):
    """The site cannot start. The message is one line for the person who ran the command."""


class AlreadyRunning(StartError):
    pass
