"""An option as a page shows it, whether or not it has a row yet."""

import re
from dataclasses import dataclass
from typing import Any

from django.http import Http404
from django.shortcuts import get_object_or_404

from groups.models import Availability, Decision, Option, Step
from recommender.catalogue.links import links_of
from recommender.catalogue.shown import items_of
from recommender.models import Item

ITEM_REF = re.compile(r"i([0-9]{1,18})")
_OWN_REF = re.compile(r"o([0-9]{1,18})")


@dataclass(frozen=True)
class Candidate:
    item: Item | None
    option: Option | None

    def __str__(self) -> str:
        return str(self.item or self.option)

    @property
    def ref(self) -> str:
        return self.option.ref if self.option else f"i{self.item and self.item.pk}"

    @property
    def title(self) -> str:
        return self.item.title if self.item else str(self.option)

    @property
    def stored_name(self) -> str | dict[str, Any]:
        return self.option.stored_name if self.option and not self.item else self.title

    @property
    def values(self) -> dict[str, Any]:
        return dict(self.option.values) if self.option else {}

    @property
    def steps(self) -> type[Step | Availability]:
        return Availability if "start" in self.values else Step

    def label_of(self, step: float) -> str:
        return str(min(self.steps, key=lambda choice: abs(choice - round(step))).label)

    @property
    def link(self) -> str:
        if self.item:
            return next((link.url for link in links_of(self.item)), self.item.lookup_url)
        return self.option.link if self.option else ""


def candidate_for(option: Option) -> Candidate:
    return Candidate(option.item, option)


def find_candidate(decision: Decision, ref: str) -> Candidate:
    options = decision.options.select_related("proposer")
    if item := item_named(decision, ref):
        return Candidate(item, options.filter(item=item).first())
    if not (own := _OWN_REF.fullmatch(ref)):
        raise Http404
    return Candidate(None, get_object_or_404(options, pk=int(own[1]), item=None))


def item_named(decision: Decision, ref: str) -> Item | None:
    if not (decision.catalogue and (parts := ITEM_REF.fullmatch(ref))):
        return None
    item = items_of(decision.catalogue, [pk := int(parts[1])], decision.library_key).get(pk)
    return item if item and item.private_to in ("", decision.library_key) else None
