from groups.models.answers import Answer, Availability, Ranking, RevealedAnswer, Step
from groups.models.chat import Message
from groups.models.decisions import Decision, Option, Round, Turn
from groups.models.diaries import Diary
from groups.models.groups import Group, Handover, Invite, Member, Presence, Tombstone
from groups.models.imports import Deposit, KeptFilm, WatchlistEntry
from groups.models.negotiation import Critique, Held, KeptLimit, Limit
from groups.models.notices import Delivery, Messenger, PushKey, Subscription, Told
from groups.models.outcomes import Outcome, Pick
from groups.models.participation import Fare, Participation, StatedMood, Weighing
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
