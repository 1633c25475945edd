"""A decision as plain data, holding what one viewer's own screens show and no more."""

from html import unescape
from typing import Any

import numpy as np
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from groups.dialogs.limits import others_limits, own_chips
from groups.dialogs.option import totals
from groups.dialogs.rules import RULE_WORDS
from groups.downloads.brought import links_to, notes_on, values_of
from groups.models import Decision, Member, Outcome
from groups.options.value_names import slot_name
from groups.ranking.critiques import raised
from groups.ranking.reasons import Reason
from groups.ranking.tally import Tally
from groups.ranking.viewer import Viewer
from groups.room.board import outcome_of
from groups.room.state import RoomState
from groups.shapes.base import Shape
from groups.state.candidates import Candidate, candidate_for
from recommender.catalogue.facts import format_value
from recommender.tables.csv_writer import Cell

Data = dict[str, Any]


def decision_data(state: RoomState, member: Member) -> Data:
    tally, viewer = state.tally, state.viewer(member)
    decision, outcome = tally.decision, outcome_of(tally.decision)
    return {
        "question": str(decision),
        "group": member.group.name,
        "created": decision.created,
        "sealed": decision.sealed,
        "rule": str(RULE_WORDS[decision.rule][0]),
        "members": [each.name for each in tally.snapshot.members.values()],
        "outcome": outcome and _outcome(outcome),
        "limits": _limits(tally, viewer),
        "critiques": _critiques(tally) if tally.snapshot.shows_board_to(member) else [],
        "options": _options(state.shape, viewer, outcome),
    }


def as_rows(data: Data) -> list[list[Cell]]:
    """A row for each option. A column that would be empty is left out."""
    options = data["options"]
    columns: list[tuple[str, list[Cell]]] = [
        (_("Rank"), [option["rank"] for option in options]),
        (_("Settled"), [option["settled"] for option in options]),
        (_("Why"), [option["why"] for option in options]),
        (_("Your answer"), [option["your_answer"] for option in options]),
    ]
    for part in ("answers", "totals", "values", "notes", "links"):
        for name in dict.fromkeys(name for option in options for name in option[part]):
            # The note on an odd cell must not pass for that cell's column.
            is_taken = part == "notes" and any(
                name == c.partition(" (")[0] for c, _cells in columns
            )
            header = _("%s, as written") % name if is_taken else name
            columns.append((header, [option[part].get(name) for option in options]))
    filled = [
        [_("Option"), *(option["title"] for option in options)],
        *([name, *cells] for name, cells in columns if set(cells) - {None, ""}),
    ]
    return [list(row) for row in zip(*filled, strict=True)]


def _outcome(outcome: Outcome) -> Data:
    picks = [
        {
            "title": str(pick),
            "slot": slot_name(pick.slot),
            "why": _words(pick.reason, outcome.decision),
        }
        for pick in outcome.choices
    ]
    return {
        "settled": outcome.created,
        "picks": picks,
        "details": outcome.details,
        "notes": [_words(note, outcome.decision) for note in outcome.notes],
    }


def _limits(tally: Tally, viewer: Viewer) -> list[Data]:
    if tally.lineup.shelf is None:
        return []
    own = [
        {"member": viewer.member.name, "limit": chip.words, "private": chip.is_private}
        for chip in own_chips(tally, viewer)
    ]
    return own + [
        {"member": str(who), "limit": words, "private": False}
        for who, words in others_limits(tally, viewer.member)
    ]


def _critiques(tally: Tally) -> list[Data]:
    return [
        {
            "wish": entry.words,
            "than": entry.option and str(entry.option),
            "members": [member.name for member in entry.members],
        }
        for entry in raised(tally)
    ]


def _options(shape: Shape, viewer: Viewer, outcome: Outcome | None) -> list[Data]:
    """The board if the viewer may see it yet, then all else picked, answered or brought."""
    tally, snapshot = shape.tally, shape.tally.snapshot
    listed = shape.long_list() if snapshot.shows_board_to(viewer.member) else []
    candidates = tally.lineup.candidates(placed.position for placed in listed)
    options = {
        candidate.ref: _option(tally, viewer, candidate)
        | {"rank": rank, "why": _words(placed.reason, tally.decision)}
        | _answers(tally, candidate)
        for rank, (placed, candidate) in enumerate(zip(listed, candidates, strict=True), start=1)
    }
    picks = outcome.choices if outcome else []
    answered = (snapshot.options[reply.option_id] for reply in viewer.replies)
    for option in [*(pick.option for pick in picks), *answered]:
        if option.ref not in options:
            options[option.ref] = _option(tally, viewer, candidate_for(option))
    for candidate in tally.lineup.candidates(_brought(tally)):
        if candidate.ref not in options:
            options[candidate.ref] = _option(tally, viewer, candidate)
    if any(options[pick.option.ref]["rank"] is None for pick in picks) and tally.decision.sealed:
        # The winner had too few answers to be listed, so the first that is did not come first.
        options = {ref: option | {"rank": None} for ref, option in options.items()}
    for pick in picks:
        picked, place = options[pick.option.ref], slot_name(pick.slot) or _("yes")
        picked["settled"] = f"{picked['settled']}, {place}".removeprefix(", ")
    return list(options.values())


def _brought(tally: Tally) -> list[int]:
    """Every row of the group's own table or list, whatever limits say of it."""
    catalogue, lineup = tally.decision.catalogue, tally.lineup
    is_own = lineup.is_proposed | (catalogue is not None and not catalogue.listed)
    return np.flatnonzero(is_own & tally.eligibility.on_offer & ~lineup.is_part).tolist()


def _option(tally: Tally, viewer: Viewer, candidate: Candidate) -> Data:
    values = candidate.item.values if candidate.item else {}
    is_own = tally.decision.catalogue is not None and not tally.decision.catalogue.listed
    given = viewer.reply_to(candidate.ref)
    return {
        "title": str(candidate),
        "link": candidate.link,
        "facts": {
            attribute.shown_label: format_value(attribute, values[attribute.key])
            for attribute in tally.lineup.attributes
            if attribute.accepts(values.get(attribute.key))
        },
        "values": values_of(candidate, tally.lineup.attributes, tally.decision),
        "notes": notes_on(candidate) if is_own else {},
        "links": links_to(candidate),
        "your_answer": candidate.label_of(given.step) if given and given.step else None,
        "settled": "",
        "rank": None,
        "why": "",
        "answers": {},
        "totals": {},
    }


def _answers(tally: Tally, candidate: Candidate) -> Data:
    snapshot, position = tally.snapshot, tally.lineup.position_of(candidate.ref)
    assert position is not None
    named = snapshot.replies if snapshot.answers_are_named else ()
    given = {reply.member_id: reply.step for reply in named if reply.ref == candidate.ref}
    steps = {member.name: given.get(pk) for pk, member in snapshot.members.items()}
    return {
        "answers": {name: candidate.label_of(step) for name, step in steps.items() if step},
        "totals": {total.label: total.count for total in totals(tally, position)},
    }


def _words(reason: Reason, decision: Decision) -> str:
    return unescape(
        render_to_string("reasons/reason.html", {"reason": reason, "decision": decision})
    ).strip()
