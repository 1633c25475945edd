"""All that goes into a board and that no answer can change."""

from datetime import datetime
from hashlib import sha256

from django.utils import timezone

from groups.ranking import adjustments
from groups.ranking.calendar import heat_of
from groups.ranking.eligibility import Eligibility
from groups.ranking.loved import Loved
from groups.ranking.member_weights import says
from groups.ranking.runs import best_run
from groups.state.history import histories
from groups.state.lineup import Lineup
from groups.state.rows import Rows
from groups.state.snapshot import Snapshot
from groups.trips.travel import Travel
from recommender.negotiation.favourites import Nameable


class Inputs:
    def __init__(self, rows: Rows) -> None:
        snapshot, count, decision = rows.snapshot, rows.count, rows.snapshot.decision
        # First, so that a date which passes while the rest is read makes them out of date.
        self.expires = _next_passing(snapshot)
        self.best_dates = best_run(snapshot, count)
        self.heat = heat_of(snapshot, count, self.best_dates)
        dates = (
            self.best_dates.run if self.best_dates else decision.window and decision.window.whole
        )
        self.lineup = lineup = Lineup(
            snapshot, dates.month if dates and decision.preset.travels else None
        )
        # The engine's row for each member. With everyone away there is still a board, of guesses.
        counted = dict.fromkeys([*(snapshot.members or snapshot.seats), *count.ballots])
        self.rows = {member_id: row for row, member_id in enumerate(counted)}
        self.nameable = None
        if decision.catalogue and lineup.shelf is not None:
            self.nameable = Nameable(decision.catalogue, lineup.shelf, lineup.library)
        self.loved = Loved(self.nameable, snapshot.named, len(self.rows))
        self.histories = histories(snapshot, lineup.shelf)
        self.eligibility = eligibility = Eligibility(
            snapshot, count, lineup, self.histories.values()
        )
        nights = decision.setup.get("nights", 0)
        self.travel = Travel(eligibility.geography, nights, count.limits, eligibility.eligible)
        self.says = says(snapshot)
        self.card_stamp = _card_stamp(snapshot, eligibility)
        self.rankings = {pk: each for pk, each in count.rankings.items() if pk in self.rows}
        self.ranked = adjustments.from_rankings(self.rankings.values(), lineup, len(self.rows))
        self.steered = adjustments.from_critiques(
            snapshot.critiques, lineup, len(self.rows), eligibility.setting
        )

    @property
    def have_expired(self) -> bool:
        """A day passes with no change to the decision."""
        return self.expires is not None and self.expires < timezone.now()


def _next_passing(snapshot: Snapshot) -> datetime | None:
    decision, window = snapshot.decision, snapshot.decision.window
    dates = [each.values for each in (*snapshot.options.values(), *(window.runs if window else ()))]
    moments = filter(None, [decision.deadline, *map(decision.last_moment_of, dates)])
    return min((moment for moment in moments if moment >= timezone.now()), default=None)


def _card_stamp(snapshot: Snapshot, eligibility: Eligibility) -> str:
    """A stamp on what decides whether a card may stay up. Pages get it, so it holds no secret."""
    suggested = (option for option in snapshot.options.values() if option.proposer)
    shown = [
        (o.ref, o.title, o.link, o.measures, o.proposer_id in snapshot.seats) for o in suggested
    ]
    parts = [shown, snapshot.decision.criteria, snapshot.round.pk]
    parts += [snapshot.decision.setup, eligibility.setting.month]
    # A listed catalogue is also revised by other groups' libraries, which must not show.
    if (catalogue := snapshot.decision.catalogue) and not catalogue.listed:
        parts.append(catalogue.revision)
    masks = eligibility.openly_eligible.tobytes() + eligibility.openly_unchecked.tobytes()
    stamp = sha256(repr(parts).encode() + masks)
    return stamp.hexdigest()[:12]
