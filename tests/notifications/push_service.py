"""A push service on loopback that also plays the browser: it checks signatures, and decrypts."""

import hmac
import json
import re
import secrets
import ssl
import threading
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from hosting.local.ports import LOOPBACK

HANG = "hang"
CURVE = ec.SECP256R1()


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decoded(text):
    return urlsafe_b64decode(f"{text}==")


def point_of(key):
    return key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)


def decrypt(body, key, auth):
    """RFC 8291, from the browser's side."""

    def derive(salt, secret, info):
        return hmac.digest(hmac.digest(salt, secret, "sha256"), info + b"\1", "sha256")

    salt, sender, record = body[:16], body[21:86], body[86:]
    assert body[20] == 65
    assert len(record) < int.from_bytes(body[16:20])
    shared = key.exchange(ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(CURVE, sender))
    secret = derive(auth, shared, b"WebPush: info\0" + point_of(key) + sender)
    cipher = AESGCM(derive(salt, secret, b"Content-Encoding: aes128gcm\0")[:16])
    padded = cipher.decrypt(derive(salt, secret, b"Content-Encoding: nonce\0")[:12], record, None)
    assert padded.rstrip(b"\0").endswith(b"\2")
    return padded.rstrip(b"\0")[:-1].decode()


class Browser:
    def __init__(self, endpoint, site_key):
        self.key, self.auth = ec.generate_private_key(CURVE), secrets.token_bytes(16)
        self.site_key = site_key
        keys = {"p256dh": encoded(point_of(self.key)), "auth": encoded(self.auth)}
        self.subscription = {"endpoint": endpoint, "expirationTime": None, "keys": keys}
        self.answers = []
        """What the service says to the next requests: HANG, or a status and its headers."""
        self.tried, self.messages = [], []

    @property
    def texts(self):
        return [message["text"] for message in self.messages]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        try:
            browser = self.server.browsers[self.path]
            self.check(browser, body)
            message = json.loads(decrypt(body, browser.key, browser.auth))
        except Exception as fault:
            self.server.faults.append(repr(fault))
            return self.answer(400, {})
        browser.tried.append(message | {"headers": self.headers})
        answer = browser.answers.pop(0) if browser.answers else (201, {})
        if answer == HANG:
            return self.server.released.wait(60)
        if answer[0] == 201:
            browser.messages.append(browser.tried[-1])
        return self.answer(*answer)

    def check(self, browser, body):
        """What RFC 8030 and RFC 8292 ask of a request."""
        assert len(body) <= 4096
        assert self.headers["Content-Encoding"] == "aes128gcm"
        assert self.headers["TTL"].isdigit()
        assert re.fullmatch(r"[A-Za-z0-9_-]{1,32}", self.headers["Topic"])
        token, key = re.fullmatch(r"vapid t=(\S+), k=(\S+)", self.headers["Authorization"]).groups()
        assert key == browser.site_key
        public = ec.EllipticCurvePublicKey.from_encoded_point(CURVE, decoded(key))
        claims = jwt.decode(token, public, ["ES256"], audience=f"https://{self.server.name}")
        assert claims["exp"] <= time.time() + 24 * 60 * 60
        assert claims["sub"].startswith(("https://", "mailto:"))

    def answer(self, status, headers):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": "0"}).items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *arguments):
        pass


class PushService(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, authority):
        super().__init__((LOOPBACK, 0), Handler)
        self.name = f"{LOOPBACK}:{self.server_port}"
        self.tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert(LOOPBACK).configure_cert(self.tls)
        self.browsers, self.faults, self.connections = {}, [], 0
        self.released = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.released.set()
        self.shutdown()
        self.server_close()
        assert self.faults == []

    def finish_request(self, request, address):
        self.connections += 1
        with suppress(OSError), self.tls.wrap_socket(request, server_side=True) as secure:
            super().finish_request(secure, address)

    def new_browser(self, site_key):
        path = f"/push/{len(self.browsers)}"
        self.browsers[path] = Browser(f"https://{self.name}{path}", site_key)
        return self.browsers[path]

    def subscribe(self, person, **fields):
        browser = self.new_browser(person.read("/notifications")["public_key"])
        response = person.send("/push", browser.subscription | fields)
        assert response.status_code == 200, response.content
        return browser
