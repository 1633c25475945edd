"""A row for each thing that a typed wish names, with all that its writer might want of it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from zlib import crc32

from django.utils.dates import MONTHS
from django.utils.text import capfirst, get_text_list
from django.utils.translation import gettext as _

from groups.ranking.critiques import raised, words_for
from groups.ranking.tally import Tally
from groups.ranking.viewer import Viewer
from recommender.catalogue.facts import format_value
from recommender.models import Attribute
from recommender.negotiation.columns import attribute_of
from recommender.negotiation.critiques.aims import Aim
from recommender.negotiation.critiques.suggestions import aim_against
from recommender.negotiation.limits.chips import in_units, usual_limits
from recommender.negotiation.limits.conditions import (
    MAX_NAMES,
    Condition,
    Test,
    is_money,
    validated,
)
from recommender.negotiation.typed.finding import things_in
from recommender.negotiation.typed.things import (
    Month,
    Name,
    Novelty,
    Quality,
    Quantity,
    Thing,
    Unconvertible,
)
from recommender.negotiation.wording import describe_condition


@dataclass(frozen=True)
class Choice:
    """Limits, a critique or the month."""

    words: str
    conditions: tuple[Condition, ...] = ()
    aim: Aim | None = None
    # The ref of the option that the aim is relative to.
    against: str = ""
    month: int | None = None
    is_held: bool = False
    is_private: bool = False

    @property
    def token(self) -> str:
        meaning = [*(c.token for c in self.conditions), self.aim and self.aim.token, self.month]
        return f"{crc32(repr(meaning).encode()):x}"


@dataclass(frozen=True)
class WishRow:
    title: str
    choices: list[Choice]
    note: str = ""

    @property
    def held(self) -> Choice | None:
        return next((choice for choice in self.choices if choice.is_held), None)


def wish_rows(tally: Tally, viewer: Viewer, text: str) -> list[WishRow]:
    if tally.eligibility.shelf is None or not tally.snapshot.takes_answers_from(viewer.member):
        return []
    return _Offering(tally, viewer).rows(text)


class _Offering:
    def __init__(self, tally: Tally, viewer: Viewer) -> None:
        assert tally.eligibility.shelf is not None
        self.tally, self.member, self.shelf = tally, viewer.member, tally.eligibility.shelf
        self.traveller = viewer.traveller
        self.held = {limit.stated.token: limit.is_private for limit in viewer.limits.rows}
        self.aims = {entry.aim for entry in raised(tally) if entry.is_held_by(self.member)}

    def rows(self, text: str) -> list[WishRow]:
        things = things_in(self.shelf, text, self.traveller.home, self.traveller.units)
        # In "shorter than 2 h", the amount's row is all that is needed.
        counted = {thing.key for thing in things if isinstance(thing, Quantity)}
        wanted = [t for t in things if not (isinstance(t, Quality) and t.key in counted)]
        rows = [*map(self._row, wanted), *self._either(t for t in things if isinstance(t, Name))]
        return [row for row in rows if row.choices or row.note]

    def _row(self, thing: Thing) -> WishRow:
        match thing:
            case Name():
                return self._name(thing)
            case Quantity():
                return self._quantity(thing)
            case Quality():
                return self._quality(thing.key)
            case Month():
                return self._month(thing.number)
            case Novelty():
                is_listed = self.shelf.attributes[0].catalogue.listed
                return WishRow(_("Novelty"), self._limit(Condition(Test.NEW)) * is_listed)
            case Unconvertible():
                return WishRow(thing.typed, [], _("We cannot convert this. Try another currency."))

    def _name(self, thing: Name) -> WishRow:
        attribute, names = self._attribute(thing.key), (thing.name,)
        choices = [
            self._aim(_("More"), Aim(label=(thing.key, thing.name))),
            self._aim(_("Less"), Aim(label=(thing.key, thing.name), alike=False)),
            *self._limit(Condition(Test.WITHOUT, thing.key, names=names), words=_("Never")),
            *self._limit(Condition(Test.ONLY, thing.key, names=names), words=_("Must have")),
        ]
        return WishRow(capfirst(attribute.say(thing.name)) or "", choices, attribute.shown_label)

    def _either(self, things: Iterable[Name]) -> list[WishRow]:
        """Two "must have"s ask for both, so there is also a way to ask for one or the other."""
        by_key: dict[str, list[str]] = {}
        for key, name in things:
            by_key.setdefault(key, []).append(name)
        return [
            WishRow(
                capfirst(get_text_list([*map(self._attribute(key).say, names)], _("or"))) or "",
                self._limit(Condition(Test.ONLY, key, names=(*names,)), words=_("Must have one")),
            )
            for key, names in by_key.items()
            if 1 < len(names) <= MAX_NAMES
        ]

    def _quantity(self, thing: Quantity) -> WishRow:
        attribute = self._attribute(thing.key)
        if thing.key in self.shelf.places and thing.home is None:
            return WishRow(attribute.shown_label, [], _("Give your home city first."))
        top = Condition(
            Test.AT_MOST,
            thing.key,
            thing.high,
            home=thing.home,
            unit=thing.unit,
            is_whole=thing.is_whole,
        )
        bottom = replace(top, test=Test.AT_LEAST, amount=thing.low)
        choices = [*self._limit(top), *self._limit(bottom)]
        if thing.low < thing.high:
            choices += self._limit(bottom, top, words=_("Both"))
        elif attribute.is_a_choice_of_numbers:
            choices = self._limit(replace(top, test=Test.FITS)) + choices
        is_elsewhere = thing.home and thing.home != self.traveller.home
        note = thing.home.label if thing.home and is_elsewhere else ""
        if attribute.shown_as == Attribute.ShownAs.YEAR:
            ends = dict.fromkeys(format_value(attribute, end) for end in (thing.low, thing.high))
            return WishRow("–".join(ends), choices, attribute.shown_label)
        note = _("Private") if is_money(self.shelf, top) else note
        return WishRow(attribute.shown_label, choices, note)

    def _quality(self, key: str) -> WishRow:
        """Its usual limits, and more or less of it than the leader has."""
        attribute, setting = attribute_of(self.shelf, key), self.tally.eligibility.setting
        title = attribute.shown_label if attribute else _("Fame")
        if attribute and attribute.shown_as == Attribute.ShownAs.YES_NO:
            either = (Condition(Test.AT_LEAST, key, 1), Condition(Test.AT_MOST, key, 0))
            return WishRow(title, [choice for c in either for choice in self._limit(c)])
        if key in self.shelf.places and self.traveller.home is None:
            return WishRow(title, [], _("Give your home city first."))
        rows = usual_limits(self.shelf, setting, self.traveller.home)
        usual = (c for row in rows if row.key == key for c in row.conditions)
        stated = (in_units(self.shelf, condition, self.traveller.units) for condition in usual)
        choices = [choice for condition in stated for choice in self._limit(condition)]
        if not self.tally.snapshot.takes_critiques_from(self.member):
            note = _("You can ask for a bit more or less once you see the board.")
            return WishRow(title, choices, note)
        return WishRow(title, self._relative(key) + choices)

    def _relative(self, key: str) -> list[Choice]:
        leader, setting = self.tally.leader, self.tally.eligibility.setting
        if leader is None or leader >= len(self.shelf):
            return []
        home, against = self.traveller.critique_home, self.tally.lineup.candidate(leader)
        choices = []
        for direction in (-1, 1):
            if aim := aim_against(self.shelf, leader, key, direction, setting, home):
                said = {"wish": capfirst(words_for(self.tally, aim)), "title": against.title}
                choices.append(self._aim(_("%(wish)s than %(title)s") % said, aim, against.ref))
        return choices

    def _month(self, number: int) -> WishRow:
        name = str(MONTHS[number])
        if self.tally.decision.window:
            return WishRow(name, [], _("The month follows the days that you all mark."))
        is_held = self.tally.eligibility.setting.month == number
        words = _("We go in %(month)s") % {"month": name}
        return WishRow(name, [Choice(words, month=number, is_held=is_held)])

    def _aim(self, words: str, aim: Aim, against: str = "") -> Choice:
        return Choice(words, aim=aim, against=against, is_held=aim in self.aims)

    def _limit(self, *conditions: Condition, words: str = "") -> list[Choice]:
        """Empty if it is no limit that could be set."""
        try:
            valid = tuple(validated(self.shelf, condition) for condition in conditions)
        except ValueError:
            return []
        is_held = all(condition.token in self.held for condition in valid)
        is_private = all(self.held.get(condition.token) for condition in valid)
        words = words or self._words_for(valid[0])
        return [Choice(words, valid, is_held=is_held, is_private=is_private)]

    def _words_for(self, condition: Condition) -> str:
        """Without the label, which is the row's title."""
        attribute, words = (
            attribute_of(self.shelf, condition.key),
            describe_condition(self.shelf, condition),
        )
        return str(capfirst(words.removeprefix(f"{attribute.shown_label} " if attribute else "")))

    def _attribute(self, key: str) -> Attribute:
        attribute = attribute_of(self.shelf, key)
        assert attribute is not None
        return attribute
