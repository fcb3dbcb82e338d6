"""A proxy that can delay responses. Unlike a Playwright route, it delays a service worker's too."""

import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer

from hosting.local.ports import LOOPBACK


class SlowLink(ThreadingTCPServer):
    """Requests get through at once. Answers wait while `flowing` is clear."""

    daemon_threads = True

    def __init__(self, server):
        super().__init__((LOOPBACK, 0), Relay)
        self.site_port = server.port
        self.url = f"http://{LOOPBACK}:{self.server_address[1]}"
        self.flowing = threading.Event()
        self.flowing.set()
        self.asked = b""

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05]).start()
        return self

    def __exit__(self, *exception):
        self.flowing.set()
        self.shutdown()
        self.server_close()


class Relay(BaseRequestHandler):
    def handle(self):
        with socket.create_connection((LOOPBACK, self.server.site_port)) as site, suppress(OSError):
            threading.Thread(target=self.pass_answers, args=[site], daemon=True).start()
            while data := self.request.recv(65536):
                site.sendall(data)
                self.server.asked += data

    def pass_answers(self, site):
        with suppress(OSError):
            while data := site.recv(65536):
                self.server.flowing.wait()
                self.request.sendall(data)
            self.request.shutdown(socket.SHUT_RDWR)
