"""What the starter catalogues declare, in English. Once loaded, it is the operator's to edit."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from recommender.models import Attribute, Catalogue

Kind, ShownAs = Attribute.Kind, Attribute.ShownAs


class Starter(NamedTuple):
    catalogue: Catalogue
    attributes: list[Attribute]
    edition: int = 1
    # The edition in which each later attribute came. An item's is a column of its file.
    attributes_since: Mapping[str, int] = {}


def starters() -> list[Starter]:
    return [
        Starter(_films(), _film_attributes(), 2, {"themes": 2, "cast": 2}),
        Starter(_destinations(), _destination_attributes(), 2, {"transfer": 2}),
    ]


def _films() -> Catalogue:
    return Catalogue(
        slug="films",
        name="Films",
        noun="film",
        noun_plural="films",
        invitation="Pick a film",
        question="Which film?",
        seen_label="Seen it",
        emoji="🍿",
        lookup_url="https://www.imdb.com/find/?s=tt&q={query}",
        position=1,
    )


def _film_attributes() -> list[Attribute]:
    return [
        Attribute(
            key="year",
            label="Year",
            kind=Kind.NUMBER,
            shown_as=ShownAs.YEAR,
            less_word="older",
            more_word="newer",
            phrase="films from around {value}",
            usual_limits=[{"min": 1990}, {"min": 2010, "word": "recent"}],
        ),
        Attribute(
            key="runtime",
            label="Length",
            kind=Kind.NUMBER,
            shown_as=ShownAs.DURATION,
            less_word="shorter",
            more_word="longer",
            usual_limits=[{"max": 90, "word": "short"}, {"max": 120, "first": True}],
            nudges=[{"when": "day:weekday", "above": 140, "steps": -0.2}],
            shapes_taste=False,
        ),
        Attribute(
            key="genres",
            label="Genres",
            kind=Kind.TAGS,
            phrase="{value} films",
            usual_limits=[
                {"not": "Horror", "first": True},
                *({"not": name} for name in ("War", "Musical", "Romance")),
            ],
            nudges=[
                *_nudges("company:children", {"Family": 0.4, "Horror": -0.8}),
                *_nudges("company:family", {"Family": 0.1, "Horror": -0.2}),
                *_nudges("company:partner", {"Romance": 0.15}),
                *_nudges("mood:cosy", {"Horror": -0.3}),
                *_nudges("mood:laugh", {"Comedy": 0.3}),
                *_nudges("mood:thrill", {"Thriller": 0.3}),
            ],
        ),
        Attribute(
            key="age_rating",
            label="Age rating",
            kind=Kind.NUMBER,
            shown_as=ShownAs.AGE,
            phrase="films for {value}",
            usual_limits=[{"max": 7}, {"max": 12, "first": True}, {"max": 15}],
            nudges=[{"when": "company:children", "above": 12, "steps": -0.6}],
        ),
        Attribute(key="director", label="Director", kind=Kind.TAGS, phrase="films by {value}"),
        Attribute(key="language", label="Language", kind=Kind.CHOICE, phrase="films in {value}"),
        Attribute(
            key="moods",
            label="Mood",
            kind=Kind.TAGS,
            phrase="{value} films",
            nudges=[
                *_nudges("place:out", {"epic": 0.15}),
                *_nudges("mood:cosy", {"cosy": 0.4, "feel-good": 0.2, "dark": -0.3}),
                *_nudges("mood:laugh", {"funny": 0.2}),
                *_nudges("mood:thrill", {"tense": 0.2, "action-packed": 0.2}),
                *_nudges("mood:think", {"thoughtful": 0.4, "mind-bending": 0.3}),
            ],
        ),
        Attribute(
            key="heaviness",
            label="Heaviness",
            kind=Kind.NUMBER,
            unit="out of 5",
            less_word="lighter",
            more_word="heavier",
            preferred=-1,
            on_card=False,
        ),
        Attribute(key="themes", label="Themes", kind=Kind.TAGS, phrase="{value} films"),
        Attribute(key="cast", label="Cast", kind=Kind.TAGS, phrase="films with {value}"),
    ]


def _destinations() -> Catalogue:
    return Catalogue(
        slug="destinations",
        name="Destinations",
        noun="place",
        noun_plural="places",
        invitation="Pick a trip",
        question="Where shall we go?",
        seen_label="Been there",
        emoji="🧳",
        lookup_url="https://en.wikivoyage.org/w/index.php?search={query}",
        position=2,
    )


def _destination_attributes() -> list[Attribute]:
    return [
        Attribute(key="country", label="Country", kind=Kind.CHOICE, phrase="places in {value}"),
        Attribute(
            key="continent",
            label="Continent",
            kind=Kind.CHOICE,
            phrase="places in {value}",
            on_card=False,
        ),
        Attribute(
            key="themes",
            label="Good for",
            kind=Kind.TAGS,
            phrase="{value} destinations",
            nudges=[
                *_nudges("company:children", {"family": 0.4, "nightlife": -0.3}),
                *_nudges("company:family", {"family": 0.2}),
                *_nudges("company:friends", {"nightlife": 0.15}),
                *_nudges("company:partner", {"relaxation": 0.15}),
            ],
        ),
        Attribute(
            key="daily_cost",
            label="Rough cost",
            kind=Kind.NUMBER,
            shown_as=ShownAs.MONEY,
            unit="€ a day",
            less_word="cheaper",
            more_word="fancier",
            phrase="places at {value}",
            drawback="Pricier than most",
            usual_limits=[{"max": 60}, {"max": 80, "word": "cheap"}, {"max": 120}, {"max": 200}],
        ),
        Attribute(
            key="highs",
            label="Daytime highs",
            kind=Kind.MONTHLY,
            unit="°C",
            less_word="cooler",
            more_word="warmer",
            phrase="places with highs of {value}",
            preferred=1,
            usual_limits=[
                {"min": 22, "word": "warm", "first": True},
                {"min": 28, "word": "hot"},
                {"max": 30},
            ],
            nudges=[
                {"when": "month", "for": "beach", "below": 22, "steps": -0.7},
                {"when": "month", "for": "hiking", "below": 10, "steps": -0.4},
                {"when": "month", "below": 8, "steps": -0.4},
                {"when": "month", "for": "skiing", "above": 10, "steps": -0.4},
                {"when": "month", "for": "skiing", "below": 8, "steps": 1.0},
                {"when": "month", "above": 36, "steps": -0.4},
            ],
        ),
        Attribute(
            key="wet_months",
            label="Wet months",
            kind=Kind.MONTHLY,
            shown_as=ShownAs.YES_NO,
            less_word="drier",
            more_word="wetter",
            preferred=-1,
            drawback="Wet {months}",
            usual_limits=[{"max": 0, "word": "dry", "first": True}],
            nudges=[
                {"when": "month", "above": 0, "steps": -0.4},
                # There it falls as snow.
                {"when": "month", "for": "skiing", "above": 0, "steps": 0.4},
            ],
            shapes_taste=False,
        ),
        Attribute(
            key="place",
            label="Location",
            kind=Kind.PLACE,
            less_word="closer",
            more_word="further",
            usual_limits=[{"max": 1000, "word": "nearby"}, {"max": 2500}, {"max": 5000}],
            on_card=False,
            shapes_taste=False,
        ),
        Attribute(
            key="transfer",
            label="Hours from a big airport",
            kind=Kind.NUMBER,
            on_card=False,
            shapes_taste=False,
        ),
    ]


def _nudges(when: str, steps_by_name: dict[str, float]) -> list[dict[str, Any]]:
    return [{"when": when, "name": name, "steps": steps} for name, steps in steps_by_name.items()]
