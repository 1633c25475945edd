from recommender.models import Attribute, Catalogue
from recommender.starter.declarations.nudges import nudges

Kind, ShownAs = Attribute.Kind, Attribute.ShownAs


def destinations() -> Catalogue:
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


def destination_attributes() -> list[Attribute]:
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
                *nudges("company:children", {"family": 0.4, "nightlife": -0.3}),
                *nudges("company:family", {"family": 0.2}),
                *nudges("company:friends", {"nightlife": 0.15}),
                *nudges("company:partner", {"relaxation": 0.15}),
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
