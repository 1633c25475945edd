"""Films and series, which are described alike, so that a taste in one carries over."""

from recommender.models import Attribute, Catalogue, Medium
from recommender.starter.declarations.nudges import nudges

Kind, ShownAs = Attribute.Kind, Attribute.ShownAs

# Each has a label, words for less and more, and the way that people ask to go, if there is one.
# docs/labels.md has the rubric.
SCALES = {
    "acclaim": ("Acclaim", "", "more acclaimed", None),
    "violence": ("Violence and gore", "less violent", "more violent", -1),
    "fright": ("Fright", "less scary", "scarier", -1),
    "sex": ("Sex and nudity", "less explicit", "more explicit", -1),
    "humour": ("Humour", "more serious", "funnier", 1),
    "pace": ("Pace", "slower", "faster", 1),
    "heart": ("Heart", "less sentimental", "more heartfelt", None),
    "edge": ("Edge", "less edgy", "edgier", None),
    "weird": ("Weirdness", "less weird", "weirder", None),
    "arthouse": ("Artiness", "less arty", "artier", None),
    "fandom": ("Geek appeal", "less geeky", "geekier", None),
    "brains": ("Brains", "less demanding", "brainier", None),
    "silliness": ("Silliness", "less silly", "sillier", None),
}
# What a title that is high on one is called. Moods already say "funny" and "scary".
SCALE_PHRASES = {
    "violence": "violent",
    "pace": "fast-paced",
    "heart": "heartfelt",
    "edge": "edgy",
    "weird": "weird",
    "arthouse": "arty",
    "fandom": "geeky",
    "brains": "brainy",
    "silliness": "silly",
}
SCALE_LIMITS = {
    "violence": [{"max": 3, "word": "hardly any violence"}, {"max": 6, "word": "nothing brutal"}],
    "fright": [{"max": 3, "word": "nothing scary"}],
    "sex": [{"max": 2, "word": "hardly any sex"}],
}
SCALE_NUDGES = {"fright": [{"when": "company:children", "above": 4, "steps": -0.4}]}


def films() -> Catalogue:
    return Catalogue(
        slug="films",
        medium=Medium.FILM,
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


def series() -> Catalogue:
    return Catalogue(
        slug="series",
        medium=Medium.SERIES,
        name="Series",
        noun="TV series",
        noun_plural="series",
        invitation="Pick a series",
        question="Which series?",
        seen_label="Seen it",
        emoji="📺",
        lookup_url="https://www.imdb.com/find/?s=tt&q={query}",
        position=1,
    )


def film_attributes() -> list[Attribute]:
    runtime = Attribute(
        key="runtime",
        label="Length",
        kind=Kind.NUMBER,
        shown_as=ShownAs.DURATION,
        less_word="shorter",
        more_word="longer",
        usual_limits=[{"max": 90, "word": "short"}, {"max": 120, "first": True}],
        nudges=[{"when": "day:weekday", "above": 140, "steps": -0.2}],
        shapes_taste=False,
    )
    director = Attribute(
        key="director", label="Director", kind=Kind.TAGS, phrase="films by {value}"
    )
    sequel = Attribute(
        key="sequel",
        label="Sequel",
        kind=Kind.NUMBER,
        shown_as=ShownAs.YES_NO,
        preferred=-1,
        drawback="A sequel",
        usual_limits=[{"max": 0, "word": "no sequels"}],
        on_card=False,
    )
    return [*_attributes("films", [runtime], director), sequel]


def series_attributes() -> list[Attribute]:
    lengths = [
        Attribute(
            key="runtime",
            label="Episode length",
            kind=Kind.NUMBER,
            shown_as=ShownAs.DURATION,
            less_word="shorter episodes",
            more_word="longer episodes",
            usual_limits=[{"max": 30, "word": "short", "first": True}, {"max": 50}],
            shapes_taste=False,
        ),
        Attribute(
            key="episodes",
            label="Total",
            kind=Kind.NUMBER,
            unit="episodes",
            less_word="fewer episodes",
            more_word="more episodes",
            preferred=-1,
            usual_limits=[{"max": 10}, {"max": 30}, {"max": 100}],
            shapes_taste=False,
        ),
        Attribute(
            key="run",
            label="Run",
            kind=Kind.CHOICE,
            usual_limits=[{"only": "Miniseries"}],
            shapes_taste=False,
        ),
    ]
    creator = Attribute(key="creator", label="Creator", kind=Kind.TAGS, phrase="series by {value}")
    return _attributes("series", lengths, creator)


def _attributes(things: str, lengths: list[Attribute], maker: Attribute) -> list[Attribute]:
    return [
        Attribute(
            key="year",
            label="Year",
            kind=Kind.NUMBER,
            shown_as=ShownAs.YEAR,
            less_word="older",
            more_word="newer",
            phrase=f"{things} from around {{value}}",
            usual_limits=[{"min": 1990}, {"min": 2010, "word": "recent"}],
        ),
        *lengths,
        Attribute(
            key="genres",
            label="Genres",
            kind=Kind.TAGS,
            phrase=f"{{value}} {things}",
            usual_limits=[
                {"not": "Horror", "first": True},
                *({"not": name} for name in ("War", "Musical", "Romance")),
            ],
            nudges=[
                *nudges("company:children", {"Family": 0.4, "Horror": -0.8}),
                *nudges("company:family", {"Family": 0.1, "Horror": -0.2}),
                *nudges("company:partner", {"Romance": 0.15}),
                *nudges("mood:cosy", {"Horror": -0.3}),
                *nudges("mood:laugh", {"Comedy": 0.3}),
                *nudges("mood:thrill", {"Thriller": 0.3}),
            ],
        ),
        Attribute(
            key="age_rating",
            label="Age rating",
            kind=Kind.NUMBER,
            shown_as=ShownAs.AGE,
            phrase=f"{things} for {{value}}",
            usual_limits=[{"max": 7}, {"max": 12, "first": True}, {"max": 15}],
            nudges=[{"when": "company:children", "above": 12, "steps": -0.6}],
        ),
        maker,
        Attribute(
            key="language",
            label="Language",
            kind=Kind.CHOICE,
            phrase=f"{things} in {{value}}",
            usual_limits=[{"only": "English"}],
        ),
        Attribute(
            key="moods",
            label="Mood",
            kind=Kind.TAGS,
            phrase=f"{{value}} {things}",
            nudges=[
                *nudges("place:out", {"epic": 0.15}),
                *nudges("mood:cosy", {"cosy": 0.4, "feel-good": 0.2, "dark": -0.3}),
                *nudges("mood:laugh", {"funny": 0.2}),
                *nudges("mood:thrill", {"tense": 0.2, "action-packed": 0.2}),
                *nudges("mood:think", {"thoughtful": 0.4, "mind-bending": 0.3}),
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
        Attribute(key="themes", label="Themes", kind=Kind.TAGS, phrase=f"{{value}} {things}"),
        Attribute(key="cast", label="Cast", kind=Kind.TAGS, phrase=f"{things} with {{value}}"),
        *_scales(),
    ]


def _scales() -> list[Attribute]:
    return [
        Attribute(
            key=key,
            label=label,
            kind=Kind.NUMBER,
            shown_as=ShownAs.SCALE,
            less_word=less,
            more_word=more,
            phrase=SCALE_PHRASES.get(key, ""),
            preferred=preferred,
            usual_limits=SCALE_LIMITS.get(key, []),
            nudges=SCALE_NUDGES.get(key, []),
            on_card=False,
        )
        for key, (label, less, more, preferred) in SCALES.items()
    ]
