"""An OpenID Connect provider on loopback, with one person signed in to it."""

import hashlib
import json
import secrets
import threading
import time
from base64 import b64decode, urlsafe_b64encode
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote_plus, urlencode, urlsplit

import httpx
import jwt
from cryptography.hazmat.primitives.asymmetric import ec

from hosting.local.ports import LOOPBACK

CLIENT_ID, SECRET = "code-breaker", "known to both: 100%"


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        provider, address = self.server, urlsplit(self.path)
        if provider.is_down:
            return self.send_error(503)
        if address.path == "/.well-known/openid-configuration":
            ends = {
                f"{end}_endpoint": f"{provider.url}/{end}" for end in ("authorization", "token")
            }
            provider.discoveries += 1
            time.sleep(provider.delay)
            about = {"issuer": provider.url, "jwks_uri": provider.url, **ends}
            return self.reply(200, about | provider.about)
        asked, code = dict(parse_qsl(address.query)), secrets.token_hex()
        provider.grants[code] = provider.last_asked = asked
        if provider.obeys_max_age and "max_age" in asked:
            provider.claims["auth_time"] = int(provider.clock())
        answer = {"error": provider.error} if provider.error else {"code": code}
        back = f"{asked['redirect_uri']}?{urlencode(answer | {'state': asked['state']})}"
        return self.reply(302, {}, Location=back)

    def do_POST(self):
        provider = self.server
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        if provider.is_down:
            return self.send_error(503)
        provider.token_requests.append(form)
        provider.answers_tokens.wait()
        time.sleep(provider.delay)
        if self.client_in(form) != (provider.method, provider.client_id, SECRET):
            provider.unknown_clients += 1
            return self.reply(401, {"error": "invalid_client"})
        asked = provider.grants.pop(form["code"], {})
        proof = urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest())
        given = form["redirect_uri"], proof.decode().rstrip("=")
        if given != (asked.get("redirect_uri"), asked.get("code_challenge")):
            return self.reply(400, {"error": "invalid_grant"})
        # It outlasts the gap between a test's clock and the real one.
        claims = {"iss": provider.url, "aud": provider.client_id, "exp": int(time.time()) + 10**9}
        token = jwt.encode(claims | provider.claims, provider.key, "ES256")
        return self.reply(200, provider.spoil({"access_token": "a live token", "id_token": token}))

    def client_in(self, form):
        if basic := self.headers.get("Authorization", "").removeprefix("Basic "):
            return "client_secret_basic", *map(unquote_plus, b64decode(basic).decode().split(":"))
        return "client_secret_post", form.get("client_id"), form.get("client_secret")

    def reply(self, status, body, **headers):
        self.send_response(status)
        for name, value in ({"Content-Type": "application/json"} | headers).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *arguments):
        pass


class Provider(ThreadingHTTPServer):
    is_down, error, obeys_max_age = False, None, True
    client_id, method, about = CLIENT_ID, "client_secret_post", {}
    discoveries = unknown_clients = delay = 0
    request_queue_size = 50

    def __init__(self):
        super().__init__((LOOPBACK, 0), Handler)
        self.url = f"http://{LOOPBACK}:{self.server_port}"
        self.key, self.grants = ec.generate_private_key(ec.SECP256R1()), {}
        self.claims = {"sub": "pupil-17", "name": "A Real Name", "email": "real@example.com"}
        self.token_requests, self.answers_tokens = [], threading.Event()
        self.answers_tokens.set()

    @property
    def variables(self):
        """For a real server."""
        named = {"ISSUER": self.url, "CLIENT_ID": CLIENT_ID, "CLIENT_SECRET": SECRET}
        return {f"CODEBREAKER_OIDC_{name}": value for name, value in named.items()}

    def clock(self):
        return time.time()

    def spoil(self, tokens):
        return tokens

    def way_back(self, person, **fields):
        """Takes a test client here, and returns the address that it is sent back to."""
        return self.follow(person.post("/accounts/provider/", fields))

    def follow(self, leaving_page):
        here = leaving_page.headers["Refresh"].removeprefix("0; url=")
        with httpx.Client(verify=False, trust_env=False) as client:  # Loading CAs is slow.
            return client.get(here).headers["Location"]

    def sign_in(self, person, **fields):
        return person.get(self.way_back(person, **fields), follow=True)


@contextmanager
def running():
    with Provider() as provider:
        threading.Thread(target=provider.serve_forever, args=[0.01], daemon=True).start()
        yield provider
        provider.shutdown()
