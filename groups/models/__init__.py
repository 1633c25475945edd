from groups.models.answers import Answer, Availability, Ranking, RevealedAnswer, Step
from groups.models.chat import Message
from groups.models.decisions import Decision, Option, Round, Turn
from groups.models.groups import Group, Handover, Invite, Member, Presence, Tombstone
from groups.models.imports import KeptFilm, UploadUsage, WatchlistEntry
from groups.models.marked_days import MarkedDays
from groups.models.negotiation import CheckedCondition, Critique, KeptLimit, Limit
from groups.models.notifications import Delivery, Messenger, PushKey, SentNotice, Subscription
from groups.models.outcomes import Outcome, Pick
from groups.models.participation import Fare, Participation, StatedFavourites, Weighing
from groups.models.people import (
    BROWSER_COOKIE,
    Browser,
    Person,
    PersonalLink,
    Rating,
    digest,
    new_token,
)
from groups.models.site import SiteSettings
from groups.models.sources import LinkedAccount, ListEntry, OwnList
