"""The kinds of thing that unite and divide a group, and that one person likes."""

from collections import defaultdict
from dataclasses import dataclass

from groups import size_limits
from groups.models import Answer, Member, Person
from groups.room.live_room import state_of
from recommender.catalogue.shelf import Shelf, shelf_for
from recommender.engine.taste.evidence import Evidence
from recommender.engine.taste.features import Feature
from recommender.engine.taste.leanings import NOTICEABLE, common_ground
from recommender.models import Catalogue


@dataclass(frozen=True)
class Divide:
    kind: str
    keen: list[Member]
    cool: list[Member]


@dataclass(frozen=True)
class Ground:
    catalogue: Catalogue
    unite: list[str]
    divide: list[Divide]


def group_ground(viewer: Member, catalogue: Catalogue) -> Ground | None:
    """Made from this group's open answers alone, and only from boards open to the viewer."""
    decisions = viewer.group.decisions.filter(catalogue=catalogue, sealed=False)
    visible = [d for d in decisions if d.settled or state_of(d).snapshot.shows_board_to(viewer)]
    answers = Answer.objects.filter(
        option__decision__in=visible, option__item__isnull=False, member__removed=None
    ).order_by("given", "pk")
    shelf = shelf_for(catalogue, catalogue.latest_model_id())
    steps: dict[int, dict[int, float]] = defaultdict(dict)
    for member, item, step in answers.values_list("member", "option__item", "step"):
        if step and item in shelf.position:
            steps[member][shelf.position[item]] = step
    members = list(Member.objects.filter(pk__in=steps))
    if len(members) < 2:
        return None
    found = common_ground(shelf.model, [Evidence(answers=steps[member.pk]) for member in members])
    named = members if len(members) <= size_limits.CROWD else []
    divide = [
        Divide(
            _kind(shelf, leaning.feature),
            keen=[m for m, lean in zip(named, leaning.steps, strict=False) if lean >= NOTICEABLE],
            cool=[m for m, lean in zip(named, leaning.steps, strict=False) if lean <= -NOTICEABLE],
        )
        for leaning in found.divide
    ]
    unite = [_kind(shelf, leaning.feature) for leaning in found.unite]
    return Ground(catalogue, unite, divide) if unite or divide else None


def own_leanings(person: Person, catalogue: Catalogue) -> list[str]:
    shelf = shelf_for(catalogue, catalogue.latest_model_id())
    rated = person.ratings.filter(item__catalogue=catalogue).values_list("item", "step")
    ratings = {
        shelf.position[item]: step for item, step in rated if step and item in shelf.position
    }
    found = common_ground(shelf.model, [Evidence(ratings=ratings)])
    return [_kind(shelf, leaning.feature) for leaning in found.unite]


def _kind(shelf: Shelf, feature: Feature) -> str:
    return next(a for a in shelf.attributes if a.key == feature.attribute).describe(feature.value)
