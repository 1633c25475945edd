"""How big things may get. Each bound sits well above real use."""

from datetime import timedelta

NAME_LENGTH = 40
TITLE_LENGTH = 120
# Of a list, with its tags and notes.
LINE_LENGTH = 300
LINK_LENGTH = 2000
MESSAGE_LENGTH = 2000
PASTE_LENGTH = 200_000
MEMBERS = 500
PROPOSALS = 200
WAITING_HANDOVERS = 20
LIMITS_EACH = 20
CRITIQUES_EACH = 20
CRITERIA = 5
SLOTS = 30
ORDERINGS = 100
# Runs of days to choose between, and the days that a calendar covers.
DATES = 190
CALENDAR_DAYS = 366
NIGHTS = 62
POLL_OPTIONS = 10
SEARCH_RESULTS = 8
# A member's open pages on one server process.
SOCKETS_EACH = 20

# Past this many members, screens show totals instead of names.
CROWD = 12
# The fewest sealed ballots that may move a board, or make up a total.
COMPANY = 3

# With no host seen for this long, a member can step in on their own word.
HOSTS_ABSENCE = timedelta(days=7)
# How long we remember someone who is in no group and does not visit.
SEATLESS_ABSENCE = timedelta(days=90)
# What film histories and tables from one address may take up between them.
UPLOADED_BYTES = 64_000_000
GUESTS_EACH = 4
LISTS = 30
LIST_ENTRIES = 2000
# Of a group's open decisions, this many are on the home page, in each room and in notifications.
FOLLOWED_DECISIONS = 20
# Unless it has a deadline, an older one is on the group's page alone.
ABANDONED = timedelta(days=60)
