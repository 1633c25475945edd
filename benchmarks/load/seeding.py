"""Writes groups straight into the database, which is far quicker than playing them."""

from random import Random

from django.db import connection, transaction

from benchmarks.load.phones import some_step
from config.server.startup import prepare
from groups.actions.changes import outdate
from groups.models import (
    Answer,
    Browser,
    Decision,
    Group,
    Invite,
    Limit,
    Member,
    Message,
    Option,
    Person,
    StatedFavourites,
    Turn,
    digest,
    new_token,
)
from groups.names import fold
from recommender.catalogue.shelf import shelf_for
from recommender.models import Catalogue, Item

CARDS = 10
WELL_KNOWN = 300
GENRES = ("Action", "Animation", "Comedy", "Crime", "Drama", "Horror", "Romance", "Sci-Fi")

# A tap's response does not say which version it made, so the database notes that.
NOTE_TAPS = (
    "CREATE TABLE taps (member INTEGER, version INTEGER)",
    """CREATE TRIGGER note_tap AFTER INSERT ON groups_answer BEGIN
        INSERT INTO taps SELECT m.id, g.version
        FROM groups_member m JOIN groups_group g ON g.id = m.group_id WHERE m.id = new.member_id;
    END""",
)


def install() -> None:
    """As a first start does."""
    prepare()


@transaction.atomic
def seed(*, rooms: int, size: int, messages: int) -> list[dict[str, object]]:
    """Make rooms in which half the members have finished ten cards, and so see the board."""
    rng, films = Random(0), Catalogue.objects.get(slug="films")
    known = list(films.items.order_by("-renown", "pk").values_list("pk", flat=True)[:WELL_KNOWN])
    seats: list[dict[str, object]] = []
    for number in range(rooms):
        group = Group.objects.create(name=f"Group {number}")
        Invite.objects.create(group=group)
        tokens = _seat(group, size)
        members, finished = list(tokens), list(tokens)[: size // 2]
        decision = Decision.objects.create(group=group, catalogue=films, key=f"{number:016x}")
        _play(decision, finished, rng.sample(known, CARDS), rng)
        Message.objects.bulk_create(
            Message(group=group, author=members[line % size], text=f"Is film {line} any good?")
            for line in range(messages)
        )
        seats += [
            {"room": decision.key, "member": m.pk, "token": token, "has_finished": m in finished}
            for m, token in tokens.items()
        ]
    with connection.cursor() as cursor:
        for statement in NOTE_TAPS if connection.vendor == "sqlite" else ():
            cursor.execute(statement)
    return seats


@transaction.atomic
def multiply_films(*, copies: int) -> None:
    films = Catalogue.objects.get(slug="films")
    originals = list(films.items.values("title", "renown", "values", "offered"))
    for copy in range(2, copies + 1):
        Item.objects.bulk_create(
            Item(catalogue=films, **{**film, "title": f"{film['title']} {copy}"})
            for film in originals
        )
    films.revise()


@transaction.atomic
def give_limits(*, each: int) -> None:
    """Everyone in the first room, half of them in private and not yet in force."""
    decision = Decision.objects.order_by("pk").select_related("catalogue")[0]
    shelf = shelf_for(decision.catalogue, None)
    rng, directors = Random(0), shelf.labels["director"].names
    Limit.objects.bulk_create(
        Limit(
            decision=decision,
            member=member,
            owner_id=member.person_id if n % 2 else None,
            condition=(condition := {"test": "not", "key": "director", "names": [name]}),
            in_force=None if n % 2 else condition,
        )
        for member in decision.group.members.all()
        for n, name in enumerate(rng.sample(directors, each))
    )
    outdate(Decision.objects.filter(pk=decision.pk))


def _seat(group: Group, size: int) -> dict[Member, str]:
    people = Person.objects.bulk_create(Person() for _ in range(size))
    names = [f"Member {number}" for number in range(size)]
    members = Member.objects.bulk_create(
        Member(
            group=group, person=person, name=name, folded_name=fold(name), is_host=name == names[0]
        )
        for person, name in zip(people, names, strict=True)
    )
    tokens = {member: new_token() for member in members}
    Browser.objects.bulk_create(
        Browser(person=member.person, digest=digest(token)) for member, token in tokens.items()
    )
    return tokens


def _play(decision: Decision, members: list[Member], item_ids: list[int], rng: Random) -> None:
    assert decision.catalogue is not None
    first = decision.rounds.create(number=1, model_id=decision.catalogue.latest_model_id())
    options = Option.objects.bulk_create(Option(decision=decision, item_id=pk) for pk in item_ids)
    Answer.objects.bulk_create(
        Answer(option=option, member=member, round=first, step=some_step(rng))
        for member in members
        for option in options
    )
    everyone = decision.group.members.all()
    StatedFavourites.objects.bulk_create(
        StatedFavourites(
            decision=decision,
            person_id=member.person_id,
            loves=[["genres", name] for name in rng.sample(GENRES, 2)],
        )
        for member in everyone
    )
    Turn.objects.bulk_create(Turn(round=first, member=m, replies=len(options)) for m in members)
