from collections.abc import Sequence
from dataclasses import asdict

from django.http import Http404
from django.utils.translation import gettext as _

from groups import access, size_limits
from groups.actions.changes import announce, call_off, changing_input
from groups.errors import RefusalError
from groups.models import Decision, Member, Option
from groups.names import fold, is_respelling
from groups.options.pasting import Proposal
from groups.options.setup import Measure
from groups.state.candidates import find_candidate
from groups.state.measures import measures_of
from recommender.catalogue.titles import name_keys
from recommender.models import Item
from recommender.wikimedia.adding import FullError, add_title
from recommender.wikimedia.refreshing import refresh_soon


def option_row(decision: Decision, ref: str) -> Option:
    candidate = find_candidate(decision, ref)
    return candidate.option or Option.objects.create(decision=decision, item=candidate.item)


def add_own(
    *, member: Member, decision: Decision, proposals: Sequence[Proposal], refs: Sequence[str] = ()
) -> list[Option]:
    """With any of the catalogue's `refs`. What is already there is passed over, as in a repeat."""
    with changing_input(decision):
        require_unfrozen(decision)
        known = {fold(option.title): option for option in decision.options.filter(item=None)}
        rows = [option_row(decision, ref) for ref in dict.fromkeys(refs)]
        for proposal in proposals:
            fresh = Option(decision=decision, **asdict(proposal))
            rows.append(option := known.setdefault(fold(proposal.title), fresh))
            option.measures = fresh.measures if option.struck else option.measures
        return _put_all_forward(member, decision, rows)


def propose_items(*, member: Member, decision: Decision, refs: Sequence[str]) -> list[Option]:
    return add_own(member=member, decision=decision, proposals=(), refs=refs)


def add_from_wikidata(*, member: Member, decision: Decision, title: Item) -> list[Option]:
    """The title joins the catalogue, for every group, only if this decision can take it."""
    with changing_input(decision):
        require_unfrozen(decision)
        try:
            item = add_title(title)
        except FullError as error:
            raise RefusalError(str(error)) from None
        if item is title:
            refresh_soon()
        option = decision.options.filter(item=item).first() or Option(decision=decision, item=item)
        return _put_all_forward(member, decision, [option])


def typed_twins(decision: Decision, added: Sequence[Option]) -> list[tuple[Option, Item]]:
    """Names that were typed in before someone found the film or series itself."""
    if not (decision.catalogue and decision.catalogue.medium):
        return []
    items = [option.item for option in added if option.item]
    named = {name: i for i in items for name in name_keys([i.title, str(i), *i.aliases])}
    typed = decision.options.filter(item=None, struck=False) if named else ()
    return [(o, named[name]) for o in typed for name in name_keys([o.title]) if name in named]


def edit(*, member: Member, decision: Decision, ref: str, proposal: Proposal) -> bool:
    """Say whether it keeps its answers. Those of others hold only for what they were shown."""
    with changing_input(decision):
        option = option_row(decision, ref)
        if option.values or not access.may_edit_option(member, option):
            raise Http404
        others = decision.options.filter(item=None).exclude(pk=option.pk)
        twins = [o for o in others.filter(struck=False) if fold(o.title) == fold(proposal.title)]
        if twins and option.struck:
            return False  # A repeat of the request that replaced it.
        if twins:
            raise RefusalError(_("There is already an option with that name."))
        answered_as = option.answered_as or option.title
        is_same = is_respelling(answered_as, proposal.title) and option.link in ("", proposal.link)
        if not is_same and _others_may_have_answered(member, option):
            _replace(member, option, proposal)
            return False
        if option.title != proposal.title:
            announce(decision, "edited", name=member.name, title=proposal.title, old=option.title)
        option.title, option.link = proposal.title, proposal.link
        option.measures = option.measures if is_same else {}
        option.answered_as = answered_as if _others_may_have_answered(member, option) else ""
        option.save(update_fields=["title", "link", "answered_as", "measures"])
        return True


def correct(*, member: Member, decision: Decision, ref: str, measures: Sequence[Measure]) -> None:
    """Put right an option's length or price."""
    with changing_input(decision):
        option = option_row(decision, ref)
        if list(measures) == measures_of(option, decision):
            return
        if not may_measure(member, option, decision):
            raise Http404
        option.measures |= {unit: value for value, unit in measures}
        option.save(update_fields=["measures"])
        known = [measure for measure in measures if measure.value is not None]
        announce(decision, "measured", name=member.name, title=option.title, measures=known)


def may_measure(member: Member, option: Option, decision: Decision) -> bool:
    """Anyone can fill in one that has a blank, as the whole plan waits for it."""
    has_a_blank = any(value is None for value, _unit in measures_of(option, decision))
    return not decision.settled and (has_a_blank or access.may_edit_option(member, option))


def strike(*, member: Member, decision: Decision, ref: str) -> None:
    with changing_input(decision):
        option = option_row(decision, ref)
        if not access.may_edit_option(member, option):
            access.require_host(member)
        if decision.options.filter(pk=option.pk, struck=False).update(struck=True):
            call_off(decision)
            announce(decision, "struck", name=member.name, title=option.stored_name)


def _others_may_have_answered(member: Member, option: Option) -> bool:
    """Whether there are sealed answers is sealed too."""
    if option.decision.sealed:
        return member.group.members.exclude(pk=member.pk).exists()
    return option.answers.exclude(member=member).exists()


def _replace(member: Member, old: Option, proposal: Proposal) -> None:
    require_unfrozen(old.decision)
    old.decision.options.create(proposer=member, **asdict(proposal))
    _give_way(member, old, to=proposal.title)


def _give_way(member: Member, old: Option, *, to: str) -> None:
    decision = old.decision
    decision.options.filter(pk=old.pk).update(struck=True)
    call_off(decision)
    announce(decision, "replaced", name=member.name, title=to, old=old.title)


def require_unfrozen(decision: Decision) -> None:
    if decision.current_round().is_final:
        raise RefusalError(_("The finalists are fixed. A host can look at everything again."))


def _put_all_forward(member: Member, decision: Decision, rows: Sequence[Option]) -> list[Option]:
    added = [option for option in rows if _put_forward(option, member)]
    _announce_added(member, decision, added)
    for typed, item in typed_twins(decision, added):
        if typed not in added and access.may_edit_option(member, typed):
            _give_way(member, typed, to=str(item))
    return added


def _put_forward(option: Option, member: Member) -> bool:
    if option.proposer_id and not option.struck:
        return False
    option.proposer = option.proposer or member
    option.struck = False
    option.save()
    return True


def _announce_added(member: Member, decision: Decision, added: list[Option]) -> None:
    if (
        decision.options.filter(proposer__isnull=False, struck=False).count()
        > size_limits.PROPOSALS
    ):
        too_many = _("A decision can hold %(most)d added options. Add fewer.")
        raise RefusalError(too_many % {"most": size_limits.PROPOSALS})
    if added:
        title = added[0].stored_name
        announce(decision, "added", name=member.name, title=title, more=len(added) - 1)
