"""What an option has to do with members' favourites, as plain data for templates/reasons/."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import combinations
from typing import Any

from groups import size_limits
from recommender.engine.reasons.resemblance import resemblance
from recommender.engine.taste.favourites import having
from recommender.engine.taste.features import Feature
from recommender.negotiation.columns import attribute_of
from recommender.negotiation.favourites import Nameable, Named

MOST_QUOTED = 2
MOST_BRIDGED = 6


class Loved:
    """Give it only favourites that all its readers may know of."""

    def __init__(self, nameable: Nameable | None, named: Mapping[int, Named], members: int) -> None:
        self._nameable, self._members = nameable, members
        self.by_member = {pk: nameable.meaning_of(n) for pk, n in named.items()} if nameable else {}
        self._reasons: dict[int, dict[str, Any]] = {}

    def reason_for(self, position: int) -> dict[str, Any]:
        if self._nameable is None or not self.by_member or position >= len(self._nameable.shelf):
            return {}
        if position not in self._reasons:
            self._reasons[position] = (
                self._asked_for(position, only_people=True)
                or self._like(position)
                or self._asked_for(position)
            )
        return self._reasons[position]

    def _like(self, position: int) -> dict[str, Any]:
        """The nearest favourite of each of the two members whom it suits best."""
        assert self._nameable is not None
        everyone = self.by_member.values() if self._members <= size_limits.CROWD else ()
        if count := sum(position in favourites.positions for favourites in everyone):
            return {"named_by": count}
        shelf = self._nameable.shelf
        scales = {a.key for a in shelf.attributes if a.is_a_scale and a.phrase}
        found = filter(
            None, (resemblance(shelf.content, position, each.items, scales) for each in everyone)
        )
        ways = {
            each.favourite.title: each.ways for each in sorted(found, key=lambda f: -f.closeness)
        }
        like = [
            {"title": title, "ways": [self._tag(tag, is_alone=True) for tag in tags]}
            for title, tags in list(ways.items())[:MOST_QUOTED]
        ]
        return {"like": like} if like else {}

    def _asked_for(self, position: int, *, only_people: bool = False) -> dict[str, Any]:
        """Two tags that are each loved by someone whom the other is not, or else the most loved."""
        assert self._nameable is not None
        content, lovers = self._nameable.shelf.content, defaultdict(set)
        for member_id, favourites in self.by_member.items():
            for tag in favourites.tags:
                if having(content, tag)[position] and not (
                    only_people and self._nameable.is_a_kind(tag)
                ):
                    lovers[tag].add(member_id)
        # Of two that as many love, the rarer says more.
        tags = sorted(lovers, key=lambda tag: (-len(lovers[tag]), having(content, tag).sum()))
        if tags and len(lovers[tags[0]]) < self._members:
            for first, second in combinations(tags[:MOST_BRIDGED], 2):
                if lovers[first] - lovers[second] and lovers[second] - lovers[first]:
                    return {"bridges": [self._tag(tag, is_alone=True) for tag in (first, second)]}
        # Stored outcomes know a loved tag by these keys.
        return {"mood": self._tag(tags[0]), "in_mood": len(lovers[tags[0]])} if tags else {}

    def _tag(self, tag: Feature, *, is_alone: bool = False) -> dict[str, Any]:
        """For the `kind_words` filter: "films by Agnès Varda", or alone, "by Agnès Varda"."""
        assert self._nameable is not None
        attribute = attribute_of(self._nameable.shelf, tag.attribute)
        assert attribute is not None
        phrase = attribute.short_phrase if is_alone and tag.value else attribute.phrase
        return {"phrase": phrase, "value": tag.value, "listed": self._nameable.catalogue.listed}
