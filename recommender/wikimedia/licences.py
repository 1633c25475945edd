"""What a file's licence allows, and whom it says to credit."""

import html
import re
from collections.abc import Collection
from typing import Any, NamedTuple
from urllib.parse import quote

from recommender.pictures.files import Credit
from recommender.wikimedia.client import WIKIPEDIA, Wikimedia, plain, reading

_FIELDS = "Artist|Attribution|AttributionRequired|LicenseShortName|NonFree"


class Licence(NamedTuple):
    is_free: bool
    credit: Credit | None


def licences_of(wikimedia: Wikimedia, files: Collection[str]) -> dict[str, Licence]:
    """Of up to 50. One whose page states none is left out."""
    if not files:
        return {}
    pages = wikimedia.pages(
        titles="|".join(f"File:{file}" for file in files),
        prop="imageinfo",
        iiprop="extmetadata",
        iiextmetadatafilter=_FIELDS,
    )
    with reading():
        found = {page["title"].removeprefix("File:"): _licence_on(page) for page in pages}
    return {file: licence for file, licence in found.items() if licence}


def _licence_on(page: dict[str, Any]) -> Licence | None:
    """A file on Commons is "missing" from Wikipedia, and yet described."""
    stated = (page.get("imageinfo") or [{}])[0].get("extmetadata") or {}

    def text_of(field: str, length: int = 40) -> str:
        markup = str(stated.get(field, {}).get("value", ""))[:5000]
        return plain(html.unescape(re.sub(r"<[^<>]*>", " ", markup)), length)

    if text_of("NonFree").lower() not in ("", "false", "0"):
        return Licence(is_free=False, credit=None)
    if not (name := text_of("LicenseShortName")):
        return None
    if text_of("AttributionRequired").lower() == "false":
        return Licence(is_free=True, credit=None)
    author = text_of("Attribution", 80) or text_of("Artist", 80) or "Wikimedia Commons"
    address = f"https://{WIKIPEDIA}/wiki/{quote(page['title'].replace(' ', '_'), safe=':')}"
    return Licence(is_free=True, credit=Credit(author, name, address))
