"""Telegram, Discord, Slack and ntfy, through Apprise.

An Apprise address can name any host, or a file to read. So we build it ourselves from the few
parts that a service needs.
"""

import re
from base64 import urlsafe_b64decode
from typing import NamedTuple
from urllib.parse import quote, unquote

import httpx

from groups.models import Messenger
from groups.notifications.results import PATIENCE_SECONDS, Result, is_listed

_KNOWN = {
    "Discord": (
        (
            r"(?:https://(?:\w+\.)?discord(?:app)?\.com/api(?:/v\d+)?/webhooks/|discord://)"
            r"(\d+)/([\w-]+)/?(?:\?thread(?:_id)?=(\d+))?"
        ),
        "discord://{}/{}?avatar=no&thread={}",
    ),
    "Slack": (
        r"(?:https://hooks\.slack\.com/services/|slack://)(T[A-Z0-9]+)/(B[A-Z0-9]+)/([A-Za-z0-9]+)/?",
        "slack://{}/{}/{}?image=no&footer=no",
    ),
    "Telegram": (
        r"(?:tgram://)?(?:bot)?(\d+:[\w-]+)[/, ]+((?:-?\d+|@[A-Za-z]\w+)(?::\d+)?)/?",
        "tgram://{}/{}?preview=yes",
    ),
    "ntfy": (r"(?:https://|ntfys?://)?ntfy\.sh/([\w-]{1,64})/?", "ntfys://{}?mode=cloud&image=no"),
}
_OWN_NTFY = r"(https?://[\w.-]+(?::\d{1,5})?)/([\w-]{1,64})/?"
# What would mention someone, hide a link or format the rest becomes its look-alike.
_DEFUSED = str.maketrans("@<>[]*_~`|\\#", "＠‹›［］＊＿～｀｜＼＃")  # noqa: RUF001


class Channel(NamedTuple):
    service: str
    address: str


def channel_at(text: str) -> Channel | None:
    """From what a host pastes. None unless it is a service that we may call."""
    if signed := re.fullmatch(r"([^?]+)\?auth=([\w=%+/-]+)", text, re.ASCII):
        return _with_token(channel_at(signed[1]), signed[2])
    for service, (pattern, address) in _KNOWN.items():
        if parts := re.fullmatch(pattern, text, re.ASCII):
            return Channel(service, address.format(*parts.groups("")).removesuffix("&thread="))
    if (own := re.fullmatch(_OWN_NTFY, text, re.ASCII)) and _may_call(own[1]):
        return Channel(
            "ntfy", f"{own[1].replace('http', 'ntfy', 1)}/{own[2]}?mode=private&image=no"
        )
    return None


def _with_token(channel: Channel | None, auth: str) -> Channel | None:
    """ntfy puts a whole Authorization header into an address, in base64."""
    try:
        token = re.fullmatch(rb"Bearer (\w+)", urlsafe_b64decode(f"{unquote(auth)}=="))
    except ValueError:
        return None
    if not (token and channel and channel.service == "ntfy"):
        return None
    return channel._replace(address=f"{channel.address}&token={token[1].decode()}")


def send(to: Messenger, message: dict[str, str]) -> Result:
    # It takes half a second to import, and most servers never need it.
    import apprise  # noqa: PLC0415

    if "mode=private" in to.address and not _may_call(to.address.replace("ntfy", "http", 1)):
        return Result("An ntfy server is no longer in NOTIFY_ORIGINS")
    asset = apprise.AppriseAsset(http_redirects=False, body_format=apprise.NotifyFormat.TEXT)
    client = apprise.Apprise(asset=asset)
    click = f"&click={quote(message['url'], safe='')}" if to.service == "ntfy" else ""
    client.add(f"{to.address}{click}&format=text&cto={PATIENCE_SECONDS}&rto={PATIENCE_SECONDS}")
    title, body = (message[part].translate(_DEFUSED) for part in ("title", "body"))
    if client.notify(title=title, body=f"{body}\n{message['url']}"):
        return Result()
    return Result(f"{to.service} did not take the message", may_pass=True)


def _may_call(url: str) -> bool:
    try:
        return is_listed(httpx.URL(url))
    except httpx.InvalidURL:
        return False
