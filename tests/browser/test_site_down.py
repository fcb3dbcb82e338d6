from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from hosting.local.ports import LOOPBACK
from tests.helpers import Server, wait_for


@contextmanager
def answering_503(port, pages):
    """Imitates a proxy with no web process behind it. The body is empty unless `pages` has one."""

    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            body = pages.get(self.path, b"")
            self.send_response(503)
            self.send_header("Content-Length", str(len(body)))
            if body:
                self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(body)

    with ThreadingHTTPServer((LOOPBACK, port), Proxy) as proxy:
        Thread(target=proxy.serve_forever).start()
        try:
            yield
        finally:
            proxy.shutdown()


def test_an_empty_503_gets_the_notice_and_the_sites_own_is_shown(new_tab, server, clock_file):
    with Server(clock_file) as own:
        tab = new_tab(base_url=own.url, service_workers="allow").visit("/")
        state = "navigator.serviceWorker.controller?.state"
        wait_for(lambda: tab.page.evaluate(state) == "activated")
    with answering_503(own.port, {"/stats/": b"<p>Back in a moment"}):
        tab.visit("/").expect_text("No connection")
        tab.page.goto("/stats/")
        tab.expect_text("Back in a moment")
