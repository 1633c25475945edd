"""Telegram, Discord, Slack and ntfy, through Apprise.

An Apprise address can name any host, or a file to read. So we build it ourselves from the few
parts that a service needs.
"""

import re
from typing import NamedTuple

import httpx

from groups.models import Messenger
from groups.notices.results import PATIENCE_SECONDS, Result, is_listed

_KNOWN = {
    "Discord": (
        r"(?:https://(?:\w+\.)?discord(?:app)?\.com/api/webhooks/|discord://)(\d+)/([\w-]+)/?",
        "discord://{}/{}?avatar=no",
    ),
    "Slack": (
        r"(?:https://hooks\.slack\.com/services/|slack://)(T[A-Z0-9]+)/(B[A-Z0-9]+)/([A-Za-z0-9]+)/?",
        "slack://{}/{}/{}?image=no&footer=no",
    ),
    "Telegram": (
        r"(?:tgram://)?(?:bot)?(\d+:[\w-]+)[/, ]+(-?\d+|@[A-Za-z]\w+)/?",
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
    for service, (pattern, address) in _KNOWN.items():
        if parts := re.fullmatch(pattern, text, re.ASCII):
            return Channel(service, address.format(*parts.groups()))
    if (own := re.fullmatch(_OWN_NTFY, text, re.ASCII)) and _may_call(own[1]):
        return Channel(
            "ntfy", f"{own[1].replace('http', 'ntfy', 1)}/{own[2]}?mode=private&image=no"
        )
    return None


def send(to: Messenger, message: dict[str, str]) -> Result:
    # It takes half a second to import, and most servers never need it.
    import apprise  # noqa: PLC0415

    if "mode=private" in to.address and not _may_call(to.address.replace("ntfy", "http", 1)):
        return Result("An ntfy server is no longer in NOTIFY_ORIGINS")
    asset = apprise.AppriseAsset(http_redirects=False, body_format=apprise.NotifyFormat.TEXT)
    client = apprise.Apprise(asset=asset)
    client.add(f"{to.address}&format=text&cto={PATIENCE_SECONDS}&rto={PATIENCE_SECONDS}")
    title, body = (message[part].translate(_DEFUSED) for part in ("title", "body"))
    if client.notify(title=title, body=f"{body}\n{message['url']}"):
        return Result()
    return Result(f"{to.service} did not take the message", may_pass=True)


def _may_call(url: str) -> bool:
    try:
        return is_listed(httpx.URL(url))
    except httpx.InvalidURL:
        return False
