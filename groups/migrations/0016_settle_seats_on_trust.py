"""A seat on trust that a host agreed to becomes final. One that a member agreed to goes back."""

from itertools import count

from django.db import migrations
from django.db.models import F

NAME_LENGTH = 40


def had_a_hosts_word(handover, rows):
    """Only a host could agree for an ordinary seat. For a host's, the chat says who did."""
    seat = handover.member
    told = rows("Message").filter(
        group=seat.group_id, event__kind="handed-over", created__gte=handover.changed
    )
    event = (
        told.filter(event__other=seat.name).order_by("pk").values_list("event", flat=True).first()
    )
    hosts = rows("Member").filter(group=seat.group_id, is_host=True, on_trust_since=None)
    return not seat.is_host or bool(event and hosts.filter(name=event["name"]).exists())


def give_back(handover, rows):
    """Its holder gets a seat of their own, with what they have said since, and has stepped in."""
    seat = handover.member
    seated = rows("Member").filter(group=seat.group_id, removed=None)
    if other_seat := seated.filter(person=handover.previous_id).first():
        # They have joined again since, so only the host's powers go back.
        seated.filter(pk=other_seat.pk).update(is_host=True)
        seated.filter(pk=seat.pk).update(is_host=False, is_stand_in=True)
        return
    seated.filter(pk=seat.pk).update(person=handover.previous_id)
    number = next(n for n in count(2) if not seated.filter(folded_name=f"{seat.folded_name}{n}"))
    own = rows("Member").create(
        group_id=seat.group_id,
        person_id=seat.person_id,
        name=f"{seat.name[: NAME_LENGTH - 4]} {number}",
        folded_name=f"{seat.folded_name}{number}",
        is_stand_in=True,
    )
    rows("Message").filter(author=seat, created__gte=handover.changed).update(author=own)
    for model in ("Answer", "Diary", "Limit"):
        rows(model).filter(member=seat, owner=seat.person_id).update(member=own)
    rows("Message").create(group_id=seat.group_id, event={"kind": "given-back", "name": seat.name})
    rows("Message").create(group_id=seat.group_id, event={"kind": "stepped-in", "name": own.name})


def carry_over(apps, schema_editor):
    def rows(name):
        return apps.get_model("groups", name).objects.using(schema_editor.connection.alias)

    handovers = rows("Handover")
    on_trust = handovers.filter(state="approved", member__removed=None, previous__isnull=False)
    vouched_for = [h for h in on_trust.order_by("-pk") if not had_a_hosts_word(h, rows)]
    # By seat, the earliest.
    for handover in {handover.member_id: handover for handover in vouched_for}.values():
        if handover.previous_id != handover.member.person_id:
            give_back(handover, rows)
    # Taking a seat back was a move the other way.
    handovers.filter(state="undone").update(asker=F("previous"), previous=F("asker"))
    handovers.filter(state__in=["approved", "undone"]).update(state="final")

    # The private limits of a seat's earlier holder hold again, until its new one has had a say.
    left_behind = rows("Limit").filter(owner__isnull=False, condition__isnull=False)
    left_behind = left_behind.exclude(owner=F("member__person"))
    for seat in rows("Member").filter(pk__in=handovers.filter(state="final").values("member")):
        for decision in rows("Decision").filter(group=seat.group_id, catalogue__isnull=False):
            if seat.on_trust_since or left_behind.filter(decision=decision, member=seat).exists():
                rows("Participation").update_or_create(
                    decision=decision, member=seat, defaults={"owes_private_limits": True}
                )


class Migration(migrations.Migration):
    dependencies = [("groups", "0015_simpler_seats_and_secrets")]

    operations = [migrations.RunPython(carry_over)]
