from icalendar import Calendar


def event(friend):
    [found] = Calendar.from_ical(friend.get(friend.room + "calendar/").content).events
    return found


def counts(friend):
    """How many can come, for each day of the board's calendar."""
    return [int(day.b.text or 0) for day in friend.page().select("[data-region=board] .day")]


def marks(friend):
    days = friend.page("?card=days").select("button.day:not([data-mark='0'])")
    return {day["value"]: int(day["data-mark"]) for day in days}
