"""A room with simulated friends, so that one visitor can see the whole product."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from groups.actions import answers, chat, critiques, limits, participation, rounds
from groups.actions.changes import outdate
from groups.actions.departures import delete_group
from groups.actions.starting import Topic, open_room
from groups.cards.dealer import Dealer
from groups.models import Decision, Group, Member, Person, Step
from groups.names import fold
from groups.ranking.critiques import words_for
from groups.ranking.tally import Tally
from groups.room.live_room import state_of
from recommender.models import Catalogue
from recommender.negotiation.critiques.suggestions import unit_aims
from recommender.negotiation.limits.chips import first_limits
from recommender.negotiation.wording import describe_condition

LIFETIME = timedelta(days=1)


def open_demo(*, person: Person, catalogue: Catalogue) -> Decision:
    topic = Topic(catalogue, catalogue.question, is_demo=True)
    decision = open_room(person=person, name=_("Visitor"), topic=topic)
    with transaction.atomic():
        if not decision.group.members.filter(is_simulated=True).exists():
            for name in (_("Red bot"), _("Blue bot"), _("Gold bot")):
                decision.group.members.create(
                    person=Person.objects.create(),
                    name=name,
                    folded_name=fold(name),
                    is_simulated=True,
                )
            outdate(decision.group.decisions.all())
    return decision


def make_a_move(*, decision: Decision) -> None:
    """One simulated friend does the next thing that they have not done, as any member would."""
    state = state_of(decision)
    tally = state.tally
    bots = [member for member in tally.snapshot.members.values() if member.is_simulated]
    if decision.settled:
        for bot in [bot for bot in bots if not tally.snapshot.participation(bot.pk).is_in][:1]:
            participation.set_in(member=bot, decision=decision, is_in=True)
    elif bots and not _open(tally, decision, bots[0]):
        slowest_first = sorted(map(state.dealer, bots), key=lambda dealer: len(dealer.replies))
        if not any(_take_a_card(dealer, decision) for dealer in slowest_first):
            _critique(tally, decision, bots[-1])


def delete_old_demos() -> None:
    old = Group.objects.filter(is_demo=True, last_active__lt=timezone.now() - LIFETIME)
    with transaction.atomic():
        bots = list(Member.objects.filter(group__in=old, is_simulated=True).values_list("person"))
        for group_id in list(old.values_list("pk", flat=True)):
            delete_group(group_id=group_id)
        Person.objects.filter(pk__in=[pk for (pk,) in bots]).delete()


def _open(tally: Tally, decision: Decision, bot: Member) -> bool:
    shelf, nonce = tally.lineup.shelf, f"hello-{decision.key}"
    if shelf is None or bot.group.messages.filter(nonce=nonce).exists():
        return False
    hello = _("Hello! We’re simulated. Answer a few cards and watch the board.")
    for condition in first_limits(shelf, tally.eligibility.setting)[1:2]:
        limits.add(member=bot, decision=decision, conditions=[condition])
        hello += " " + _("My dealbreaker: %s.") % describe_condition(shelf, condition)
    chat.say(member=bot, text=hello, nonce=nonce)
    return True


def _take_a_card(dealer: Dealer, decision: Decision) -> bool:
    tally, bot = dealer.tally, dealer.member
    position = next(iter(dealer.owed()), dealer.next_position())
    if position is not None:
        ref = tally.lineup.candidate(position).ref
        answers.reply(member=bot, decision=decision, ref=ref, step=_opinion(tally, bot, position))
    elif dealer.is_mid_turn:
        rounds.finish_turn(member=bot, decision=decision)
    return position is not None or dealer.is_mid_turn


def _opinion(tally: Tally, bot: Member, position: int) -> int:
    """Each is fond of every third tag, and wary of the next third."""
    shelf = tally.lineup.shelf
    labels = next(iter(shelf.labels.values()), None) if shelf and position < len(shelf) else None
    thirds = (
        [(labels.names.index(name) + bot.pk) % 3 for name in labels.of(position)] if labels else []
    )
    return min(
        max(Step.COULD_DO + 2 * thirds.count(0) - thirds.count(1), Step.RATHER_NOT), Step.LOVE
    )


def _critique(tally: Tally, decision: Decision, bot: Member) -> None:
    """Once, when the visitor can see what it does to the board."""
    snapshot, shelf, leader = tally.snapshot, tally.lineup.shelf, tally.leader
    nonce = f"critique-{decision.key}"
    if len(snapshot.turns) < len(snapshot.members) or not snapshot.takes_critiques_from(bot):
        return
    if shelf is None or leader is None or leader >= len(shelf):
        return
    if bot.group.messages.filter(nonce=nonce).exists():
        return
    for aim in unit_aims(shelf, leader, tally.eligibility.setting)[:1]:
        candidate = tally.lineup.candidate(leader)
        critiques.make(member=bot, decision=decision, ref=candidate.ref, aim=aim)
        words = {"title": candidate.title, "wish": words_for(tally, aim)}
        chat.say(member=bot, text=_("Like %(title)s, but %(wish)s?") % words, nonce=nonce)
