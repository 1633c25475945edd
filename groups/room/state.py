"""All that is known of one decision at one version."""

from copy import copy
from threading import Lock

from django.utils.translation import get_language

from groups import size_limits
from groups.cards.dealer import Dealer
from groups.models import Decision, Member
from groups.ranking.inputs import Inputs
from groups.ranking.limits import Easings, OwnLimits
from groups.ranking.tally import NO_HISTORY, Tally
from groups.ranking.viewer import Viewer
from groups.room.chat import Chat
from groups.room.group_context import GroupContext
from groups.room.phrases import Phrases
from groups.room.rendering import Renderer
from groups.room.room import Room
from groups.room.versions import Versions
from groups.shapes import how_much, one, schedule, several, share, triage, watchlist, when
from groups.shapes.base import Shape
from groups.state.replies import Reply
from groups.state.rows import read_rows
from groups.trips.shape import Trip
from groups.trips.travellers import Traveller, read_travellers

# By preset. The rest pick one option.
SHAPES: dict[str, type[Shape]] = {
    "how-much": how_much.HowMuch,
    "schedule": schedule.Schedule,
    "several": several.Several,
    "share": share.Share,
    "triage": triage.Triage,
    "trip": Trip,
    "watchlist": watchlist.Watchlist,
    "when": when.When,
}
AT_HOME = Traveller()


def shape_of(tally: Tally) -> Shape:
    return SHAPES.get(tally.decision.preset_slug, one.PickOne)(tally)


class RoomState:
    """It never changes, so any thread can read it. A later version is a new one.

    `room()` gives what all may see, and `viewer()` what one member may.
    """

    def __init__(self, decision: Decision, earlier: "RoomState | None") -> None:
        """An `earlier` one hands on what does not depend on the decision's rows."""
        self.versions, self.context = Versions.of(decision), GroupContext(decision)
        self._rows = rows = read_rows(decision)
        self.snapshot, self.inputs = rows.snapshot, Inputs(rows)
        self.chat = _chat_of(decision, earlier)
        self.renderer = Renderer()
        if earlier and earlier._items == self._items:
            self.renderer = earlier.renderer
        self.renderer.seats = len(self.snapshot.seats)
        self._screens: dict[int, int | None] = earlier._screens if earlier else {}
        self._travellers = read_travellers(rows, self.inputs.lineup.shelf)
        self._easings = Easings(self.snapshot, rows.count, self.inputs.eligibility)
        self._limits: dict[int, OwnLimits] = {}
        self._phrases: dict[str | None, Phrases] = {}
        # The last to be worked out, which is this version's once anyone has asked for that.
        self._shape: Shape | None = earlier._shape if earlier else None
        self._ranking = Lock()

    @property
    def decision(self) -> Decision:
        return self.snapshot.decision

    @property
    def _items(self) -> object:
        return self.versions.catalogue, self.decision.library_key

    @property
    def is_in_play(self) -> bool:
        return bool(self._screens)

    def after(self, replies: list[Reply]) -> "RoomState":
        """Between them, these made every version from this one to the last of theirs."""
        later, decision = copy(self), copy(self.decision)
        decision.version = max(reply.version for reply in replies)
        later._rows = self._rows.after(decision, replies)
        later.snapshot, later._ranking = later._rows.snapshot, Lock()
        shown = 0 if decision.sealed else decision.version - self.decision.version
        later.versions = self.versions._replace(
            decision=decision.version, group=self.versions.group + shown
        )
        return later

    def in_group_of(self, decision: Decision) -> "RoomState":
        """The same decision, once its group or chat may have moved on."""
        later = copy(self)
        later.versions, later.chat = Versions.of(decision), _chat_of(decision, self)
        if later.versions.group != self.versions.group:
            later.context = GroupContext(decision)
        return later

    @property
    def shape(self) -> Shape:
        """A tap and its push share one, and so do requests that arrive while it is made."""
        with self._ranking:
            if (last := self._shape) is None or last.tally.snapshot is not self.snapshot:
                last = self._shape = shape_of(
                    Tally(self._rows, self.inputs, last.tally if last else None)
                )
            return last

    def drop_ranking(self) -> None:
        self._shape = None

    @property
    def tally(self) -> Tally:
        return self.shape.tally

    def room(self) -> Room:
        """In the active language."""
        if (language := get_language()) not in self._phrases:
            self._phrases[language] = Phrases(self.snapshot, self.inputs.eligibility)
        return Room(self.shape, self.context, self._phrases[language], self.renderer)

    def seat_of(self, browser_digest: str) -> Member | None:
        """For reading only. None if that browser has none, or the group is closed."""
        seat = self.snapshot.seats.get(self.context.seats.get(browser_digest, 0))
        return None if self.context.group.closed else seat

    def viewer(self, member: Member) -> Viewer:
        pk, seat = member.pk, self.snapshot.seats.get(member.pk)
        # A seat can change hands between being let in and this being read.
        if seat is None or seat.person_id != member.person_id:
            no_limits = OwnLimits([], self.inputs.eligibility, self._easings)
            return Viewer(member, [], no_limits, None, None, NO_HISTORY, AT_HOME)
        own = self._rows.own[pk]
        if pk not in self._limits:
            self._limits[pk] = OwnLimits(own.limits, self.inputs.eligibility, self._easings)
        history = self.inputs.histories.get(pk, NO_HISTORY)
        traveller = self._travellers.get(pk, AT_HOME)
        return Viewer(
            member, own.replies, self._limits[pk], own.named, own.marked, history, traveller
        )

    def dealer(self, member: Member) -> Dealer:
        return Dealer(self.shape, self.viewer(member), self._screens)

    def quick_dealer(self, member: Member) -> Dealer:
        """One answer hardly moves a crowd's forecast, so theirs may lack a few of the others'."""
        last, may_lack = self._shape, (len(self.inputs.rows) - size_limits.CROWD) // 4
        if last is None or last.tally.inputs is not self.inputs:
            return self.dealer(member)
        is_recent = self.decision.version - last.tally.decision.version <= may_lack
        return Dealer(last if is_recent else self.shape, self.viewer(member), self._screens)


def _chat_of(decision: Decision, earlier: RoomState | None) -> Chat:
    is_current = earlier and earlier.chat.version == decision.group.chat_version
    return earlier.chat if earlier and is_current else Chat(decision.group)
