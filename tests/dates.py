"""No test depends on today's date.

A test in this process starts at FIXED_NOW, so it may name any later day. Real servers keep the
machine's time, so their tests count from today.
"""

from datetime import UTC, date, datetime

FIXED_NOW = datetime(2027, 1, 1, 12, tzinfo=UTC)


def next_year(month, day):
    return str(date(datetime.now(UTC).year + 1, month, day))
