"""An outcome as a calendar file. It holds what every member sees, and nothing private."""

from datetime import UTC, datetime, timedelta

from icalendar import Calendar, Event

from groups.models import Outcome
from groups.options.window import Run

# Nobody said how long it lasts, and some calendars hide an event with no length.
TIMED_LENGTH = timedelta(hours=2)


def calendar_file(outcome: Outcome) -> bytes:
    decision, details = outcome.decision, outcome.details
    picks = outcome.choices
    event = Event()
    # The same for every outcome of a decision, so that a calendar updates it and adds no second.
    event.add("uid", f"{decision.key}@middleground")
    event.add("sequence", decision.outcomes.count() - 1)
    event.add("dtstamp", outcome.created)
    if "at" in details:
        start = datetime.fromisoformat(details["at"]).astimezone(UTC)
        event.add("dtstart", start)
        event.add("dtend", start + TIMED_LENGTH)
    else:
        first, last = Run.of(details)
        event.add("dtstart", first)
        event.add("dtend", last + timedelta(1))
    what = "" if decision.question == decision.preset.stored_question else str(decision)
    if decision.preset.dates_beside_pick(details):
        event.add("location", what := str(picks[0]))
    event.add("summary", f"{decision.group}: {what}" if what else str(decision.group))
    event.add("description", "\n".join(map(str, picks)))
    calendar = Calendar()
    calendar.add("prodid", "-//Middleground//EN")
    calendar.add("version", "2.0")
    calendar.add_component(event)
    return bytes(calendar.to_ical())
