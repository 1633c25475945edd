from collections import defaultdict
from importlib import import_module

from django.db import migrations

COMPANY = 3
favourite = import_module("groups.migrations.0010_dates_into_diaries").favourite


def keep_totals(decision, revealed):
    """Those of a round that had ended were shown, so no later ones are."""
    counts: dict[int, list[int]] = defaultdict(lambda: [0] * 5)
    for option, step in revealed.order_by("option").values_list("option", "step"):
        counts[option][round(step) - 1] += 1
    shown = [(option, given) for option, given in counts.items() if sum(given) >= COMPANY]
    totals = sorted(shown, key=lambda t: (t[1][0], -sum(k * n for k, n in enumerate(t[1]))))
    decision.outcomes.filter(withdrawn=False).update(totals=totals)
    decision.has_shown_totals = bool(counts or decision.revealed_days)


def count_the_stay(trip, given):
    """The first release put these to a vote, which was passed over if its round had not ended."""
    if trip.outcomes.exists() or trip.events.filter(event__kind="trip").exists():
        return
    options = list(trip.options.order_by("pk"))
    for key in ("nights", "comfort"):
        if given.filter(option__values__has_key=key).exists():
            trip.setup[key] = favourite(options, key, given, trip.setup[key])


def carry_over(apps, schema_editor):
    def rows(name):
        return apps.get_model("groups", name).objects.using(schema_editor.connection.alias)

    rows("Diary").filter(done_in__gt=0).update(is_done=True)
    rows("Participation").filter(is_away=True).update(chose_to_sit_out=True)
    for decision in rows("Decision").filter(sealed=True):
        keep_totals(decision, rows("RevealedAnswer").filter(option__decision=decision))
        if decision.preset == "trip":
            given = rows("Answer").filter(option__decision=decision, step__isnull=False)
            count_the_stay(decision, given)
        decision.first_counted = min((o.created for o in decision.outcomes.all()), default=None)
        decision.save(update_fields=["has_shown_totals", "first_counted", "setup"])
    # A private limit may now be waiting only while the board says so.
    for limit in rows("Limit").filter(owner__isnull=False, decision__is_provisional=False):
        if (limit.condition, limit.verdicts) != (limit.in_force, limit.verdicts_in_force):
            rows("Decision").filter(pk=limit.decision_id).update(is_provisional=True)


class Migration(migrations.Migration):
    dependencies = [("groups", "0016_settle_seats_on_trust")]

    operations = [migrations.RunPython(carry_over)]
