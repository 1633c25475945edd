"""Days for tests with real servers, which keep the machine's time."""

from datetime import UTC, date, datetime


def next_year(month, day):
    return str(date(datetime.now(UTC).year + 1, month, day))
