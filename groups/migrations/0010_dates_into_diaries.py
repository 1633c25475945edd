"""Dates were answered as cards. Those answers stay, and now also mark their days."""

from collections import defaultdict
from datetime import date, timedelta

from django.db import migrations

LONGEST = timedelta(days=366)
SATURDAY, NO = 5, 1


def span(option):
    return tuple(date.fromisoformat(option.values[key]) for key in ("start", "end"))


def marks(answers, first, last):
    """By (member, owner). Weeks share a day where they meet, and the kinder answer has it."""
    found: dict[tuple[int, int | None], dict[str, int]] = defaultdict(dict)
    for answer in answers:
        start, end = span(answer.option)
        days = found[answer.member_id, getattr(answer, "owner_id", None)]
        step = NO if answer.step < 1.5 else 3 if answer.step < 4 else 5
        for n in range((min(end, last) - max(start, first)).days + 1):
            day = (max(start, first) + timedelta(n)).isoformat()
            days[day] = max(days.get(day, 0), step)
    return found


def favourite(options, key, counted, otherwise):
    """As the board had it: the best liked of those with the fewest "No way"s."""

    def standing(option):
        steps = list(counted.filter(option=option).values_list("step", flat=True))
        return -steps.count(NO), sum(steps) / len(steps) if steps else 0, option.values[key] == 1

    having = [option for option in options if key in option.values and not option.struck]
    return max(having, key=standing).values[key] if having else otherwise


def terms(decision, options, dated, counted):
    if decision.preset == "trip":
        outcome = decision.outcomes.order_by("pk").last()
        agreed = outcome.details if outcome else {}
        return {
            "nights": agreed.get("nights") or favourite(options, "nights", counted, 7),
            "comfort": agreed.get("comfort") or favourite(options, "comfort", counted, 1.0),
            "weekday": None,
        }
    start, end = span(dated[0])
    return {"nights": (end - start).days, "weekday": SATURDAY if (end - start).days == 1 else None}


def carry_over(apps, schema_editor):
    def rows(name):
        return apps.get_model("groups", name).objects.using(schema_editor.connection.alias)

    for decision in rows("Decision").filter(preset__in=("trip", "when")):
        options = list(decision.options.order_by("pk"))
        dated = [o for o in options if "start" in o.values and "at" not in o.values]
        given = rows("Answer").filter(option__decision=decision, step__isnull=False)
        revealed = rows("RevealedAnswer").filter(option__decision=decision)
        if dated or decision.preset == "trip":
            decision.setup |= terms(
                decision, options, dated, revealed if decision.sealed else given
            )
        if decision.preset == "when":
            # Dates of another length were suggested one by one, and stay cards.
            dated = [o for o in dated if (span(o)[1] - span(o)[0]).days == decision.setup["nights"]]
        if on_offer := [option for option in dated if not option.struck]:
            first = min(span(option)[0] for option in on_offer)
            last = min(max(span(option)[1] for option in on_offer), first + LONGEST)
            decision.setup |= {"start": first.isoformat(), "end": last.isoformat()}
            finished = set(
                rows("Turn").filter(round__decision=decision).values_list("member", flat=True)
            )
            diaries = marks(given.filter(option__in=on_offer), first, last)
            diaries |= {
                (pk, None): {}
                for pk in finished - {member for member, _ in diaries}
                if not decision.sealed
            }
            rows("Diary").bulk_create(
                rows("Diary").model(
                    decision=decision,
                    member_id=member,
                    owner_id=owner,
                    days=days,
                    done_in=int(member in finished),
                )
                for (member, owner), days in diaries.items()
            )
            shown = marks(revealed.filter(option__in=on_offer), first, last).values()
            decision.revealed_days = sorted(shown, key=lambda days: sorted(days.items()))
        decision.save(update_fields=["setup", "revealed_days"])


class Migration(migrations.Migration):
    dependencies = [("groups", "0009_diaries_and_travellers")]

    operations = [migrations.RunPython(carry_over, migrations.RunPython.noop)]
