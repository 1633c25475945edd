"""Web Push, to the services that browsers use."""

import json
import re
from base64 import urlsafe_b64decode
from datetime import timedelta
from hashlib import sha256
from urllib.parse import urlsplit

import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from webpush import WebPush, WebPushSubscription
from webpush.vapid import VAPID

from groups.models import PushKey, Subscription
from groups.notifications.results import PATIENCE_SECONDS, Result, is_listed

HOSTS = ("fcm.googleapis.com", "jmt17.google.com", "updates.push.services.mozilla.com")
DOMAINS = (".push.apple.com", ".notify.windows.com")
AUTH_BYTES = 16
# The first is Microsoft's way of saying it.
THROTTLED = (406, 429)


def push_key() -> PushKey:
    def made() -> dict[str, str]:
        private, public, for_browsers = VAPID.generate_keys()
        return {
            "private": private.decode(),
            "public": public.decode(),
            "for_browsers": for_browsers,
        }

    return PushKey.objects.first() or PushKey.objects.get_or_create(pk=1, defaults=made())[0]


def may_call(endpoint: str) -> bool:
    """It is read by the client that will call it, so the two cannot disagree on its host."""
    try:
        url = httpx.URL(endpoint)
    except httpx.InvalidURL:
        return False
    is_known = url.host in HOSTS or url.host.endswith(DOMAINS)
    is_plain = url.scheme == "https" and url.port is None
    return not url.userinfo and ((is_known and is_plain) or is_listed(url))


def are_keys(p256dh: str, auth: str) -> bool:
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(
            ec.SECP256R1(), urlsafe_b64decode(f"{p256dh}==")
        )
        return len(urlsafe_b64decode(f"{auth}==")) == AUTH_BYTES
    except ValueError:
        return False


def send(key: PushKey, to: Subscription, message: dict[str, str], lifetime: timedelta) -> Result:
    service = urlsplit(to.endpoint).hostname
    if not may_call(to.endpoint):
        return Result(f"{service} is not in NOTIFY_ORIGINS", is_gone=True)
    keys = {"p256dh": to.p256dh, "auth": to.auth}
    sender = WebPush(key.private.encode(), key.public.encode(), _contact(to.host))
    sealed = sender.get(
        json.dumps(message, ensure_ascii=False),
        WebPushSubscription.model_validate({"endpoint": to.endpoint, "keys": keys}),
        ttl=max(round(lifetime.total_seconds()), 1),
    )
    headers = {name: str(value) for name, value in sealed.headers.items()}
    # Android holds back anything less urgent. A newer message on a topic replaces one that waits.
    topic = sha256(f"{to.auth} {message['tag']}".encode()).hexdigest()[:32]
    headers |= {"Urgency": "high", "Topic": topic}
    try:
        # Only the status is read, and httpx follows no redirect.
        with httpx.stream(
            "POST", to.endpoint, content=sealed.encrypted, headers=headers, timeout=PATIENCE_SECONDS
        ) as reply:
            status = reply.status_code
    except httpx.HTTPError as error:
        return Result(f"{service}: {type(error).__name__}", may_pass=True)
    failure = "" if 200 <= status < 300 else f"{service} answered {status}"
    return Result(
        failure, may_pass=status in THROTTLED or status >= 500, is_gone=status in (404, 410)
    )


def _contact(host: str) -> str:
    """Apple refuses one whose domain could not be on the internet."""
    is_public = re.fullmatch(
        r".+\.(?!(?:local|localhost|lan|home|arpa|internal)$)[a-z][\w-]+", host
    )
    return f"middleground@{host if is_public else 'example.org'}"
