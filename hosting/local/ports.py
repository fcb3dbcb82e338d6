import errno
import socket

from hosting.errors import StartError

LOOPBACK = "127.0.0.1"


def _bind(host: str, port: int) -> int:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    # The probe does not listen, or whoever waits for the real server would connect to it.
    with socket.socket(family) as probe:
        probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        probe.bind((host, port))
        return int(probe.getsockname()[1])


def free_port(preferred: int = 0) -> int:
    try:
        return _bind(LOOPBACK, preferred)
    except OSError:
        return _bind(LOOPBACK, 0)


def require_free(host: str, port: int) -> None:
    if not 0 < port < 65536:
        raise StartError(f"--port must be between 1 and 65535, not {port}.")
    try:
        _bind(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise StartError(f"Port {port} is in use. Choose another with --port.") from None
        raise StartError(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None


def is_listening(host: str, port: int) -> bool:
    try:
        socket.create_connection((host, port), timeout=1).close()
    except OSError:
        return False
    return True
