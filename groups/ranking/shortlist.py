"""The few options that a board lists."""

from groups.ranking.tally import Tally
from recommender.engine.ranking.guards import fresh_option, without_decoys
from recommender.engine.ranking.shortlist import shortlist

SIZE = 3


def shortlisted(
    tally: Tally, size: int, *, critique: int | None, bridge: int | None
) -> dict[int, str]:
    """The shortlist's positions, each with its role. The last place goes to what is most needed."""
    standing = tally.standing
    if tally.leader is None:
        return {}
    if tally.decision.sealed:
        # With no numbers to go by, nothing has a better claim than the order gives it.
        return dict.fromkeys(standing.order[:size].tolist(), "")
    found = shortlist(standing, size)
    wildcards = {entry.position for entry in found if entry.wildcard}
    positions = without_decoys(standing, [entry.position for entry in found])
    positions = list(dict.fromkeys([tally.leader, *positions]))[:size]
    roles = {position: "wildcard" if position in wildcards else "" for position in positions}
    guests = {"critique": critique, "bridge": bridge, "fresh": fresh_option(standing, positions)}
    for role, position in guests.items():
        if position is not None:
            if position not in roles and len(roles) == size:
                roles.popitem()
            return roles | {position: role}
    return roles
