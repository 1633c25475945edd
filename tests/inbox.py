"""A push service and a messenger on loopback. It decrypts a push as a browser would."""

import json
import re
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import NamedTuple

import http_ece
import jwt
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.servers import LOOPBACK


class Request(NamedTuple):
    path: str
    headers: dict
    body: bytes


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        inbox = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        inbox.requests.append(
            Request(self.path, {k.lower(): v for k, v in self.headers.items()}, body)
        )
        time.sleep(inbox.delay)
        self.send_response(inbox.statuses.pop(0) if inbox.statuses else 200)
        self.send_header("Location", "/elsewhere")
        self.send_header("Content-Length", "2")
        self.end_headers()
        self.wfile.write(b"ok")

    do_GET = do_POST  # noqa: N815

    def log_message(self, *_):
        pass


class Inbox(ThreadingHTTPServer):
    def __init__(self):
        super().__init__((LOOPBACK, 0), _Handler)
        self.origin = f"http://{LOOPBACK}:{self.server_port}"
        self.requests, self.statuses, self.delay = [], [], 0
        Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()

    def posts(self):
        """As an ntfy server."""
        return [json.loads(r.body)["message"] for r in self.requests if r.path == "/"]


class Device:
    def __init__(self, inbox, name):
        self.inbox, self.path = inbox, f"/push/{name}"
        # The same in every run, so that a saved release's subscription can still be read.
        seed = sha256(name.encode()).digest()
        self.key = ec.derive_private_key(int.from_bytes(seed[:16]), ec.SECP256R1())
        self.auth = seed[16:]

    @property
    def subscription(self):
        point = self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        p256dh, auth = (urlsafe_b64encode(raw).decode().rstrip("=") for raw in (point, self.auth))
        return {"endpoint": self.inbox.origin + self.path, "p256dh": p256dh, "auth": auth}

    @property
    def messages(self):
        return [self._open(request) for request in self.inbox.requests if request.path == self.path]

    @property
    def texts(self):
        return [message["body"] for message in self.messages]

    def _open(self, request):
        token, key = request.headers["authorization"].removeprefix("vapid t=").split(", k=")
        signer = ec.EllipticCurvePublicKey.from_encoded_point(
            ec.SECP256R1(), urlsafe_b64decode(f"{key}==")
        )
        claims = jwt.decode(token, signer, ["ES256"], audience=f"http://{LOOPBACK}")
        # Apple refuses a contact that is not on the internet, and a topic that is not base64.
        assert re.fullmatch(r"mailto:\w+@[\w.-]+\.(?!local$)[a-z]+", claims["sub"])
        assert re.fullmatch(r"(?:[\w-]{4}){1,8}", request.headers["topic"])
        assert request.headers["urgency"] == "high"
        assert int(request.headers["ttl"]) > 0
        return json.loads(
            http_ece.decrypt(request.body, private_key=self.key, auth_secret=self.auth)
        )


def eventually(look, seconds=30):
    deadline = time.monotonic() + seconds
    while not (found := look()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)
    return found
